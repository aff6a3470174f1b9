"""Art, motion and names, judged by the window's own pixels."""

from functools import partial
from pathlib import Path
from struct import iter_unpack
from xml.etree import ElementTree

import pytest

from tests.ui.window import offscreen

# isort: split
import ui
from ui.kit import parts, theme
from ui.kit.art import drawing, extent_of
from ui.kit.box import Box
from ui.kit.marks import Text
from ui.kit.page import Page
from ui.kit.seats import seats_at
from ui.window import bitmaps, fonts, paint, quads

RED, BLUE, DARK = (255, 0, 0), (0, 0, 255), (16, 23, 29)
FLAG = drawing(
    Box(0, 0, 20, 10),
    '<path d="M0 0h10v10H0z" fill="#00f"/><path d="M10 0h10v10H10z" fill="currentColor"/>',
)
HERE, THERE = Box(400, 200, 100, 100), Box(0, 200, 100, 100)
DRAWN_BY_SDL = {"svg", "g", "defs", "linearGradient", "radialGradient", "stop", "path", "rect"}
DRAWN_BY_SDL |= {"circle", "ellipse", "line", "polyline", "polygon"}


def show(app, draw):
    app.screen.draw = draw
    app.stage.refresh()


def sliding(key, taps=None, **how):
    def draw(page):
        with page.arriving(key, HERE, **(how or {"start": THERE})):
            page.panel(HERE, "#ff0000")
            page.target(HERE, "red", lambda: taps.append(key))

    return draw


def after(app, seconds):
    app.time += seconds
    app.loop.frame()
    return offscreen.frame()


@pytest.mark.parametrize(
    ("degrees", "blue", "red", "clear"),
    [(0, (50, 100), (150, 100), (50, 20)), (90, (100, 50), (100, 150), (20, 100))],
)
def test_art_keeps_its_shape_and_colours_and_takes_one(app, degrees, blue, red, clear):
    show(app, lambda page: page.art(Box(0, 0, 200, 200), FLAG, "#ff0000", degrees=degrees))
    assert list(map(app.picture().getpixel, (blue, red, clear))) == [BLUE, RED, DARK]


def test_every_drawing_uses_only_what_sdl_can_draw():
    for file in Path(ui.__file__).parent.rglob("*.svg"):
        svg = file.read_text("utf-8")
        tags = {each.tag.rpartition("}")[2] for each in ElementTree.fromstring(svg).iter()}
        assert tags <= DRAWN_BY_SDL and extent_of(svg).w > 0, file


@pytest.mark.parametrize("due_in", [0, 0.002])
def test_drawing_waits_for_a_job_that_is_due_at_any_moment(app, due_in):
    scheduler, page = app.table.scheduler, app.stage.page
    # A tick makes two passes, and the last job of the second sets the timer.
    scheduler.later(0, partial(scheduler.later, 0, partial(scheduler.later, due_in, lambda: None)))
    app.loop.frame()
    assert app.stage.page is page
    after(app, 0.002)
    assert app.stage.page is not page


@pytest.mark.parametrize(("degrees", "is_solid"), [(0, True), (20, False)])
def test_a_highlight_that_spins_has_soft_edges(degrees, is_solid):
    page, box = Page(), Box(0, 0, 700, 100)
    with page.arriving("word", box, degrees=degrees, scale=0.5):
        page.text(box, "Contagion", size=60, lit=[(0, 9)])
    drawn = paint.paint(page.marks[0], paint.View(1, 480))
    assert any(each.is_solid for each in drawn) == is_solid


def test_a_group_travels_once_and_then_nothing_is_drawn(app):
    show(app, sliding(1))
    assert offscreen.frame().getpixel((50, 250)) == RED
    midway = after(app, 0.1)
    assert (midway.getpixel((50, 250)), midway.getpixel((300, 250))) == (DARK, RED)
    assert after(app, 0.5).getpixel((495, 250)) == RED
    app.stage.refresh()
    app.time += 0.1
    app.stage.animator.step(app.time)
    assert not offscreen.Window.canvas.needs_redraw
    show(app, sliding(2))
    assert offscreen.frame().getpixel((50, 250)) == RED


def test_a_page_looks_the_same_when_the_atlas_fills_up_in_its_middle(app, monkeypatch):
    def draw(page):
        for number, cell in enumerate(page.whole.grid(6, 4, gap=8)):
            page.art(cell.inset(number), FLAG, "#ff0000")
            page.text(cell, f"No {number}")

    show(app, draw)
    roomy = app.picture().tobytes()
    show(app, lambda page: None)
    monkeypatch.setattr(paint.atlas, "suit", lambda _height: None)
    monkeypatch.setattr(paint.atlas, "size", (40, 64))  # narrower than some of the words
    offscreen.empty_the_atlas()
    show(app, draw)
    assert len(app.stage._ink.children) > 3  # a mesh for each texture
    assert app.picture().tobytes() == roomy


def test_a_page_may_need_more_than_one_mesh(app):
    cells = Box(0, 0, 800, 480).grid(20, 20, gap=4)
    assert 9 * len(cells) > quads.MOST_QUADS
    show(app, lambda page: [page.panel(cell, "#ff0000") for cell in cells])
    picture = app.picture()
    assert {picture.getpixel((cell.x + cell.w // 2, cell.y + cell.h // 2)) for cell in cells} == {
        RED
    }


@pytest.mark.parametrize("size", [(60, 40), (150, 90), (700, 300)])
@pytest.mark.parametrize("outline", [0, 3])
def test_a_panel_of_any_size_has_no_seam(app, size, outline):
    w, h = size
    show(app, lambda page: page.panel(Box(20, 20, w, h), "#ff0000", radius=12, outline=outline))
    picture = app.picture()
    across = [picture.getpixel((x, 20 + h // 2)) for x in range(19, 21 + w)]
    down = [picture.getpixel((20 + w // 2, y)) for y in range(19, 21 + h)]
    for line, length in (across, w), (down, h):
        inside = [DARK if outline else RED] * (length - 6)
        assert line == [DARK, *[RED] * 3, *inside, *[RED] * 3, DARK]


def test_drawing_waits_for_a_job_that_is_about_to_run_but_not_for_ever(app):
    scheduler = app.table.scheduler

    def again():
        scheduler.later(0.001, again)

    app.screen.draw = sliding(None)
    scheduler.post(again)
    seen = [after(app, 0.0011).getpixel((450, 250)) == RED for _frame in range(4)]
    assert seen == [False, False, True, True]


def test_a_group_fades_in(app):
    show(app, sliding(1, fade=True))
    reds = [after(app, seconds).getpixel((450, 250))[0] for seconds in (0, 0.1, 0.5)]
    assert DARK[0] == reds[0] < reds[1] < reds[2] == 255


def test_a_page_is_live_while_it_moves(app):
    taps = []
    go = partial(setattr, app.screen, "draw", sliding("first", taps))
    show(app, lambda page: page.target(THERE, "go", go))
    app.wait(1)
    app.finger("go").land().lift()
    app.settle()
    app.finger("red").land().lift()
    assert taps == ["first"] and app.stage.animator.moving


def test_motion_can_be_turned_off(app):
    app.tap("staff", "sound", "motion-false")
    show(app, sliding(1))
    assert offscreen.frame().getpixel((450, 250)) == RED and not app.stage.animator.moving


def test_a_long_motion_is_refused():
    with pytest.raises(ValueError, match=r"over 0\.6 s"):
        sliding(1, delay=0.3, seconds=0.4)(Page())


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("שרה 2", "הרש 2"),
        ("שרה כהן, דן and Ana", "ןהכ הרש, ןד and Ana"),
        ("אלכסנד…", "…דנסכלא"),
        ("محمد", "\ufeaa\ufee4\ufea4\ufee3"),
    ],
)
def test_hebrew_and_arabic_are_drawn_from_the_right_and_joined(typed, drawn):
    assert "".join(run for _font, run in fonts.runs(typed, bold=True)) == drawn


def test_names_that_start_alike_differ_in_a_narrow_box():
    page = Page()
    names = ["Alexandra", "Alexander", "Christopher Adams", "Christopher Allen"]
    for seat in seats_at(range(4), names):
        parts.seat_name(page, Box(0, 0, 90, 30), seat)
    settings = [paint.setting_of(m, paint.View(1, 480)) for m in page.marks if isinstance(m, Text)]
    assert len({each.lines for each in settings}) == 4
    assert {(each.size, each.whole) for each in settings} == {(24, False)}


def test_a_drawing_that_is_kept_as_a_stencil_has_no_colour_of_its_own():
    drawings = [path.read_text() for path in Path(ui.__file__).parent.rglob("*.svg")]
    plain = [svg for svg in drawings if bitmaps.is_one_colour(svg)]
    assert 50 < len(plain) < len(drawings)
    for svg in plain:
        pixels = iter_unpack("4B", bitmaps.of_art(svg, "#ffffff", 48, 48).pixels)
        assert min(min(colour) for *colour, alpha in pixels if alpha > 30) > 240, svg


@pytest.mark.parametrize("height", [200, 300, 480])
def test_a_flood_looks_the_same_as_the_windows_ground(app, monkeypatch, height):
    def draw(page):
        page.panel(page.whole.cut_top(height, 0)[0], "#ff8000", radius=0)
        page.text(page.whole, "Across the edge", 96)

    show(app, draw)
    as_ground = app.picture()
    assert as_ground.getpixel((1, height - 1)) == (255, 128, 0)
    show(app, lambda page: None)
    monkeypatch.setattr("ui.window.stage.on_ground", lambda marks, _: (theme.BACKGROUND, marks))
    show(app, draw)
    assert app.picture().tobytes() == as_ground.tobytes()


def test_a_tilted_edge_is_smooth_and_leaves_the_window_at_rest(app):
    def draw(page):
        with page.turned(box := Box(300, 100, 200, 200), 20):
            page.panel(box, "#ffffff", radius=0)

    show(app, draw)
    assert len(app.picture().getcolors()) > 50
    assert not offscreen.Window.canvas.needs_redraw
