"""What must hold of every trace, tried on seeded tables that misbehave in every way."""

from gc import get_referents
from random import Random

import pytest
from msgspec.structs import replace

from companion.race.edges import STAMP, Edge
from companion.race.judge import Judge
from companion.race.live import LiveJudge
from companion.race.trace import Origin, Trace, judge
from companion.race.verdict import Decides, Reason, Terms
from tests.companion.race.making import SOAP, fault, tap, taps, unruly_table, us

SEEDS = range(300)
either_race = pytest.mark.parametrize(
    "kind", [{"decides": each, "wary": wary} for each in Decides for wary in (False, True)], ids=str
)


def polls(trace, chance):
    """The events in shuffled batches, each with a promise that the source could honestly make."""
    events = sorted(trace.events, key=STAMP)
    through_us, end_us = events[0].t_us - 300_000, events[-1].t_us + 9_000_000
    while through_us < end_us:
        through_us += chance.choice([1, 700, 2000, 30_000, 30_000, 400_000, 1_000_000])
        ahead_us = through_us + chance.choice([0, 0, 5000])
        batch = [event for event in events if event.t_us < ahead_us]
        events = events[len(batch) :]
        yield chance.sample(batch, len(batch)), through_us


def test_the_tables_tried_here_give_every_outcome_and_doubt():
    found = [verdict for seed in SEEDS for verdict in judge(unruly_table(Random(seed)))]
    assert {verdict.outcome for verdict in found} == {"loser", "tie", "ask", "void"}
    assert {verdict.reason for verdict in found} >= set(Reason) - {Reason.LOST, Reason.ALL_EARLY}


@either_race
def test_a_verdict_depends_on_neither_delivery_order_nor_batches(kind):
    for seed in SEEDS:
        trace = unruly_table(chance := Random(seed), **kind)
        referee = Judge(trace.terms)
        found = [verdict for poll in polls(trace, chance) for verdict in referee.feed(*poll)]
        assert found + referee.finish() == judge(trace), seed


@either_race
def test_a_verdict_does_not_depend_on_seat_numbering(kind):
    def gist(verdict, name):
        presses = sorted((press.t_us, name[press.seat]) for press in verdict.presses)
        seats = {name[seat] for seat in verdict.seats}
        return verdict.input, verdict.outcome, verdict.reason, verdict.margin_us, seats, presses

    for seed in SEEDS:
        trace = unruly_table(chance := Random(seed), **kind)
        seats = range(trace.terms.seats)
        moved = chance.sample(seats, len(seats))
        events = [
            replace(e, seat=moved[e.seat]) if isinstance(e, Edge) else e for e in trace.events
        ]
        after = [gist(verdict, seats) for verdict in judge(Trace(trace.terms, tuple(events)))]
        assert after == [gist(verdict, moved) for verdict in judge(trace)], seed


def test_a_verdict_shown_early_is_the_one_booked_unless_later_presses_cast_doubt():
    early = 0
    for seed in SEEDS:
        trace = unruly_table(chance := Random(seed))
        referee, shown, final = Judge(trace.terms), [], []
        for poll in polls(trace, chance):
            final += referee.feed(*poll)
            shown += [referee.verdict] if referee.verdict else []
        booked = {(v.opened_us, v.input): v for v in final + referee.finish()}
        for verdict in shown:
            early += not verdict.booked
            last = booked.get((verdict.opened_us, verdict.input))
            if last is None or last.reason is Reason.BOTH:
                rivals = [v for v in booked.values() if abs(v.opened_us - verdict.opened_us) <= 1e6]
                assert any(v.rival or v.input is not verdict.input for v in rivals), seed
            elif last.reason in (Reason.AGAIN, Reason.BRIEF):  # a later press can raise these
                assert last.seats == verdict.seats, seed
            else:
                assert (last.outcome, last.seats) == (verdict.outcome, verdict.seats), seed
    assert early > 100


@either_race
def test_a_table_woken_only_by_edges_and_when_due_misses_no_verdict(kind):
    for seed in SEEDS:
        trace = unruly_table(Random(seed), **kind)
        referee = Judge(trace.terms)
        found = referee.feed(trace.events, 0)
        while (due_us := referee.due_us) is not None:
            assert due_us > referee.through_us, seed
            found += referee.feed([], due_us)
        assert found + ([referee.verdict] if referee.verdict else []) == judge(trace), seed


def test_a_forecast_does_not_depend_on_how_often_it_was_asked_for():
    made = 0
    for seed in SEEDS[:150]:
        trace = unruly_table(Random(seed), wary=True)
        referee = Judge(trace.terms)
        referee.feed(trace.events, 0)
        while (due_us := referee.due_us) is not None:
            referee.feed([], due_us)
            afresh = Judge(trace.terms)
            afresh.feed(trace.events, due_us)
            assert referee.forecast() == afresh.forecast(), seed
            made += bool(afresh.forecast())
    assert made > 20


def test_a_fault_ends_a_forecast():
    referee = Judge(Terms(seats=3, wary=True))
    referee.feed(taps(0, 100, None) + fault(104), us(103))
    assert referee.forecast().seats == (2,)
    referee.feed([], us(105))
    assert referee.forecast() is None


@either_race
def test_the_trace_kept_of_each_live_race_reproduces_its_verdict(kind):
    for seed in SEEDS:
        trace = unruly_table(chance := Random(seed), **kind)
        live = LiveJudge(trace.terms, Origin())
        for poll in polls(trace, chance):
            for verdict in live.feed(*poll):
                assert verdict in judge(live.trace()), seed


def test_an_edge_delivered_after_its_time_still_counts_by_its_stamp():
    live = LiveJudge(Terms(seats=3), Origin())
    live.feed(taps(0, 100), us(200))
    assert live.verdict.seats == (2,)
    live.feed(tap(2, 50), us(210))
    assert (live.verdict.seats, live.verdict.order) == ((1,), (0, 2, 1))


def weight(thing, seen):
    """How many objects hang from it."""
    if id(thing) in seen or isinstance(thing, int | str | type):
        return 0
    seen.add(id(thing))
    return 1 + sum(weight(part, seen) for part in get_referents(thing))


def test_days_of_stray_presses_and_faults_take_no_more_memory_than_the_first_hour():
    live, weights = LiveJudge(Terms(seats=3), Origin()), []
    for minute in range(3 * 24 * 60):
        at = minute * 60_000
        live.feed(tap(minute % 3, at, SOAP) + fault(at + 70), us(at + 80))
        if minute in (59, 3 * 24 * 60 - 1):
            weights.append(weight(live, set()))
    assert weights[1] <= weights[0] < 200
