"""What a live race doubts, and a trace from an earlier release does not."""

import pytest

from companion.race import trace
from companion.race.edges import Edge, Reading
from companion.race.live import LiveJudge
from companion.race.trace import Origin, judge
from companion.race.verdict import Decides, Reason, Terms
from tests.companion.race.making import FOREHEAD, SOAP, fault, tap, taps, us, verdict, verdicts
from tests.companion.race.test_doubts import CUE, drumming, gist, moved_on, pulses, worn

FIRST = {"decides": Decides.FIRST}
QUIZ = {**FIRST, "from_us": us(1000), "armed_us": us(1000), "lockout_us": us(1000)}
EITHER = {"any_input": True}
MISSED_BY_CY = taps(0, 100, None) + moved_on(1000)


def newest(events, **terms):
    return next((gist(found) for found in verdicts(events, **terms)[-1:]), None)


@pytest.mark.parametrize(
    ("events", "terms", "wary", "before"),
    [
        pytest.param(tap(0, 0, held=5), FIRST, None, ("winner", [0]), id="noise wins nothing"),
        pytest.param(
            tap(0, 0, held=5) + tap(1, 300),
            FIRST,
            (Reason.BRIEF, [1]),
            ("winner", [0]),
            id="but may have been a graze",
        ),
        pytest.param(
            tap(0, 900, held=5) + taps(1300, 1400),
            QUIZ,
            ("winner", [0]),
            ("winner", [1]),
            id="and locks nobody out",
        ),
        pytest.param(
            worn(0, 950, up=150) + tap(1, 1400),
            QUIZ,
            (Reason.BRIEF, [0]),
            ("winner", [0]),
            id="a worn switch hides a press before arming",
        ),
        pytest.param(
            tap(0, 300) + worn(0, 950, up=150) + tap(0, 1400) + tap(1, 1500),
            QUIZ,
            (Reason.BRIEF, [0]),
            ("winner", [0]),
            id="or a longer lockout",
        ),
        pytest.param(
            tap(0, 300) + tap(0, 360) + tap(0, 1330) + tap(1, 1500),
            QUIZ,
            (Reason.BRIEF, [0]),
            ("winner", [0]),
            id="and so may two hits that run together",
        ),
        pytest.param(
            tap(0, 1300, held=0.5) + pulses(3000, (0, 2)) + tap(1, 30_000),
            QUIZ,
            (Reason.BRIEF, [1]),
            ("winner", [1]),
            id="a graze counts for as long as the question is open",
        ),
        pytest.param(
            tap(0, 900, held=16) + tap(2, 900, held=5) + taps(1300, 1400),
            QUIZ,
            (Reason.BRIEF, [1]),
            ("winner", [1]),
            id="a lockout that began with a glitch is a doubt",
        ),
        pytest.param(
            [
                *taps(0, 100, 2000),
                Reading(us(400), 2, SOAP, True),
                Reading(us(900), 2, SOAP, False),
            ],
            {},
            (Reason.LOST, []),
            ("loser", [2]),
            id="a lost press stays lost",
        ),
        pytest.param(
            tap(0, -500, held=2000) + tap(1, 9000),
            QUIZ,
            (Reason.HELD, [1]),
            ("winner", [1]),
            id="an arm that lay on a button may have hidden a hand",
        ),
        pytest.param(
            tap(1, 50, held=5) + taps(0, None, 200),
            {},
            (Reason.BRIEF, [1]),
            ("loser", [2]),
            id="noise saves nobody",
        ),
        pytest.param(
            tap(1, 90, held=3) + taps(0, 110, 100),
            {},
            (Reason.BRIEF, [2]),
            ("loser", [2]),
            id="nor does it date a press",
        ),
        pytest.param(
            taps(0, 100, 200) + tap(1, 700),
            {},
            (Reason.AGAIN, [2]),
            ("loser", [2]),
            id="a knock in the race",
        ),
        pytest.param(
            MISSED_BY_CY + taps(2100, 2200, 2000),
            {},
            (Reason.IGNORED, [1]),
            ("loser", [1]),
            id="a straggler's press is not for the next race",
        ),
        pytest.param(
            MISSED_BY_CY + tap(2, 1500) + taps(3100, 3200, 3000),
            {},
            ("loser", [1]),
            (Reason.STRAY, [1]),
            id="nor a stray in it",
        ),
        pytest.param(
            taps(0, 100) + drumming(2, 200, 1700) + moved_on(1800) + taps(3000, 3100, 3200),
            {},
            ("loser", [2]),
            (Reason.IGNORED, [2]),
            id="drumming that has stopped is no doubt",
        ),
        pytest.param(
            taps(0, 100) + taps(2000, 2100, 2200, input=FOREHEAD),
            {},
            (Reason.BOTH, [2]),
            ("loser", [2]),
            id="the real race follows a false one",
        ),
        pytest.param(
            tap(0, -500, held=9000) + tap(0, 1100, FOREHEAD) + tap(1, 1300),
            QUIZ | EITHER,
            ("winner", [0]),
            ("winner", [0]),
            id="in a quiz a winner may lean on its other button",
        ),
        pytest.param(
            tap(0, -500, held=9000) + tap(0, -100, FOREHEAD) + tap(1, 1300),
            QUIZ | EITHER,
            (Reason.HELD, [1]),
            ("winner", [1]),
            id="letting go of one button does not free the other",
        ),
    ],
)
def test_wary_races(events, terms, wary, before):
    assert (newest(events, wary=True, **terms), newest(events, **terms)) == (wary, before)


@pytest.mark.parametrize(
    "after", [tap(1, 280), drumming(1, 300, 2900), pulses(900, (0, 1)), tap(2, 900)]
)
def test_second_hits_drumming_glitches_and_the_losers_own_presses_change_nothing(after):
    assert newest(taps(0, 100, 200) + after, wary=True) == ("loser", [2])


def test_a_quiz_is_void_if_the_source_failed_while_it_was_armed():
    live = LiveJudge(Terms(seats=3, wary=True, **QUIZ), Origin())
    live.feed(fault(2000) + fault(2500, None), us(3000))
    live.feed([], us(60_000))
    live.feed(tap(0, 60_000), us(60_100))
    assert live.verdict.reason is Reason.FAULT
    assert [found.reason for found in judge(live.trace())] == [Reason.FAULT]


@pytest.mark.parametrize("since", [-2000, -20_000])
def test_a_seat_that_leans_on_its_other_button_is_a_doubt_however_long_it_has(since):
    events = tap(0, since, FOREHEAD, held=30_000) + taps(5000, 5100, 5200)
    assert newest(events, wary=True, **EITHER) == (Reason.HELD, [2])


def test_a_press_made_while_leaning_does_not_explain_the_arm_in_the_next_race():
    leaning = tap(0, -5000, FOREHEAD, held=7500) + taps(0, 100, 200) + moved_on(3000)
    events = leaning + taps(None, 4400, 4500)
    assert newest(events, wary=True, **EITHER) == (Reason.IGNORED, [0])


def test_chatter_that_outlasts_the_count_is_a_touch():
    chatter = [edge for n in range(7) for edge in tap(0, 1.5 * n, held=0.09)]
    events = [*chatter, *tap(1, 5), Edge(us(10.5), 0, SOAP, True)]
    assert newest(events, wary=True, **FIRST) == (Reason.BRIEF, [1])


@pytest.mark.parametrize(
    "events",
    [
        pytest.param(worn(0, 5210, up=90) + taps(None, 5301, 5400), id="a tie that may not be"),
        pytest.param(tap(0, 5150, FOREHEAD, 0.5) + taps(5200, 5300, 5400), id="a wrong graze"),
        pytest.param(
            tap(0, 5199.3, FOREHEAD, 0.5) + tap(0, 5213, FOREHEAD) + taps(5200, 5300, 5400),
            id="a worn wrong button that looks like a glitch",
        ),
        pytest.param(
            [
                *(Reading(0, 0, SOAP, True), Edge(us(3000), 0, SOAP, False)),
                *(tap(0, 3005) + taps(5200, 5300, 5400)),
            ],
            id="a leaning arm that may have jumped the cue",
        ),
        pytest.param(
            tap(0, 5150, held=0.5) + tap(0, 5200, FOREHEAD) + taps(None, 5300, 5400),
            id="a right graze",
        ),
        pytest.param(
            [Reading(0, 0, SOAP, True), *tap(0, 5200, FOREHEAD), *taps(None, 5300, 5400)],
            id="a held button",
        ),
    ],
)
def test_a_round_is_unsure_if_a_touch_could_change_a_place(events):
    assert verdict(events, wary=True, strict=True, **CUE).unsure == (0,)


def test_a_glitch_on_the_wrong_button_leaves_a_round_sure_if_no_hand_follows_it():
    events = tap(0, 5150, FOREHEAD, 0.5) + tap(1, 5150, FOREHEAD, 0.5) + taps(5200, 5300, 5400)
    assert verdict(events, wary=True, strict=True, **CUE).unsure == ()


def test_the_trace_of_a_stragglers_next_race_replays_alone():
    live = LiveJudge(Terms(seats=3, wary=True), Origin())
    assert len(live.feed(MISSED_BY_CY, us(1100))) == 1
    live.feed(taps(2100, 2200, 2000), us(2500))
    assert live.verdict.late == (2,)
    assert judge(trace.from_text(trace.write(live.trace()))) == [live.verdict]


@pytest.mark.parametrize(("tie_at", "reason"), [(109, Reason.BRIEF), (200, None)])
def test_a_press_that_noise_ran_into_may_have_come_after_a_tie_for_last(tie_at, reason):
    events = tap(0, 100, held=4) + taps(121, tie_at, tie_at + 1)
    assert (verdict(events, wary=True).reason, verdict(events).reason) == (reason, None)
