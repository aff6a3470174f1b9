"""The judge: it turns events into verdicts, by their timestamps and not the order of arrival."""

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter

from companion.race.called import CalledRace
from companion.race.debounce import Debounced, Move
from companion.race.edges import STAMP, Edge, Event, Fault, Input, MovedOn, Reading
from companion.race.first import FirstRaces
from companion.race.glitches import TOGETHER_US, GlitchFilter
from companion.race.open import OpenRaces
from companion.race.verdict import Decides, EarlierRace, Finding, Terms, Verdict

FOR_EVER_US = 2**80


def _races_on(terms: Terms) -> OpenRaces | FirstRaces | CalledRace:
    if terms.cue_us is not None and terms.input is not None:
        return CalledRace(terms, terms.cue_us, terms.input)
    return FirstRaces(terms) if terms.decides is Decides.FIRST else OpenRaces(terms)


class Judge:
    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._field = frozenset(terms.field)
        self._debouncer = GlitchFilter(wary=terms.wary)
        self._held: set[tuple[int, Input]] = set()  # where either of a seat's buttons counts
        self._races = _races_on(terms)
        self._early: list[Event] = []  # events at or after `through_us`, kept for a later feed
        self._is_down = False
        self._supposed: tuple[Debounced, OpenRaces] | None = None  # as if that press were firm
        self.through_us = -FOR_EVER_US

    @property
    def verdict(self) -> Verdict | None:
        """The verdict of the current race, as soon as it is known."""
        return self._races.verdict

    def forecast(self) -> Verdict | None:
        """The loser that there will be in a few milliseconds, if the latest press proves firm.

        The screen can be painted meanwhile, so that the proof costs no time.
        """
        if not (deciding := self._deciding()) or not isinstance(self._races, OpenRaces):
            return None
        press, quiet_us = deciding
        if not self._supposed or self._supposed[0] != press:
            self._supposed = press, self._races.supposing(press)  # early, with time to spare
        races = self._supposed[1]
        if quiet_us < self._forecast_us(press) or races.advance(quiet_us):
            return None
        verdict = races.verdict
        return verdict if verdict and verdict.outcome is Finding.LOSER else None

    @property
    def due_us(self) -> int | None:
        """The `through_us` that is next worth feeding if nothing happens; None when idle."""
        dues = [event.t_us + 1 for event in self._early]
        # A press that is being counted holds back everything after it.
        due_us = self._debouncer.due_us or self._races.due_us
        if (deciding := self._deciding()) and self._forecast_us(deciding[0]) > self.through_us:
            dues.append(self._forecast_us(deciding[0]))
        return min(dues if due_us is None else [*dues, due_us], default=None)

    @property
    def needs_from_us(self) -> int | None:
        return self._races.needs_from_us

    @property
    def recalls_from_us(self) -> int | None:
        return self._races.recalls_from_us

    @property
    def settled_us(self) -> int | None:
        return self._races.settled_us

    @property
    def earlier(self) -> tuple[EarlierRace, ...]:
        return self._races.earlier if isinstance(self._races, OpenRaces) else ()

    def feed(self, events: Iterable[Event], through_us: int) -> list[Verdict]:
        """Take events in any order, with the promise that none before `through_us` will follow.

        Returns the verdicts of the races that are now over, rest included.
        """
        self.through_us = max(self.through_us, through_us)
        waiting = sorted([*self._early, *events], key=STAMP)
        self._early = [event for event in waiting if event.t_us >= self.through_us]
        final = []
        vouched = waiting[: len(waiting) - len(self._early)]
        edges = [event for event in vouched if isinstance(event, Edge)]
        if len(edges) == len(vouched) and not self._is_down:
            self._debouncer.hear(edges)
        else:
            for t_us, together in groupby(vouched, key=STAMP):
                final += self._take(t_us, list(together))
        return final + self._advance(self.through_us)

    def finish(self) -> list[Verdict]:
        """Return the remaining verdicts, as if time ran on for ever with no more events."""
        final = self.feed((), FOR_EVER_US)
        return [*final, self.verdict] if self.verdict else final

    def _deciding(self) -> tuple[Debounced, int] | None:
        if not (isinstance(self._races, OpenRaces) and (unproved := self._debouncer.unproved)):
            return None
        press = self._as_raced(unproved[0])
        can_decide = press.seat in self._field and self._races.could_decide(press)
        return (press, unproved[1]) if can_decide else None

    def _forecast_us(self, press: Debounced) -> int:
        return press.t_us + max(self._terms.tie_us, TOGETHER_US) + 1

    def _as_raced(self, step: Debounced) -> Debounced:
        terms = self._terms
        return step._replace(input=terms.input or Input.SOAP) if terms.any_input else step

    def _take(self, t_us: int, events: list[Event]) -> list[Verdict]:
        edges = [event for event in events if isinstance(event, Edge)]
        faults = [event for event in events if isinstance(event, Fault)]
        readings = [event for event in events if isinstance(event, Reading)]
        faults.sort(key=lambda fault: (fault.fault is None, fault.fault))
        revived = bool(edges) and self._is_down
        self._supposed = None
        # Whether a fault voids a race turns on what was known just before it.
        final = self._advance(t_us) if faults or revived else []
        if revived:
            self._is_down = False
            self._races.revive(t_us)
        for fault in faults:
            self._is_down = fault.fault is not None
            self._races.note(fault)
        if any(isinstance(event, MovedOn) and event.moved_on for event in events):
            self._races.move_on(t_us)
        self._debouncer.hear(edges)  # every seat's, for a glitch shows on idle lines too
        for reading in sorted(readings, key=attrgetter("reads_down")):
            self._debouncer.read(reading)
        return final

    def _advance(self, through_us: int) -> list[Verdict]:
        steps, whole_us = self._debouncer.advance(through_us)
        if self._terms.any_input:
            steps = [self._as_raced(step) for step in steps if not self._stays_held(step)]
        from_us, final = self._terms.from_us, []
        for t_us, together in groupby((s for s in steps if s.seat in self._field), key=STAMP):
            final += self._races.advance(t_us)
            too_soon = from_us is not None and t_us < from_us
            for step in together:
                (self._races.ignore if too_soon else self._races.take)(step)
        return final + self._races.advance(whole_us)

    def _stays_held(self, step: Debounced) -> bool:
        """Whether this is a release that leaves its seat's other button down."""
        if step.move in (Move.PRESS, Move.HOLD):
            self._held.add((step.seat, step.input))
        elif step.move is Move.REARM:
            self._held.discard((step.seat, step.input))
            return self._terms.wary and any(seat == step.seat for seat, _input in self._held)
        return False
