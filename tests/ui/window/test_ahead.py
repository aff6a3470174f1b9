"""Painting the next pages while the table is idle."""

from unittest.mock import Mock

import pytest

from tests.benchmarks import games
from tests.benchmarks.stock import stock as stock_for_benchmarks
from tests.ui.games.masks.tables import sit_down
from tests.ui.games.referee.playing import FOUR, start
from tests.ui.scenes.what_to_play import stock
from tests.ui.window import offscreen
from ui.games.scorepad.setup import Setup
from ui.window import bitmaps, lettering, paint


def forget_everything():
    offscreen.empty_the_atlas()
    paint.coloured.cache_clear()


def paint_ahead(app):
    while app.stage.paint_ahead():
        pass


@pytest.mark.parametrize(
    ("before", "tap"),
    [
        ((), "we-care"),
        (("we-care", "seat-0"), "ready"),
        (("we-care", "seat-0", "ready"), "end-week"),
        (("we-care", "seat-0", "ready"), "menu"),
    ],
)
def test_the_next_page_needs_hardly_any_new_text_or_art(app, before, tap, monkeypatch):
    makers = []
    for module, name in (bitmaps, "of_art"), (lettering, "bitmap_of"):
        makers.append(Mock(wraps=getattr(module, name)))
        monkeypatch.setattr(module, name, makers[-1])
    app.tap(*before)
    forget_everything()
    paint_ahead(app)
    made = sum(maker.call_count for maker in makers)
    app.tap(tap)
    assert made > 10
    assert sum(maker.call_count for maker in makers) - made <= 1  # Undo lights up


@pytest.mark.parametrize("kind", ["masks", "first", "last", "quiz"])
def test_a_first_verdict_needs_no_new_words_but_its_times(app, kind, monkeypatch):
    set_line = Mock(wraps=lettering.bitmap_of)
    monkeypatch.setattr(lettering, "bitmap_of", set_line)
    sit_down(app, FOUR) if kind == "masks" else start(app, kind, FOUR)
    if kind == "quiz":
        app.tap("arm")
    forget_everything()
    app.wait(1)
    quiet = app.table.scheduler.quiet_for(60)
    paint_ahead(app)
    assert app.table.scheduler.quiet_for(60) == quiet  # it started no countdown
    set_line.reset_mock()
    app.race({1: 0, 3: 87, 0: 152}, then=0.1)
    assert app.table.races.rulings.pending
    words = {call.args[0].characters for call in set_line.call_args_list}
    assert [each for each in words if not any(map(str.isdigit, each))] == []


@pytest.mark.parametrize("play", games.EACH_KIND)
def test_it_changes_nothing_and_never_fails(open_app, play, caplog, monkeypatch):
    monkeypatch.setattr("ui.window.ahead.paint", lambda *_mark: None)
    app = open_app()
    stock_for_benchmarks(app.data_dir)
    app.restart()
    app.settings.change("buttons", deadline_ms=1000)
    tap = app.tap

    def tap_after_a_pause(*names):
        for name in names:
            before = app.host.page(800, 480).marks, app.nav.screens
            paint_ahead(app)
            assert (app.host.page(800, 480).marks, app.nav.screens) == before
            tap(name)

    app.tap = tap_after_a_pause
    play(app)
    assert "could not be prepared" not in caplog.text


def test_an_idle_kiosk_with_picks_loads_the_pad_before_anyone_taps_play(open_app, monkeypatch):
    app = open_app(kiosk=True)
    stock(app)
    monkeypatch.setattr(Setup, "choices", drawn := Mock(return_value=()))
    app.wait(60)
    paint_ahead(app)
    assert "pick-0" in app.keys and drawn.called
