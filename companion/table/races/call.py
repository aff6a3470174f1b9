"""A called race: a random wait, then the cue, stamped as it really goes out."""

from collections.abc import Callable, Sequence
from random import Random

from msgspec.structs import replace

from companion.buttons.source import ButtonEdge, Report
from companion.race.cue import Cue
from companion.race.debounce import GIVE_UP_US
from companion.race.edges import Event, Fault, Input
from companion.race.verdict import MS, Verdict
from companion.table.events import Armed, Cued
from companion.table.races.monitor import RaceMonitor
from companion.table.races.recorder import TraceRecorder
from companion.table.races.seat_buttons import SeatButtons
from companion.table.races.track import Track
from companion.words import N_, Message

WAIT_SECONDS = (1.5, 4.0)
DECOYS = (0, 1, 1, 2)  # how many a round has is drawn from these
DECOY_SECONDS = 0.7
# Long enough that a hand which fell for a decoy lands before the cue.
AFTER_DECOY_SECONDS = (0.8, 2.0)
# A flipped frame waits for the display's next refresh, and then for its pixels.
SCREEN_UNCERTAINTY_US = 35 * MS

chance = Random()


def first_fault(events: Sequence[Event]) -> str | None:
    return next((e.fault for e in events if isinstance(e, Fault) and e.fault), None)


class Call:
    """One called race, armed as soon as it is made.

    It ends by calling `judged` or `failed`, unless it is cancelled first.
    """

    def __init__(
        self,
        track: Track,
        racers: Sequence[int],
        input: Input | None,  # None for a surprise
        judged: Callable[[Verdict, TraceRecorder], object],
        failed: Callable[[str], object],
        *,
        recent: Sequence[ButtonEdge],
        strict: bool = False,  # the wrong button loses
        decoys: bool = False,
    ) -> None:
        self._track, self._judged, self._failed = track, judged, failed
        self._buttons = SeatButtons(track.buttons.source, track.match.header.stations)
        self._stations = [self._buttons.stations[seat] for seat in racers]
        self._held, self._armed_us = frozenset(self._buttons.down), track.buttons.now_us()
        # A press that is still bouncing began before the wait, and is no false start.
        bouncing = tuple(edge for edge in recent if edge.t_us >= self._armed_us - GIVE_UP_US)
        self._before_cue = self._buttons.hear(Report(bouncing, self._armed_us))
        self._monitor: RaceMonitor | None = None
        self.racers, self.surprise = tuple(racers), input is None
        self.input = input or chance.choice(track.match.game.inputs)
        self.has_decoys, self._strict = decoys, strict
        self.decoy: int | None = None  # while one shows, a random number that picks its look
        self._decoys_left = chance.choice(DECOYS) if decoys else 0
        self.cue = self._best_cue()
        self.is_cued = self.is_over = False
        self._timer = track.scheduler.later(chance.uniform(*WAIT_SECONDS), self._go)
        track.listeners.tell(Armed(self.racers))

    @property
    def verdict(self) -> Verdict | None:
        """The verdict so far, or None if there is none yet."""
        return self._monitor.verdict if self._monitor else None

    def cancel(self) -> None:
        self.is_over = True
        self._timer.cancel()
        self._track.devices.lights_off()
        if self._monitor:
            self._monitor.stop()

    def hear(self, report: Report) -> None:
        events, self._before_cue = [*self._before_cue, *self._buttons.hear(report)], []
        if self._monitor is None:
            self._before_cue = events
            if fault := first_fault(events):
                self._fail(fault)  # a false start may have gone unheard
            return
        self._monitor.feed(events, report.through_us)
        if (verdict := self.verdict) and verdict.booked:
            self.cancel()
            recorder = TraceRecorder(self._track, self._monitor.trace)
            recorder.keep()
            self._judged(verdict, recorder)

    def _best_cue(self) -> Cue:
        if cue := self._buttons.source.kind.traits.cue:
            return cue
        # A light cannot say which input, nor tell a decoy from the cue.
        lit = not (self.surprise or self.has_decoys) and self._track.devices.can_light(
            self._stations
        )
        return Cue.LIGHTS if lit else Cue.SCREEN

    def _show_decoy(self) -> None:
        """Show a decoy. It has the cue's lights and tone, so only the picture gives it away."""
        self._decoys_left -= 1
        self.decoy = chance.getrandbits(16)
        self._timer = self._track.scheduler.later(DECOY_SECONDS, self._hide_decoy)
        self._track.scheduler.after_frame(self._feign)

    def _feign(self) -> None:
        if not self.is_over:
            self._track.devices.cue(self._stations)
            self._track.listeners.tell(Cued())

    def _hide_decoy(self) -> None:
        self.decoy = None
        self._track.devices.lights_off()
        self._timer = self._track.scheduler.later(chance.uniform(*AFTER_DECOY_SECONDS), self._go)

    def _go(self) -> None:
        if self._decoys_left:
            self._show_decoy()
            return
        self.is_cued = True
        if self.cue is Cue.LIGHTS:
            self._signal()
        else:
            self._track.scheduler.after_frame(self._signal)

    def _signal(self) -> None:
        if self.is_over:
            return
        before_ns = round(self._track.scheduler.now() * 1e9)
        lit_ns = self._track.devices.cue(self._stations)
        if self.cue is Cue.LIGHTS:
            self._start(lit_ns, max(lit_ns - before_ns, 0) // 1000)
        else:
            self._start(before_ns, SCREEN_UNCERTAINTY_US)
        self._track.listeners.tell(Cued())

    def _start(self, cue_ns: int, uncertainty_us: int) -> None:
        buttons = self._buttons
        moment = buttons.source.place(cue_ns)
        if moment is None:
            self._fail(buttons.source.fault or Message(N_("The hub's clock is not ready yet.")))
            return
        terms = replace(
            self._track.terms,
            seats=len(buttons.stations),
            from_us=self._armed_us,
            racers=self.racers if len(self.racers) < len(buttons.stations) else (),
            cue_us=moment.t_us,
            input=self.input,
            surprise=self.surprise,
            strict=self._strict,
        )
        origin = replace(
            buttons.origin(),
            cued_by=Cue.LIGHTS.value if self.cue is Cue.LIGHTS else Cue.SCREEN.value,
            cue_uncertainty_us=uncertainty_us + moment.uncertainty_us,
        )
        self._monitor = RaceMonitor(self._track, buttons, self._held, terms, origin)
        self._track.buttons.wake()

    def _fail(self, reason: str) -> None:
        self.cancel()
        self._failed(reason)
