"""Schedules work on the table's one thread. Times are seconds on the monotonic clock."""

import heapq
import time
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from threading import Event, Thread
from typing import TypeVar

T = TypeVar("T")
Job = Callable[[], object]


class Timer:
    def __init__(self, job: Job | None = None) -> None:
        self.job = job

    def cancel(self) -> None:
        self.job = None


class Scheduler:
    """Holds jobs but runs none: the main loop calls those that `due` and `frame_shown` give."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self.now = now
        self.woken = Event()
        self._waiting: list[tuple[float, int, Timer]] = []
        self._order = count()
        self._posted: deque[Job] = deque()
        self._after_frame: list[Job] = []

    def later(self, seconds: float, job: Job) -> Timer:
        timer = Timer(job)
        heapq.heappush(self._waiting, (self.now() + seconds, next(self._order), timer))
        return timer

    def post(self, job: Job) -> None:
        """Hand a job over from any thread."""
        self._posted.append(job)
        self.wake()

    def wake(self) -> None:
        """End the loop's sleep, from any thread."""
        self.woken.set()

    def after_frame(self, job: Job) -> None:
        """Run a job after the next frame, so that it does not delay what the table sees."""
        self._after_frame.append(job)

    def in_background(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """Do slow work on another thread. Its result, or its error, comes back on this one."""

        def fail(error: Exception) -> None:
            raise error

        def run() -> None:
            try:
                self.post(partial(then, work()))
            except Exception as error:
                self.post(partial(fail, error))

        Thread(target=run, name="background", daemon=True).start()

    def quiet_for(self, longest: float) -> float:
        """How long the loop may sleep."""
        if self._posted or self._after_frame:
            return 0
        return min(longest, max(0, self._waiting[0][0] - self.now())) if self._waiting else longest

    def has_a_job_before(self, when: float) -> bool:
        """Whether a timer is due by then, unless other jobs are waiting for the frame."""
        return bool(self._waiting) and self._waiting[0][0] < when and not self._after_frame

    def due(self) -> Iterator[Job]:
        """The jobs due as of now; those that they add wait for the next call."""
        for _job in range(len(self._posted)):
            yield self._posted.popleft()
        now, ripe = self.now(), []
        while self._waiting and self._waiting[0][0] <= now:
            ripe.append(heapq.heappop(self._waiting)[2])
        for timer in ripe:
            if timer.job:
                yield timer.job

    def frame_shown(self) -> list[Job]:
        """The jobs that were waiting for this frame."""
        jobs, self._after_frame = self._after_frame, []
        return jobs
