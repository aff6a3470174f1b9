"""What the table shows of the buttons between races: ready, hands off, or a seat locked out."""

from collections import deque
from collections.abc import Collection

from companion.race.debounce import Debounced, Move
from companion.race.edges import Input
from companion.race.stillness import LOOKS_BACK_US, STILL_US, Stillness
from companion.race.verdict import SECOND, Press
from companion.table.races.track import Track
from companion.table.scheduler import Timer


class Readiness:
    """Follows the presses that come before a race can open, and redraws when a wait ends.

    It only shows what the referee will find from the same presses and the same `from_us`.
    """

    def __init__(self, track: Track) -> None:
        self._buttons, self._scheduler, races = track.buttons, track.scheduler, track.races
        self._waits = races.waits_for_still
        self._span_us = STILL_US if self._waits else races.lockout_us  # how long a press matters
        self._recent: deque[Debounced] = deque()
        self._held: set[tuple[int, Input]] = set()
        self._wait: Stillness | None = None  # None while nobody may race
        self._settled_us: int | None = None
        self._timer = Timer()

    @property
    def is_ready(self) -> bool:
        return self._wait is not None and self._buttons.now_us() >= self._wait.ready_us

    @property
    def restless(self) -> tuple[int, ...]:
        """The seats whose presses hold the next race back."""
        return self._too_soon() if self._waits else ()

    @property
    def locked(self) -> tuple[int, ...]:
        """The seats that pressed before the host armed the buttons, and cannot race yet."""
        return () if self._waits else self._too_soon()

    @property
    def seconds_to_wait(self) -> float:
        """How long until a race can open, if hands keep still and no verdict holds the table."""
        wait, now_us = self._wait, self._buttons.now_us()
        if wait is None:
            wait = Stillness(now_us, self._settled_us)
            for step in self._recent:
                _tell(wait, step)
        return max(wait.ready_us - now_us, 0) / SECOND

    @property
    def uncounted(self) -> tuple[int, ...]:
        """The seats that have lately pressed too late for one race, and too soon for the next."""
        after_us = max(self._settled_us or 0, self._buttons.now_us() - LOOKS_BACK_US)
        presses = (s for s in self._recent if s.move is Move.PRESS and s.t_us > after_us)
        return () if self.is_ready else tuple(dict.fromkeys(press.seat for press in presses))

    def listen_from(self, from_us: int, settled_us: int | None, racers: Collection[int]) -> None:
        """Note when the referee begins to listen to these seats. With none, it has stopped."""
        self._wait = Stillness(from_us, settled_us if self._waits else None) if racers else None
        self._settled_us = settled_us
        earlier, self._recent = self._recent, deque()
        for step in earlier:
            if step.seat in racers or not racers:
                self._take(step)
        self._set_timer()

    def hear(self, step: Debounced) -> None:
        """Take a press, or the re-arming of a button."""
        (self._held.add if step.move is Move.PRESS else self._held.discard)((step.seat, step.input))
        stays_held = step.move is Move.REARM and any(seat == step.seat for seat, _ in self._held)
        if self._span_us and not stays_held:
            self._take(step)
            self._set_timer()

    def forget(self) -> None:
        """Drop the presses so far, whose stamps belong to another source's clock."""
        self._recent.clear()
        self._held.clear()

    def close(self) -> None:
        self._timer.cancel()

    def _take(self, step: Debounced) -> None:
        self._recent.append(step)
        while self._recent[0].t_us < step.t_us - max(self._span_us, LOOKS_BACK_US):
            self._recent.popleft()
        if self._wait and self._waits:
            _tell(self._wait, step)

    def _early(self) -> list[Debounced]:
        """The presses that came before a race could open, and still matter."""
        from_us, wait = self._buttons.now_us() - self._span_us, self._wait
        recent = (s for s in self._recent if s.move is Move.PRESS and s.t_us >= from_us)
        return [press for press in recent if wait is None or press.t_us < wait.ready_us]

    def _too_soon(self) -> tuple[int, ...]:
        return tuple(sorted({press.seat for press in self._early()}))

    def _set_timer(self) -> None:
        self._timer.cancel()
        ends = [press.t_us + self._span_us + 1 for press in self._early()]
        ends += [self._wait.ready_us] if self._wait else []
        now_us = self._buttons.now_us()
        if coming := [end_us for end_us in ends if end_us > now_us]:
            self._timer = self._scheduler.later((min(coming) - now_us) / SECOND, self._set_timer)


def _tell(wait: Stillness, step: Debounced) -> None:
    if step.move is Move.PRESS:
        wait.hear(Press(step.t_us, step.seat))
    else:
        wait.rearm(step.seat, step.t_us)
