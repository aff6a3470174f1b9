"""When the table listens for a race, and to whom."""

from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from companion.race import trace
from companion.race.edges import Input
from companion.race.verdict import Reason
from companion.rulesets.reaction.state import ReactionHeader
from companion.seating import SitIn, SitOut
from companion.table.match import Rejected
from tests.companion.table.headless import CY_LAST, FULL, LIGHT

ANA_LAST = {2: 0, 1: 40, 0: 81}
CY_SILENT = {0: 0, 1: 40}


@pytest.fixture
def races(room):
    room.table.begin(LIGHT)
    return room.table.races


def newest(room):
    return room.rulings.pending[-1]


def rejudged(room):
    """The verdicts in each stored trace."""
    room.wait(5)
    return [trace.judge(trace.from_text(text)) for text in room.table.races.traces()]


@pytest.mark.parametrize(
    "move_on",
    [
        pytest.param(lambda rulings, id: rulings.dismiss(id), id="dismissed"),
        pytest.param(lambda rulings, id: rulings.overrule(id, 1), id="overruled"),
        pytest.param(lambda rulings, id: rulings.pay(id, "cards"), id="paid"),
    ],
)
def test_the_next_press_after_the_table_moves_on_opens_a_race(room, races, move_on):
    room.race(CY_SILENT, then=1)
    move_on(room.rulings, newest(room).id)
    room.race(ANA_LAST, "forehead", then=0)
    verdict = newest(room).verdict
    assert (verdict.order, room.match.state.penalties) == ((2, 1, 0), (-1, 0, 0))
    first, second = rejudged(room)
    assert ([v.seats for v in first], second) == ([(2,)], [verdict])


def test_second_hits_in_a_rematch_open_no_race(room, races):
    rematch(room)
    room.race({0: 0, 1: 10})
    [ruling] = room.rulings.pending
    assert (ruling.verdict.called, ruling.loss.seat) == (True, 1)


def test_but_paying_for_it_ends_that_rest_too(room, races):
    rematch(room)
    room.rulings.pay(newest(room).id, "cards")
    room.race(ANA_LAST, "forehead")
    assert room.match.state.penalties == (-1, 0, 0)


def test_a_false_starter_s_late_hand_is_a_doubt_in_the_next_race(room, races):
    rematch(room, {0: 300}, too_soon={1: 0})
    assert newest(room).verdict.false_starts
    room.rulings.pay(newest(room).id, "cards")
    room.wait(1.5)
    room.race({1: 0, 0: 40, 2: 80})
    assert (newest(room).verdict.reason, newest(room).verdict.suspects) == (Reason.IGNORED, (1,))


def rematch(room, presses=None, too_soon=()):
    races = room.table.races
    room.race({2: 0, 0: 40, 1: 41})
    races.rematch(newest(room).id)
    room.wait(1)
    room.race(dict(too_soon), then=0)
    while not races.call.is_cued:
        room.wait(0.05)
    room.race(presses or {0: 200, 1: 250}, then=0.1)


def test_a_press_just_before_the_buttons_resume_is_a_doubt_not_a_loss(room, races):
    races.pause()
    room.race({2: 0}, "forehead", then=0.05)
    races.resume()
    room.race(CY_SILENT, "forehead")
    assert (newest(room).verdict.reason, room.match.position) == (Reason.IGNORED, 0)
    assert rejudged(room) == [[newest(room).verdict]]


def test_an_ignored_press_of_a_seat_that_is_safe_casts_no_doubt(room, races):
    races.pause()
    room.race(CY_SILENT, "forehead", then=0)
    races.resume()
    room.race(CY_LAST, "forehead")
    assert room.match.state.penalties == (0, 0, -1)


def test_a_seat_that_sits_out_does_not_race_until_it_is_back(room, races):
    room.match.submit(SitOut(2))
    room.race(CY_SILENT, "forehead")
    assert (room.match.state.penalties, room.rulings.trace(1).terms.racers) == ((0, -1, 0), (0, 1))
    room.match.submit(SitIn(2))
    room.race(CY_LAST, "forehead")
    assert room.match.state.penalties == (0, -1, -1)


def test_a_seat_that_has_left_is_asked_about_and_the_second_race_is_judged_without_it(room, races):
    room.race(CY_SILENT, "forehead")
    assert races.absent == ()
    room.race(CY_SILENT, "forehead")
    assert (races.absent, room.match.state.penalties) == ((2,), (0, 0, -2))
    room.wait(60)
    races.has_left(2)
    assert (races.absent, room.match.playing) == ((), (0, 1))
    assert room.match.state.penalties == (0, -1, -1)
    assert rejudged(room)[-1] == [newest(room).verdict]


@pytest.mark.parametrize(("knocked", "penalties"), [(False, (0, -1, -2)), (True, (0, 0, -2))])
def test_a_race_that_is_judged_without_a_seat_still_runs_to_its_end(
    room, races, knocked, penalties
):
    for _race in range(2):
        room.race(CY_SILENT, "forehead")
    room.race(CY_SILENT, "forehead", then=0.3)
    races.has_left(2)
    room.wait(0.5)
    assert newest(room).loss.seat == 1
    room.race({0: 0} if knocked else {}, "forehead")
    assert newest(room).verdict.reason is (Reason.AGAIN if knocked else None)
    assert room.match.state.penalties == penalties
    assert rejudged(room)[-1] == [newest(room).verdict]


@pytest.mark.parametrize(
    "between",
    [
        pytest.param(lambda room: room.rulings.dismiss(newest(room).id), id="not a race"),
        pytest.param(lambda room: room.race({2: 0}), id="a press"),
        pytest.param(lambda room: room.table.races.still_here(2), id="still here"),
    ],
)
def test_silences_must_run_together(room, races, between):
    room.race(CY_SILENT, "forehead")
    between(room)
    room.race(CY_SILENT, "forehead")
    assert races.absent == ()


def test_a_latecomer_sits_by_their_station_and_races_at_once(room):
    match = room.table.begin(replace(FULL, stations=(0, 1, 4)))
    assert isinstance(match.join("Di", 4), Rejected) and match.free_stations == [2, 3, 5]
    match.join("Di", 2)
    assert match.state.left_of(0) == [1, 3, 2, 0]
    room.race({0: 0, 1: 40, 4: 60, 2: 90})
    assert newest(room).loss.seat == 3
    assert match.describe(match.undo()) == "Di joined the game"
    assert (match.names, room.rulings.pending) == (["Ana", "Ben", "Cy"], ())


def play_round(room, after_ms):
    races = room.table.races
    races.start_round(Input.SOAP)
    while not races.call.is_cued:
        room.wait(0.05)
    room.race(after_ms)


def test_rounds_notice_an_absent_seat_too_and_then_run_without_it(room):
    match = room.table.begin(ReactionHeader(seats=LIGHT.seats, stations=LIGHT.stations))
    for _ in range(2):
        play_round(room, {0: 200, 1: 250})
    assert room.table.races.absent == (2,)
    room.table.races.has_left(2)
    play_round(room, {0: 200, 1: 250})
    assert match.state.played[-1].racers == room.table.races.last_round.trace.terms.racers == (0, 1)


def test_a_round_whose_first_place_hangs_on_a_worn_contact_does_not_count(room):
    match = room.table.begin(ReactionHeader(seats=LIGHT.seats, stations=LIGHT.stations))
    races, pin = room.table.races, room.pins.pin(room.table.settings.gpio.soap[1])
    races.start_round(Input.SOAP)
    while not races.call.is_cued:
        room.wait(0.05)
    room.wait(0.2)
    pin.drive_low()
    room.wait(0.0005)
    pin.drive_high()
    room.race({0: 3, 1: 7, 2: 90})
    assert (match.position, races.last_round.doubt.reason) == (0, Reason.BRIEF)


def test_a_deciding_pulse_that_never_proves_firm_is_neither_announced_nor_booked(room, races):
    room.race({0: 0}, "forehead", then=0)
    pin = room.pins.pin(room.table.settings.gpio.forehead[1])
    pin.drive_low()
    room.wait(0.006)
    assert newest(room).verdict.seats == (2,)
    pin.drive_high()
    room.wait(0.003)
    assert room.rulings.pending == ()
    room.wait(5)
    assert (room.match.length, room.sounds) == (0, [])


def test_a_forecast_waits_for_no_commit_and_is_saved_once_it_is_shown(room, races, monkeypatch):
    room.race({0: 0}, then=0)
    room.pins.pin(room.table.settings.gpio.soap[1]).drive_low()
    commit, scheduler = Mock(wraps=room.table.store.remember), room.table.scheduler
    monkeypatch.setattr(room.table.store, "remember", commit)
    for _step in range(6):
        room.time += 0.0005
        for job in scheduler.due():
            job()
    assert (newest(room).verdict.seats, commit.call_count) == ((2,), 0)
    for job in scheduler.frame_shown():
        job()
    assert commit.call_count == 1
    monkeypatch.setattr(room.rulings, "save", Mock())  # a power cut gives no chance to
    room.restart()
    assert newest(room).verdict.seats == (2,)


@pytest.mark.parametrize(("due_us", "wait"), [(200, 0), (-200, 0.001), (-50_000, 0.0505)])
def test_only_a_source_that_was_behind_when_polled_is_given_time(room, due_us, wait):
    buttons = room.table.buttons
    room.wait(1)
    buttons.poll()
    polled_us = buttons.now_us()
    room.time += 0.0005  # what the poll's hearers took
    buttons.poll_at(polled_us + due_us)
    assert room.table.scheduler.quiet_for(1) == pytest.approx(wait)


def test_a_press_that_is_still_bouncing_as_a_rematch_is_called_is_no_false_start(room, races):
    room.race({2: 0, 0: 40, 1: 41})
    pin = room.pins.pin(room.table.settings.gpio.soap[0])
    room.race({0: 0}, then=0, hold_ms=0.5)
    room.wait(0.0005)
    races.rematch(newest(room).id)
    pin.drive_low()
    room.wait(0.06)
    pin.drive_high()
    while not races.call.is_cued:
        room.wait(0.05)
    room.race({0: 200, 1: 250}, then=0.1)
    assert newest(room).loss.seat == 1


@pytest.mark.parametrize("later", [0.016, 0.05])
def test_a_later_edge_does_not_pass_for_the_one_that_was_lost(room, races, monkeypatch, later):
    room.wait(0.1)
    monkeypatch.setattr(room.devices.source, "is_down", lambda _button: True)
    room.race({0: 0}, then=0)
    room.pins.pin(room.table.settings.gpio.soap[1]).drive_low()
    room.wait(later)
    pin = room.pins.pin(room.table.settings.gpio.soap[2])
    pin.drive_low()
    room.wait(0.0005)
    pin.drive_high()
    room.wait(4)
    assert newest(room).verdict.reason is Reason.LOST
