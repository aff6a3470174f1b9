"""Brief contacts around each seat's first press, and whether they put the order in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise

from companion.race.debounce import SPIKE_US, Debounced, Move
from companion.race.glitches import PROVES_US
from companion.race.verdict import MS, Press

WORN_US = 250 * MS  # a worn switch may close this long after its first contact


class LoneTouches:
    """Each seat's latest touch, leaving out glitches."""

    def __init__(self) -> None:
        self.latest: dict[int, Debounced] = {}
        self._before: dict[int, Debounced | None] = {}

    def note(self, step: Debounced) -> None:
        latest = self.latest.get(step.seat)
        if step.move is Move.TOUCH:
            self._before[step.seat], self.latest[step.seat] = latest, step
        elif step.move is Move.BLUR and latest and latest.t_us == step.t_us:
            del self.latest[step.seat]
            if before := self._before.pop(step.seat, None):
                self.latest[step.seat] = before


class EarlyTouches:
    """Touches from before a seat was free to press, which a worn switch may have made of a hit."""

    def __init__(self, lockout_us: int = 0) -> None:
        self._lockout_us = lockout_us
        self._touches = LoneTouches()
        self._locked_us: dict[int, int] = {}  # until when such a hit would lock each seat out

    def note(self, step: Debounced) -> None:
        """Take a step that came too soon to race."""
        self._touches.note(step)
        if step.move is Move.PRESS and (touch := self._just_before(step.seat, step.t_us)):
            self._locked_us[step.seat] = touch.t_us + self._lockout_us

    def note_wobble(self, step: Debounced) -> None:
        """Take a held button's brief rise before the arming, which may have been a fresh hit."""
        self._locked_us[step.seat] = step.t_us + self._lockout_us

    def may_bar(self, press: Press) -> bool:
        """Whether this press would not count, if its seat's touch was a hit."""
        is_locked = press.t_us <= self._locked_us.get(press.seat, press.t_us - 1)
        return is_locked or self._just_before(press.seat, press.t_us) is not None

    def _just_before(self, seat: int, t_us: int) -> Debounced | None:
        touch = self._touches.latest.get(seat)
        return touch if touch and t_us - touch.t_us <= WORN_US else None


@dataclass
class Contacts:
    """The touches, pulses and repeated presses on one input in one race.

    Steps must be noted in the order of their stamps.
    """

    tie_us: int
    touched: dict[int, int] = field(default_factory=dict)  # each seat's first touch
    firm: set[int] = field(default_factory=set)  # seats whose press was surely a hand's
    blurred: set[int] = field(default_factory=set)
    repeats: list[Press] = field(default_factory=list)
    # Each seat's touches after its press, other than glitches.
    grazes: dict[int, list[int]] = field(default_factory=dict)

    def note(self, step: Debounced, pressed_us: int | None) -> None:
        """Record a step. `pressed_us` is the stamp of that seat's press, if it has made one."""
        if pressed_us is None or step.t_us < pressed_us:
            if step.move is Move.TOUCH:
                self.touched.setdefault(step.seat, step.t_us)
        elif step.move is Move.FIRM and step.t_us <= pressed_us + PROVES_US:
            self.firm.add(step.seat)
        elif step.move is Move.BLUR and step.t_us == pressed_us:
            self.blurred.add(step.seat)
        elif step.move is Move.TOUCH:
            self.grazes.setdefault(step.seat, []).append(step.t_us)
        elif step.move is Move.BLUR and self.grazes.get(step.seat, [])[-1:] == [step.t_us]:
            self.grazes[step.seat].pop()
        elif step.move is Move.PRESS and step.t_us > pressed_us:
            self.repeats.append(Press(step.t_us, step.seat))

    def earliest_us(self, press: Press) -> int:
        return self.touched.get(press.seat, press.t_us)

    def latest_us(self, press: Press) -> int:
        """The latest time at which the seat's hand may really have landed.

        A mere pulse may have been noise, in which case the hand came with the seat's next press.
        """
        if press.seat not in self.firm:
            return next((r.t_us for r in self.repeats if r.seat == press.seat), press.t_us)
        return press.t_us + (PROVES_US if press.seat in self.blurred else 0)

    def unsure(self, presses: Sequence[Press], missing: Sequence[int]) -> set[int]:
        """The seats whose contacts could change some place in the order."""
        seats = self.touched.keys() & missing
        for ahead, behind in combinations(presses, 2):
            seats |= self._could_swap(ahead, behind)
            if behind.t_us - ahead.t_us <= self.tie_us:  # or they may not have tied at all
                pair = ahead, behind
                seats |= {p.seat for p in pair if self.earliest_us(p) < self.latest_us(p)}
        return seats

    def unsure_of_last(self, presses: Sequence[Press], last: Sequence[int]) -> set[int]:
        """The seats whose contacts could change who is last."""
        ahead = [press for press in presses if press.seat not in last]
        touched = self.touched.keys() & last
        if len(last) != 1:
            return touched
        if touched:
            limit_us = max(map(self.latest_us, ahead), default=0) + self.tie_us
            if self.touched[last[0]] <= limit_us:
                return touched
        if presses[-1].seat not in last:
            return set()
        return {seat for press in ahead for seat in self._could_swap(press, presses[-1])}

    def may_trail(self, presses: Sequence[Press], tied: Sequence[int]) -> set[int]:
        """The seats ahead of a tie for last whose hands may really have come after it."""
        ahead = (press for press in presses if press.seat not in tied)
        from_us = presses[-1].t_us - self.tie_us
        return {press.seat for press in ahead if self.latest_us(press) >= from_us}

    def unsure_of_first(self, presses: Sequence[Press], leaders: Sequence[int]) -> set[int]:
        """The seats whose contacts could change who is first."""
        first = presses[0]
        limit_us = self.latest_us(first) + self.tie_us
        seats = {seat for seat, t_us in self.touched.items() if t_us <= limit_us}
        if leaders[1:]:
            return seats | {press.seat for press in self.pulses_in_step(presses[: len(leaders)])}
        seats.discard(first.seat)
        return seats.union(*(self._could_swap(first, behind) for behind in presses[1:]))

    def pulses_in_step(self, presses: Sequence[Press]) -> list[Press]:
        """The presses that have not proved firm, and began within `SPIKE_US` of another such."""
        pulses = [press for press in presses if press.seat not in self.firm]
        return [p for a, b in pairwise(pulses) if b.t_us - a.t_us <= SPIKE_US for p in (a, b)]

    def _could_swap(self, ahead: Press, behind: Press) -> set[int]:
        earliest_us, latest_us = self.earliest_us(behind), self.latest_us(ahead)
        if earliest_us - latest_us > self.tie_us:
            return set()
        stamps = ((ahead, latest_us), (behind, earliest_us))
        return {press.seat for press, t_us in stamps if t_us != press.t_us}
