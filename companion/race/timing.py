"""A card race's presses, small enough to keep in the step that books it."""

from typing import Annotated

from msgspec import Meta, Struct

from companion.race.verdict import Decides, Verdict
from companion.seating import MOST_STATIONS

Micros = Annotated[int, Meta(ge=0, le=10**9)]


class Timing(Struct, frozen=True):
    """A card race has no cue, so each time is counted from the first press."""

    # Each seat that pressed, and its time, fastest first.
    presses: Annotated[tuple[tuple[int, Micros], ...], Meta(min_length=1, max_length=MOST_STATIONS)]
    tie_us: Micros  # presses this close cannot be told apart

    @classmethod
    def of(cls, verdict: Verdict) -> "Timing | None":
        """The timing of a card race for the last press, unless some press in it is in doubt."""
        is_card_race = verdict.decides is Decides.LAST and not verdict.called
        if not (is_card_race and verdict.presses) or verdict.unsure or verdict.late:
            return None
        first_us = verdict.presses[0].t_us
        return cls(tuple((p.seat, p.t_us - first_us) for p in verdict.presses), verdict.tie_us)

    @property
    def first(self) -> int | None:
        """The seat that clearly pressed before another did."""
        is_clear = self.presses[1:] and self.presses[1][1] > self.tie_us
        return self.presses[0][0] if is_clear else None
