"""Decides whether a press belongs to an earlier race, in races for the last press."""

from collections.abc import Iterable
from itertools import pairwise

from companion.race.bursts import SECOND_HIT_US, Burst, Bursts
from companion.race.edges import Input
from companion.race.heat import LONG_GAP_US
from companion.race.verdict import SECOND, EarlierRace, Reason, Verdict

RECALLS_US = 8 * SECOND  # far enough to follow a long bout of drumming back to its race
MOST_EARLIER = 8


def hands_done_us(verdict: Verdict) -> int:
    """The time up to which presses belonged to this verdict's race.

    A straggler's press is left out, because it may have been meant for the next race.
    """
    gaps = (a.t_us for a, b in pairwise(verdict.presses) if b.t_us - a.t_us > LONG_GAP_US)
    last_us = verdict.presses[-1].t_us if verdict.presses else verdict.opened_us
    return next(gaps, last_us) + SECOND_HIT_US


def remember(earlier: Iterable[EarlierRace], verdict: Verdict) -> tuple[EarlierRace, ...]:
    """Add a race that is over, and drop those that are too old to matter."""
    kept = [race for race in earlier if race.opened_us >= verdict.opened_us - RECALLS_US]
    # The burst of a seat that was leaning on a button is not explained by that race.
    leant = verdict.suspects if verdict.reason is Reason.HELD else ()
    presses = tuple(press for press in verdict.presses if press.seat not in leant)
    # A seat that started too soon may still answer the cue.
    to_come = (*verdict.missing, *(press.seat for press in verdict.false_starts))
    kept.append(EarlierRace(verdict.input, verdict.opened_us, presses, to_come))
    return tuple(kept[-MOST_EARLIER:])


def answered(bursts: Bursts, input: Input, earlier: Iterable[EarlierRace]) -> list[Burst]:
    """The bursts that have already had their place in a race."""
    placed = {(p.seat, p.t_us) for race in earlier if race.input is input for p in race.presses}
    return [b for b in bursts if any((b.seat, t_us) in placed for t_us in b.stamps)]


def late(
    bursts: Bursts, input: Input, earlier: Iterable[EarlierRace], deadline_us: int
) -> list[Burst]:
    """The bursts that may be late for a race which the table settled without them."""
    found = []
    for race in earlier:
        for seat in race.missing if race.input is input else ():
            burst = next((b for b in bursts.of(seat) if b.stamps[0] >= race.opened_us), None)
            # A hand that was just in time may have grazed its button, and then hit it.
            if burst and burst.stamps[0] <= race.opened_us + deadline_us + SECOND_HIT_US:
                found.append(burst)
    return found
