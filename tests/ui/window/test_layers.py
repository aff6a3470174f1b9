"""Filling plain colour first must never change the picture."""

import random

import pytest

from tests.ui.window import offscreen

# isort: split
from ui.kit.box import Box
from ui.kit.page import Page
from ui.window import layers, paint

COLOURS = ("#ff0000", "#00ff00", "#0000ff", "#ffff00")
CARD = Box(300, 200, 200, 100)


def jumble(chance):
    """Panels and words that overlap, of which some are tilted and some move."""
    page = Page()

    def somewhere():
        return Box(*(chance.randint(*span) for span in ((0, 700), (0, 400), (70, 160), (60, 110))))

    for number in range(12):
        box, colour = somewhere(), chance.choice(COLOURS)
        how = {
            "start": chance.choice([None, somewhere()]),
            "lift": chance.choice([0, 0, 150, -150]),
            "degrees": chance.choice([0, 0, 80]),
            "scale": chance.choice([1, 0.3, 3]),
            "fade": chance.random() < 0.3,
        }
        with page.arriving(number if chance.random() < 0.3 else None, box, **how):
            if chance.random() < 0.6:
                page.panel(box, colour, radius=chance.choice([0, 14]))
            else:
                page.text(box, "MW", size=60, colour=colour)
    return page.marks


def film(app, marks):
    app.show([])
    app.show(marks)
    for _ in range(3):
        app.time += 1 / 32  # exact, so that each film is at the same instants
        app.stage.animator.step(app.time)
        yield offscreen.frame().tobytes()


def test_every_frame_is_the_same_as_if_nothing_were_filled_first(app, monkeypatch):
    pages = [jumble(random.Random(seed)) for seed in range(40)]
    filled = 0
    for seed, marks in enumerate(pages):
        layered = list(film(app, marks))
        filled += bool(app.stage._fills.children)
        with monkeypatch.context() as patch:
            patch.setattr(layers, "_is_clear", lambda *_bounds: False)
            is_same = list(film(app, marks)) == layered
        assert is_same, seed
    assert filled > len(pages) / 2


@pytest.mark.parametrize(
    ("start", "is_first"), [(Box(0, 0, 90, 90), True), (Box(700, 200, 90, 90), False)]
)
def test_a_panel_is_filled_first_unless_something_passes_under_it(app, start, is_first):
    page, end = Page(), Box(0, 200, 90, 90)
    with page.arriving("word", end, start=start):
        page.text(end, "Hi")
    page.panel(CARD, "#ff0000")
    app.show(page.marks)
    assert bool(app.stage._fills.children) == is_first


def test_a_panel_under_its_tint_is_not_painted_but_one_under_its_outline_is():
    page = Page()
    for colour, outline in ("#ff0000", 0), ("#00ff00", 0), ("#0000ff", 2):
        page.panel(CARD, colour, outline=outline)
    assert paint.showing(page.marks) == page.marks[1:]


def test_marks_that_have_arrived_are_painted_with_the_still_ones(app):
    page = Page()
    with page.arriving("card", CARD, scale=0.5):
        page.text(CARD, "Hi")
    app.show(page.marks)
    assert app.stage.animator.moving
    app.time += 1
    page.text(Box(0, 0, 200, 100), "Hi")
    app.show(list(page.marks))
    assert not app.stage.animator.moving
    assert [type(each).__name__ for each in app.stage._ink.children] == ["BindTexture", "Mesh"]
