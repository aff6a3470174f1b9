"""The wait between races for the first press, so that late presses and drumming win nothing."""

from companion.race.bursts import SECOND_HIT_US, Burst
from companion.race.debounce import REARM_US
from companion.race.first_heat import WINDOW_US
from companion.race.glitches import PROVES_US
from companion.race.verdict import SECOND, Press

LATE_US = 3 * SECOND  # a press this soon after a race's first still belongs to that race
WAIT_US = LATE_US + PROVES_US  # noise may have stamped that first press before its hand came
STILL_US = SECOND  # no race opens until nobody has pressed for this long
LOOKS_BACK_US = WAIT_US + WINDOW_US + STILL_US  # an older press has no bearing on the wait


class Stillness:
    """When the next race can open: at `ready_us`, which every press before then may put off.

    The order of the race before, if there was one, closed at `settled_us`.
    """

    def __init__(self, from_us: int, settled_us: int | None) -> None:
        self.ready_us, self._settled_us = from_us, settled_us
        self._latest: dict[int, Burst] = {}  # each seat's latest press
        self._fresh: Press | None = None  # the latest that was neither in that order nor drumming
        self._was_unready = False  # that race began just as a hand let go, so may have been none
        if settled_us is not None:
            self._wait_for(settled_us - WINDOW_US + WAIT_US)

    def hear(self, press: Press) -> None:
        """Take a press. Presses must come in order."""
        if press.t_us < self.ready_us:
            # Hands that raced before the table was ready may have stragglers of their own.
            self._wait_for(press.t_us + (WAIT_US if self._may_be_a_race(press) else STILL_US))

    def rearm(self, seat: int, t_us: int) -> None:
        """Note that a seat has let go, which tells a pause from the beat of drumming."""
        up_us = t_us - REARM_US
        if latest := self._latest.get(seat):
            latest.up_us = up_us
        if self._settled_us is not None:
            self._was_unready |= 0 <= self._settled_us - WINDOW_US - up_us <= SECOND_HIT_US

    def _may_be_a_race(self, press: Press) -> bool:
        before = self._latest.get(press.seat)
        self._latest[press.seat] = Burst(press.seat, [press.t_us])
        if before and before.goes_on_at(press.t_us):
            return False
        if self._settled_us is None or self._was_unready:
            return True
        if press.t_us <= self._settled_us:
            return False
        rival, self._fresh = self._fresh, press
        is_alone = not rival or rival.seat == press.seat or press.t_us - rival.t_us > WINDOW_US
        return not is_alone or press.t_us > self._settled_us - WINDOW_US + LATE_US

    def _wait_for(self, until_us: int) -> None:
        self.ready_us = max(self.ready_us, until_us + 1)
