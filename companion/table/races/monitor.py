"""Feeds the table's button reports to the judge, and checks the pins of silent seats."""

from collections.abc import Sequence
from itertools import product

from companion.race.edges import Edge, Event, Input, MovedOn, Reading
from companion.race.live import LiveJudge
from companion.race.trace import Origin, Trace
from companion.race.verdict import MS, Decides, Terms, Verdict
from companion.table.races.seat_buttons import Line, SeatButtons
from companion.table.races.track import Track
from companion.table.ruling import same_finding
from companion.table.scheduler import Timer

EDGE_ARRIVES_US = 300 * MS  # a pin that is down has this long to deliver its edge
READ_WITHIN_US = MS  # that edge's stamp follows the read by at most this, and the source's error


class RaceMonitor:
    """Runs a judge, and wakes the table whenever time alone can bring a verdict."""

    def __init__(
        self,
        track: Track,
        buttons: SeatButtons,
        held: frozenset[Line],  # the buttons that were down as it began to listen
        terms: Terms,
        origin: Origin,
    ) -> None:
        self._track, self._buttons = track, buttons
        self._referee = LiveJudge(terms, origin)
        self._held: frozenset[Line] | None = held
        self._moves: list[MovedOn] = []
        self._read: set[Line] = set()  # the pins already read in the current race
        self._read_for: Verdict | None = None
        self._lost: set[Line] = set()  # found down with no edge, so perhaps to come up with none
        self._has_forecast = False
        self._awaited: dict[Line, int] = {}  # pins read as down with no edge yet, and when
        self._timer = Timer()

    @property
    def verdict(self) -> Verdict | None:
        return None if self._awaited else self._referee.verdict

    @property
    def terms(self) -> Terms:
        return self._referee.terms

    def forecast(self) -> Verdict | None:
        """The judge's forecast, unless a silent seat's pin is down when it is first made."""
        verdict = None if self._awaited else self._referee.forecast()
        if (
            verdict
            and not self._has_forecast
            and any(map(self._buttons.read, self._silent(verdict)))
        ):
            verdict = None
        self._has_forecast = verdict is not None
        return verdict

    def trace(self) -> Trace:
        return self._referee.trace()

    def feed(self, events: Sequence[Event], through_us: int) -> list[Verdict]:
        """Feed the judge, and return the final verdicts. `trace()` then still covers them."""
        held, moves, self._moves = self._held_at_first(events, through_us), self._moves, []
        slack_us = READ_WITHIN_US + self._buttons.source.uncertainty_us
        for edge in (event for event in events if isinstance(event, Edge)):
            line = edge.seat, edge.input
            self._lost.discard(line)
            read_us = self._awaited.pop(line, None)
            if read_us is not None and edge.t_us > read_us + slack_us:
                held.append(Reading(read_us, *line, True))  # not the edge that was awaited
        final = self._referee.feed([*held, *moves, *events, *self._unheard(through_us)], through_us)
        if final and not self._referee.verdict:
            self._read.clear()
            self._awaited.clear()
        self._read_pins(through_us)
        self._set_alarm()
        return final

    def move_on(self) -> None:
        """Tell the judge that the table has settled this race, so a press may start another."""
        self._moves.append(MovedOn(self._track.buttons.now_us()))
        self._track.buttons.wake()

    def stop(self) -> None:
        self._timer.cancel()

    def _held_at_first(self, events: Sequence[Event], through_us: int) -> list[Reading]:
        """On the first feed, a reading for each line that was down before these events.

        The pins were read at some time among the events, so a line's first edge overrides its pin.
        """
        held, self._held = self._held, None
        if held is None:
            return []
        was_down = dict.fromkeys(held, True)
        was_down |= {(e.seat, e.input): not e.down for e in events[::-1] if isinstance(e, Edge)}
        before_us = min([through_us, *(event.t_us for event in events)]) - 1
        return [Reading(before_us, *line, True) for line, down in sorted(was_down.items()) if down]

    def _read_pins(self, through_us: int) -> None:
        """Read the silent seats' pins, so that nobody wins or loses because an edge was lost."""
        if not (verdict := self._referee.verdict):
            return
        silent = self._silent(verdict)
        is_new = not (self._read_for and same_finding(self._read_for, verdict))
        if is_new and verdict.decides is Decides.LAST:  # a pin that is down later was not first
            self._read, self._read_for = set(), verdict
        self._read |= silent & self._buttons.down
        for line in sorted(silent - self._read - self._buttons.down):
            self._read.add(line)
            if level := self._buttons.read(line):
                self._awaited[line] = self._track.buttons.now_us()
            elif level is not None:
                self._referee.note(Reading(through_us, *line, False))

    def _silent(self, verdict: Verdict) -> set[Line]:
        """The lines on which an unheard press would change the verdict."""
        is_first = verdict.decides is Decides.FIRST
        seats = [seat for seat in verdict.missing if is_first or seat in verdict.seats]
        inputs = tuple(Input) if is_first or self.terms.any_input else (verdict.input,)
        return set(product(seats, inputs))

    def _unheard(self, through_us: int) -> list[Reading]:
        """Readings of the pins that have moved with no edge."""
        freed = [line for line in sorted(self._lost) if self._buttons.read(line) is False]
        lost = [
            line for line, t_us in self._awaited.items() if through_us >= t_us + EDGE_ARRIVES_US
        ]
        downs = [Reading(self._awaited.pop(line), *line, True) for line in lost]
        self._lost = self._lost.difference(freed).union(lost)
        return downs + [Reading(through_us, *line, False) for line in freed]

    def _set_alarm(self) -> None:
        self.stop()
        overdue = (t_us + EDGE_ARRIVES_US for t_us in self._awaited.values())
        dues = [due for due in (self._referee.due_us, *overdue) if due is not None]
        self._timer = self._track.buttons.poll_at(min(dues, default=None))
