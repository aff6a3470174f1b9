"""Races that the presses themselves open, when a card turns over."""

from collections import deque
from collections.abc import Iterator
from copy import deepcopy
from itertools import chain, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from companion.race import earlier
from companion.race.bursts import DRUMS_US, Burst, Bursts
from companion.race.debounce import Debounced, Move
from companion.race.edges import Fault, Input
from companion.race.heat import Heat, ask, void
from companion.race.outages import Outages
from companion.race.verdict import SECOND, Press, Reason, Terms, Verdict

OPENS_US = SECOND  # two seats this close open a race, and two races this close are rivals
STRAY_US = 3 * SECOND  # a stray press casts doubt for this long
REST_US = SECOND  # presses are ignored this long after the deadline, unless the table moves on


class _Opener(NamedTuple):
    """A press that a second seat may yet turn into a race."""

    press: Press
    holding: frozenset[int]


def _which_card(heat: Heat, rival: Heat) -> Verdict:
    """The question for when as many seats pressed each input."""
    verdict = ask(heat.verdict(booked=True), Reason.BOTH)
    return replace(verdict, seats=heat.last(), rival=rival.verdict(booked=True))


def _drummers(heat: Heat, first: Press) -> set[int]:
    """The seats that were drumming as a race opened, whose real presses cannot be picked out."""
    others = (burst for burst in heat.bursts if burst.first != first)
    return {b.seat for b in others if b.drumming and b.drumming[-1] >= first.t_us - OPENS_US}


class OpenRaces:
    """Opens a race when two seats press the same input, and finds who was last."""

    due_us: int | None = None  # the next time at which a verdict can change with no new step

    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._two_players = len(terms.field) == 2
        self._pairs_us = min(
            terms.deadline_us, terms.deadline_us if self._two_players else OPENS_US
        )
        self._held: dict[Input, dict[int, int]] = {input: {} for input in Input}
        self._openers: dict[Input, deque[_Opener]] = {input: deque() for input in Input}
        self._strays: dict[Input, deque[Press]] = {input: deque() for input in Input}
        self._heats: dict[Input, Heat] = {}
        self._outages = Outages()
        self._now_us = 0
        self._is_news = True  # something has been heard since the last judging
        self._recent: dict[Input, deque[Debounced]] = {input: deque() for input in Input}
        self._moves: deque[int] = deque()  # times of `move_on` not yet reached
        self._rested_us = None if terms.from_us is None else terms.from_us - 1
        self.settled_us, self.earlier = terms.settled_us, terms.earlier
        self.verdict: Verdict | None = None

    def take(self, step: Debounced) -> None:
        self.ignore(step)
        self._is_news |= step.move is not Move.REARM
        heat = self._heats.get(step.input)
        if heat:
            heat.bursts.take(step)
            if step.move is Move.PRESS:
                self._note_stragglers(heat)
        if heat and step.move is Move.HOLD:
            heat.find_down(step.seat)
        elif heat and step.move is not Move.REARM:
            heat.take(step)
        elif step.move is Move.PRESS and not self._is_drumming(step):
            self._open(Press(step.t_us, step.seat), step.input)
        for other in self._heats.values() if step.move is Move.PRESS else ():
            if other.input is not step.input and step.t_us <= other.deadline_us:
                other.slipped.add(step.seat)
                other.others.add(step.seat)

    def ignore(self, step: Debounced) -> None:
        """Remember a step, without letting it race."""
        held = self._held[step.input]
        if step.move is Move.REARM:
            held.pop(step.seat, None)
        elif step.move in (Move.PRESS, Move.HOLD):
            is_held = self._terms.wary and step.seat in held  # by its other button
            held[step.seat] = held[step.seat] if is_held else step.t_us
        recent = self._recent[step.input]
        recent.append(step)
        while recent[0].t_us < step.t_us - self._pairs_us - earlier.RECALLS_US:
            recent.popleft()

    def move_on(self, t_us: int) -> None:
        """If a race has a verdict at `t_us`, end that race and its rest there."""
        self._moves.append(t_us)

    def note(self, fault: Fault) -> None:
        self._is_news = True
        self._outages.add(fault, self.verdict.input if self.verdict else None)

    def revive(self, t_us: int) -> None:
        """Do nothing.

        An edge shows that the source is back but not since when, so casts no doubt.
        """

    def advance(self, now_us: int) -> list[Verdict]:
        """Return the verdicts that are now final, once every step before `now_us` is taken."""
        final = []
        while self._moves and self._moves[0] <= now_us:
            moved_us = self._moves.popleft()
            final += self._reach(moved_us)
            if self.verdict:
                final.append(self._close(self.verdict, moved_us - 1))
        return final + self._reach(now_us)

    def could_decide(self, press: Debounced) -> bool:
        """Whether a press is by one of the last two seats of a race."""
        if heat := self._heats.get(press.input):
            return press.seat in heat.missing and len(heat.missing) <= 2
        return len(self._terms.field) <= 3 and bool(self._openers[press.input])

    def supposing(self, press: Debounced) -> "OpenRaces":
        """A copy that has taken this press."""
        # Values that cannot change are shared with the copy, which is then quick to make.
        shared = self._terms, self.verdict, self.earlier, *chain(*self._recent.values())
        races = deepcopy(self, {id(each): each for each in shared})
        races.take(press)
        return races

    @property
    def needs_from_us(self) -> int | None:
        """The time before which a press can no longer take part in a race, or count as a stray."""
        from_us = self._earliest_us() - STRAY_US - SECOND
        return from_us if self._rested_us is None else max(from_us, self._rested_us + 1)

    @property
    def recalls_from_us(self) -> int:
        """The time before which no event can affect a verdict that is still to come."""
        # A second to spare, for an edge that is delivered late.
        return self._earliest_us() - earlier.RECALLS_US - SECOND

    def _reach(self, now_us: int) -> list[Verdict]:
        self._now_us = now_us
        if not self._is_news and (self.due_us is None or now_us < self.due_us):
            return []
        self._is_news = False
        final = self._drop_strays()
        if heats := self._contest():
            self.verdict = self._judge(heats)
            if self.verdict and now_us > (rested_us := heats[0].deadline_us + REST_US):
                final.append(self._close(self.verdict, rested_us))
        if self._outages:
            self._outages.forget(self._earliest_us() - OPENS_US)
        self.due_us = self._next_limit_us()
        return final

    def _next_limit_us(self) -> int | None:
        limits = [line[0].press.t_us + self._pairs_us for line in self._openers.values() if line]
        for heat in self._heats.values():
            limits += [heat.known_us, heat.sure_us, heat.deadline_us, heat.deadline_us + REST_US]
        return min([limit + 1 for limit in limits if limit >= self._now_us], default=None)

    def _earliest_us(self) -> int:
        stamps = [line[0].press.t_us for line in self._openers.values() if line]
        return min([self._now_us, *stamps, *[heat.opened_us for heat in self._heats.values()]])

    def _open(self, press: Press, input: Input) -> None:
        openers = self._openers[input]  # all one seat's, or they would have opened a race
        if not openers or openers[0].press.seat == press.seat:
            holding = (seat for seat, since in self._held[input].items() if since < press.t_us)
            openers.append(_Opener(press, frozenset(holding)))
            return
        first, holding_then = openers[0]
        strays = [stray for stray in self._strays[input] if first.t_us - stray.t_us <= STRAY_US]
        self._heats[input] = heat = Heat(
            self._terms, input, first.t_us, holding_then, presses=[first, press]
        )
        heat.bursts = Bursts(self._recent[input], first.t_us - earlier.RECALLS_US)
        if self._terms.wary:
            self._look_back(heat, strays)
        else:
            heat.strays = frozenset(stray.seat for stray in strays)
            heat.ignored = frozenset(self._ignored(input, first.t_us))
        heat.strays |= _drummers(heat, first)
        from_us, rested_us = first.t_us - OPENS_US, self._rested_us
        heat.others = self._on_the_other(input, from_us)
        from_us = from_us if rested_us is None else max(from_us, rested_us + 1)
        heat.slipped = self._on_the_other(input, from_us)
        for step in self._recent[input]:
            if step.t_us >= first.t_us - (OPENS_US if step.move is Move.TOUCH else 0):
                heat.take(step)
        heat.presses.sort()  # a drummer's may lie between the two that opened it
        openers.clear()

    def _is_drumming(self, press: Debounced) -> bool:
        """Whether a press only carries on from its seat's last two, and so answers no card."""
        from_us = press.t_us - 2 * DRUMS_US
        recent = takewhile(lambda step: step.t_us >= from_us, reversed(self._recent[press.input]))
        own = [step for step in recent if step.seat == press.seat]
        return bool(Bursts(reversed(own), from_us).of(press.seat)[-1].drumming)

    def _on_the_other(self, input: Input, from_us: int) -> set[int]:
        """The seats that have pressed the other input since then."""
        steps = (step for other in Input if other is not input for step in self._recent[other])
        return {step.seat for step in steps if step.move is Move.PRESS and step.t_us >= from_us}

    def _look_back(self, heat: Heat, strays: list[Press]) -> None:
        """Find the seats whose hands were busy before the race, for no race that is known."""
        opened_us, late = heat.opened_us, self._note_stragglers(heat)
        answered = earlier.answered(heat.bursts, heat.input, self.earlier)
        known = {Press(t_us, burst.seat) for burst in (*answered, *late) for t_us in burst.stamps}
        heat.strays = frozenset(stray.seat for stray in strays if stray not in known)
        heat.ignored = frozenset(
            burst.seat
            for burst in heat.bursts
            if burst.stamps[0] < opened_us
            and burst.lasts_until(opened_us - (OPENS_US if burst in answered else STRAY_US))
            and burst.seat not in heat.strays
        )

    def _note_stragglers(self, heat: Heat) -> list[Burst]:
        late = earlier.late(heat.bursts, heat.input, self.earlier, self._terms.deadline_us)
        heat.late = frozenset(Press(t_us, burst.seat) for burst in late for t_us in burst.stamps)
        return late

    def _ignored(self, input: Input, opened_us: int) -> Iterator[int]:
        """Seats that pressed before the judge listened, and may have meant it for this race."""
        if self._rested_us is None:
            return
        from_us = opened_us - STRAY_US
        if self.settled_us is not None:
            from_us = min(max(from_us, self.settled_us + 1), opened_us - OPENS_US)
        for step in self._recent[input]:
            if step.move is Move.PRESS and from_us <= step.t_us <= self._rested_us:
                yield step.seat

    def _drop_strays(self) -> list[Verdict]:
        lone = []
        while waiting := [(line[0].press, input) for input, line in self._openers.items() if line]:
            press, input = min(waiting)
            if self._now_us <= press.t_us + self._pairs_us:
                break
            self._strays[input].append(self._openers[input].popleft().press)
            in_race = any(press.t_us >= h.opened_us - OPENS_US for h in self._heats.values())
            if self._two_players and not in_race:
                lone.append(self._lone(press, input, [w for w in waiting if w[1] is not input]))
        for strays in self._strays.values():
            while strays and strays[0].t_us < self._now_us - self._pairs_us - STRAY_US:
                strays.popleft()
        return lone

    def _lone(self, press: Press, input: Input, others: list[tuple[Press, Input]]) -> Verdict:
        """Judge one of two players' presses, which the other did not follow on that input."""
        heat = Heat(self._terms, input, press.t_us, presses=[press])
        verdict = ask(heat.verdict(booked=True), Reason.LONE, [press.seat])
        if (outage := self._outages.first(heat.opened_us)) and outage.t_us <= heat.deadline_us:
            return void(verdict, Reason.FAULT, fault=outage.fault)
        for other, other_input in others:
            if other.seat != press.seat and other.t_us - press.t_us <= OPENS_US:
                rival = Heat(self._terms, other_input, other.t_us, presses=[other])
                heat.slipped, rival.slipped = {other.seat}, {press.seat}
                self._spend_openers(press.t_us + OPENS_US)
                return _which_card(heat, rival)
        return verdict

    def _spend_openers(self, until_us: int) -> None:
        for input, openers in self._openers.items():
            while openers and openers[0].press.t_us <= until_us:
                self._strays[input].append(openers.popleft().press)

    def _contest(self) -> list[Heat]:
        """The heats that opened together, led by the one that most seats pressed."""
        if len(self._heats) < 2:
            return [*self._heats.values()]
        first_us = min(heat.opened_us for heat in self._heats.values())
        heats = [heat for heat in self._heats.values() if heat.opened_us - first_us <= OPENS_US]
        return sorted(heats, key=lambda heat: (-len(heat.presses), heat.opened_us, heat.input))

    def _judge(self, heats: list[Heat]) -> Verdict | None:
        leader, opened_us = heats[0], min(heat.opened_us for heat in heats)
        level = len(heats) == 2 and len(heats[1].presses) == len(leader.presses)
        if outage := self._outages.first(opened_us, tuple(Input) if level else [leader.input]):
            return void(leader.verdict(booked=True), Reason.FAULT, fault=outage.fault)
        if level:
            if not all(heat.is_over(self._now_us) for heat in heats):
                return None
            return _which_card(leader, heats[1])
        return self._judge_leader(leader, heats[1:])

    def _judge_leader(self, leader: Heat, rivals: list[Heat]) -> Verdict | None:
        waiting = [line[0].press.t_us for line in self._openers.values() if line]
        if any(t_us < leader.opened_us - OPENS_US for t_us in waiting):
            return None  # with two players, that press can still open an earlier race
        if not leader.missing:
            return leader.verdict(booked=True) if leader.is_known(self._now_us) else None
        contested = any(t_us <= leader.opened_us + OPENS_US for t_us in waiting) or any(
            not rival.is_over(self._now_us) for rival in rivals
        )
        if self._follows_an_outage(leader):
            over = leader.is_over(self._now_us) and not contested
            return void(leader.verdict(booked=True), Reason.OUTAGE) if over else None
        shown = self.verdict is not None and self.verdict.input is leader.input
        if not leader.is_known(self._now_us) or (contested and not shown):
            return None
        return leader.verdict(booked=leader.is_over(self._now_us) and not contested)

    def _follows_an_outage(self, heat: Heat) -> bool:
        """Whether the source was down just before the race, and may have lost a first press."""
        return self._outages.was_down(heat.opened_us - OPENS_US, heat.opened_us)

    def _close(self, verdict: Verdict, rested_us: int) -> Verdict:
        self.settled_us = earlier.hands_done_us(verdict)
        if self._terms.wary:
            self.earlier = earlier.remember(self.earlier, verdict)
        self.verdict, self._rested_us = None, rested_us
        self._is_news = True
        self._heats.clear()
        self._outages.spare_nothing()
        for input in Input:
            self._openers[input].clear()
            self._strays[input].clear()
        return replace(verdict, booked=True)
