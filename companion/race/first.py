"""Races for the first press, which any one press opens."""

from collections import deque

from msgspec.structs import replace

from companion.race.bursts import SECOND_HIT_US
from companion.race.contacts import EarlyTouches, LoneTouches
from companion.race.debounce import Debounced, Move
from companion.race.edges import Fault, Input
from companion.race.first_heat import FirstHeat
from companion.race.glitches import PROVES_US
from companion.race.heat import void
from companion.race.open import OPENS_US, REST_US, STRAY_US
from companion.race.outages import Outages
from companion.race.stillness import LOOKS_BACK_US, Stillness
from companion.race.verdict import SECOND, Press, Reason, Terms, Verdict


class FirstRaces:
    """Opens and judges one such race after another. A seat may press either of its buttons."""

    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._held: dict[tuple[int, Input], int] = {}  # when each held line went down
        self._freed_us: dict[int, int] = {}  # when each seat last let go
        self._locked: dict[int, int] = {}  # when each seat's lockout ends
        self._recent: deque[Debounced] = deque()  # presses and touches
        self._early = EarlyTouches(terms.lockout_us)
        self._grazes = LoneTouches()  # since a host armed the race
        self._leant_us: dict[int, int] = {}  # and until when a free seat's button was down
        self._shaky: dict[int, int] = {}  # the ends of lockouts that a glitch may have caused
        self._heat: FirstHeat | None = None
        self._outages = Outages()
        self._fault: str | None = None  # the latest fault's reason
        self._moves: deque[int] = deque()  # times of `move_on` not yet reached
        self._now_us = self._rest_ends_us = 0
        self._rested_us = None if terms.from_us is None else terms.from_us - 1
        self._wait: Stillness | None = None
        if terms.waits_for_still and terms.from_us is not None:
            self._wait = Stillness(terms.from_us, terms.settled_us)
        self.settled_us = terms.settled_us
        self.verdict: Verdict | None = None

    def take(self, step: Debounced) -> None:
        is_ready = self._wait is None or step.t_us >= self._wait.ready_us
        if is_ready and step.move is Move.PRESS and not self._is_locked_out(step):
            self._open(step)
        self.ignore(step)
        heat = self._heat
        if not heat or step.t_us > heat.deadline_us or self._is_locked_out(step):
            return
        if step.move is Move.HOLD:
            heat.find_down(step.seat)
        elif step.move is Move.WOBBLE and step.seat in heat.missing:
            # A hand that drums out of its lockout may hit too fast to make a fresh press.
            heat.take(step._replace(move=Move.TOUCH))
        else:
            heat.take(step)

    def ignore(self, step: Debounced) -> None:
        """Remember a step, without letting it race."""
        if step.move is Move.REARM:
            self._held.pop((step.seat, step.input), None)
            self._freed_us[step.seat] = step.t_us
            if self._wait and self._terms.wary:
                self._wait.rearm(step.seat, step.t_us)
        elif step.move in (Move.PRESS, Move.HOLD):
            self._held[step.seat, step.input] = step.t_us
        if step.move is Move.PRESS and (wait := self._wait):
            wait.hear(Press(step.t_us, step.seat))
            self._rested_us = self._rested_us if self._heat else wait.ready_us - 1
        if step.move is Move.PRESS and self._is_early(step):
            self._locked[step.seat] = step.t_us + self._terms.lockout_us
        if step.move is Move.WOBBLE and self._is_early(step):
            self._early.note_wobble(step)
        if self._is_locked_out(step):
            self._early.note(step)
            self._doubt_lockout(step)
            return
        if self._terms.wary and self._terms.armed_us is not None and self._wait is None:
            self._grazes.note(step)
            if step.move is Move.REARM:
                self._leant_us[step.seat] = step.t_us
        if step.move in (Move.PRESS, Move.TOUCH):
            self._recent.append(step)
            while self._recent[0].t_us < step.t_us - STRAY_US:
                self._recent.popleft()

    def move_on(self, t_us: int) -> None:
        """End the current race at its deadline. The wait for the next is no shorter for that."""
        self._moves.append(t_us)

    def note(self, fault: Fault) -> None:
        self._fault = fault.fault or self._fault
        self._outages.add(fault, None)

    def revive(self, t_us: int) -> None:
        """Note that the source is back. It counts as having been down until this edge."""
        self.note(Fault(t_us, self._fault))

    def advance(self, now_us: int) -> list[Verdict]:
        """Return the verdicts that are now final, once every step before `now_us` is taken."""
        self._now_us, heat, final = now_us, self._heat, []
        while self._moves and self._moves[0] <= now_us:
            moved_us = self._moves.popleft()
            if heat:
                self._rest_ends_us = min(self._rest_ends_us, max(moved_us - 1, heat.deadline_us))
        if heat and self._wait and heat.is_known(now_us):
            self.verdict = verdict = self._judge(heat)
            if now_us > self._rest_ends_us:
                final.append(verdict)
                self.settled_us, self._rested_us = heat.deadline_us, self._wait.ready_us - 1
                self.verdict = self._heat = None
                self._grazes, self._leant_us = LoneTouches(), {}
        self._outages.forget(self._needed_us(self._earliest_us()))
        return final

    @property
    def due_us(self) -> int | None:
        if not (heat := self._heat):
            return None
        limits = (heat.known_us, *heat.proofs_us, heat.deadline_us, self._rest_ends_us)
        return min(t_us + 1 for t_us in limits if t_us >= self._now_us)

    @property
    def needs_from_us(self) -> int | None:
        """The time before which a press can no longer take part in a race."""
        from_us = self.recalls_from_us
        return from_us if self._rested_us is None else max(from_us, self._rested_us + 1)

    @property
    def recalls_from_us(self) -> int:
        """The time before which no event can affect a verdict that is still to come."""
        # A second to spare, for an edge that is delivered late.
        from_us = self._earliest_us() - max(LOOKS_BACK_US, self._terms.lockout_us) - SECOND
        outage = self._outages.first(self._needed_us(self._earliest_us()))
        doubts = [*self._leant_us.values(), *(t.t_us for t in self._grazes.latest.values())]
        return min(
            [
                from_us,
                *(t_us - LOOKS_BACK_US for t_us in doubts),
                outage.t_us if outage else from_us,
            ]
        )

    def _earliest_us(self) -> int:
        return self._heat.opened_us if self._heat else self._now_us

    def _needed_us(self, opened_us: int) -> int:
        """From when the source must have worked, or it may have lost the first press."""
        armed_us = self._terms.armed_us if self._terms.wary else None
        return opened_us - OPENS_US if armed_us is None else min(armed_us, opened_us - OPENS_US)

    def _doubt_lockout(self, step: Debounced) -> None:
        """A press that a doubtful lockout bars may have been the first, so it counts as a graze."""
        armed_us, locked_us = self._terms.armed_us, self._locked.get(step.seat)
        if not self._terms.wary or armed_us is None or locked_us is None:
            return
        if step.move is Move.BLUR and step.t_us + self._terms.lockout_us == locked_us:
            self._shaky[step.seat] = locked_us
            is_fair = step.t_us + PROVES_US >= armed_us
        else:
            is_fair = step.move is Move.PRESS and step.t_us >= armed_us
        if is_fair and self._shaky.get(step.seat) == locked_us:
            self._grazes.note(graze := step._replace(move=Move.TOUCH))
            if self._heat:
                self._heat.take(graze)

    def _is_early(self, step: Debounced) -> bool:
        return self._terms.armed_us is not None and step.t_us < self._terms.armed_us

    def _is_locked_out(self, step: Debounced) -> bool:
        return self._is_early(step) or step.t_us <= self._locked.get(step.seat, step.t_us - 1)

    def _open(self, first: Debounced) -> None:
        t_us = first.t_us
        holding = {seat for (seat, _input), since_us in self._held.items() if since_us <= t_us}
        wants_hands_off = self._terms.wary and self._wait is not None
        if wants_hands_off:  # a hand that had only just let go was not ready either
            holding |= {seat for seat, t in self._freed_us.items() if t >= t_us - SECOND_HIT_US}
        holding |= self._leant_us.keys()
        free = {seat for seat in self._terms.field if self._locked.get(seat, t_us - 1) < t_us}
        heat = FirstHeat(
            self._terms, first.input, t_us, frozenset(holding & free), early=self._early
        )
        heat.wants_hands_off = wants_hands_off
        heat.ignored = frozenset(() if self._wait else self._ignored(first))
        touches = (s for s in self._recent if s.move is Move.TOUCH and s.t_us >= t_us - OPENS_US)
        for touch in sorted({*touches, *self._grazes.latest.values()}):
            heat.take(touch)
        self._heat, self._rest_ends_us = heat, heat.deadline_us + REST_US
        self._wait = Stillness(t_us, heat.deadline_us)

    def _ignored(self, first: Debounced) -> set[int]:
        """The seats that may have begun this race before the judge listened, with no wait."""
        # A press that belonged to the previous race casts doubt for a shorter time.
        from_us = first.t_us - STRAY_US
        if self.settled_us is not None and not self._may_straggle(first, self.settled_us):
            from_us = min(max(from_us, self.settled_us + 1), first.t_us - OPENS_US)
        return {s.seat for s in self._recent if s.move is Move.PRESS and s.t_us >= from_us}

    def _may_straggle(self, press: Debounced, settled_us: int) -> bool:
        """Whether the press came in a rest that the table cut short.

        It may then be a late press, or a second hit, from the race before.
        """
        return self._terms.armed_us is None and press.t_us <= settled_us + REST_US

    def _judge(self, heat: FirstHeat) -> Verdict:
        verdict, from_us = heat.verdict(heat.is_over(self._now_us)), self._needed_us(heat.opened_us)
        outage = self._outages.first(from_us)
        if outage and outage.t_us <= heat.known_us:
            return void(verdict, Reason.FAULT, fault=outage.fault)
        if self._outages.was_down(from_us, heat.opened_us):
            return void(verdict, Reason.OUTAGE)
        if outage:  # a press may be missing from the order
            late = (p.seat for p in heat.presses if p.t_us + self._terms.tie_us >= outage.t_us)
            return replace(verdict, unsure=tuple(sorted({*verdict.unsure, *late})))
        return verdict
