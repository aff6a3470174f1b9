"""Polls whichever source of presses is in use, and passes on its edges and debounced presses."""

from collections.abc import Callable, Collection
from typing import Protocol

from companion.buttons.source import Button, ButtonEdge, Report, Source
from companion.buttons.window_source import PadSource
from companion.race.edges import Input
from companion.race.presses import PressDetector
from companion.race.verdict import SECOND
from companion.table.scheduler import Scheduler, Timer
from companion.words import _

SOONEST, LATEST_RETRY = 0.001, 0.1

Hearer = Callable[[Report], object]


class Devices(Protocol):
    """What the table calls on the hardware. The hardware does all else by listening to events."""

    @property
    def source(self) -> Source: ...

    def start(self, wake: Callable[[], None]) -> None:
        """As `Source.start`, for this source and any that replaces it."""

    def can_light(self, stations: Collection[int]) -> bool: ...

    def cue(self, stations: Collection[int]) -> int:
        """Light these stations. Returns the monotonic nanosecond at which they lit."""

    def lights_off(self) -> None: ...

    def close(self) -> None: ...


class Buttons:
    def __init__(self, devices: Devices, scheduler: Scheduler) -> None:
        self._devices, self._scheduler = devices, scheduler
        self._hearers: list[Hearer] = []
        self._press_hearers: list[Hearer] = []
        self._debounced: Source | None = None
        self._detector: PressDetector[tuple[Button, int]] = PressDetector()
        self._through_us = self._polled_us = 0
        self._timer = Timer()
        self._poll_posted = False
        self._uses_pads = False
        self.pads = PadSource(lambda: round(scheduler.now() * 1e9))
        self.pads.start(self.wake)
        devices.start(self.wake)

    @property
    def source(self) -> Source:
        return self.pads if self.on_screen else self._devices.source

    @property
    def on_screen(self) -> bool:
        """Whether presses come from the pads: by the settings, or for a while."""
        return self._uses_pads or self._devices.source.kind.traits.is_on_screen

    def use_pads(self, wanted: bool) -> None:
        """Put the pads in the place of the table's own buttons, or give those back."""
        if wanted != self._uses_pads:
            self._uses_pads = wanted
            self.wake()

    @property
    def status(self) -> str:
        """Which source is live, or why none is."""
        name, fault = _(self.source.kind.traits.label), self.source.fault
        return _("{source}: {fault}").format(source=name, fault=fault) if fault else name

    def inputs_at(self, *stations: int) -> tuple[Input, ...]:
        """The inputs that every one of these stations has."""
        fitted = self.source.fitted
        return tuple(input for input in Input if all(Button(s, input) in fitted for s in stations))

    def report_to(self, hearer: Hearer) -> None:
        """Give `hearer` every poll's raw edges and faults: for judges and switch tests."""
        self._hearers.append(hearer)

    def presses_to(self, hearer: Hearer) -> None:
        """Give `hearer` only debounced presses and releases: for every other use of a button."""
        self._press_hearers.append(hearer)

    def now_us(self) -> int:
        """The time now, on the source's clock."""
        self._follow_source()
        now = self.source.place(round(self._scheduler.now() * 1e9))
        return max(now.t_us, self._through_us) if now else self._through_us

    def poll_at(self, due_us: int | None) -> Timer:
        """Poll once the source's clock has come that far."""
        if due_us is None:
            return Timer()
        wait = (due_us - self.now_us()) / SECOND
        if due_us <= self._polled_us:  # the source is behind, so it is asked less and less often
            wait = min(max(-wait, SOONEST), LATEST_RETRY)
        return self._scheduler.later(wait, self._hurry)

    def wake(self) -> None:
        """Ask for a poll, from any thread."""
        if not self._poll_posted:
            self._poll_posted = True
            self._scheduler.post(self.poll)

    def poll(self) -> None:
        """Hand on what the buttons have done, and how far their clock has come."""
        self._poll_posted = False
        self._polled_us = self.now_us()
        # Drain the source that is not in use, so that its events do not pile up for later.
        (self._devices.source if self.on_screen else self.pads).poll()
        report = self.source.poll()
        self._through_us = report.through_us
        presses = self._debounce(report)
        for hear in self._hearers:
            hear(report)
        for hear in self._press_hearers if presses else ():
            hear(Report(presses, report.through_us))

    def _follow_source(self) -> None:
        """Start debouncing afresh if the source has changed, since each has its own clock."""
        if self._debounced is not self.source:
            self._debounced, self._detector = self.source, PressDetector()
            self._through_us = self._polled_us = 0

    def _debounce(self, report: Report) -> tuple[ButtonEdge, ...]:
        raw = (
            (e.t_us, (e.button, e.line), e.down) for e in report.events if isinstance(e, ButtonEdge)
        )
        clean = self._detector.feed(raw, report.through_us)
        self._timer.cancel()
        self._timer = self.poll_at(self._detector.due_us)
        return tuple(ButtonEdge(t_us, button, down, line) for t_us, (button, line), down in clean)

    def _hurry(self) -> None:
        self.source.hurry()
        self.poll()
