"""Makes the game's remark on a lost race, a moment after the verdict."""

from collections.abc import Hashable
from functools import partial

from companion.game import CardRaces, Loss, RaceRemark
from companion.table.races.track import Track
from companion.table.ruling import Ruling
from companion.table.scheduler import Timer

# By then the verdict has been seen and its own sound is over.
PAUSE_SECONDS = 0.6


class Commentary:
    def __init__(self, track: Track, races: CardRaces) -> None:
        self._track, self._races = track, races
        self._about: Hashable = None
        self._timer = Timer()
        self._made: tuple[int, RaceRemark] | None = None  # with its ruling's id
        self._is_shown = False

    def on(self, ruling: Ruling) -> RaceRemark | None:
        is_current = self._is_shown and self._made and self._made[0] == ruling.id
        return self._made[1] if self._made and is_current else None

    def follow(self, ruling: Ruling | None) -> None:
        """Note the newest ruling. A remark is withdrawn as soon as its facts change."""
        loss = ruling.known_loss if ruling and not ruling.needs_card else None
        # Until a race is over, the loser's press may still come and change the story.
        is_told = ruling and loss and (ruling.verdict.booked or ruling.by_table or loss.wrong)
        about = (ruling.id, loss, self._track.match.revision) if ruling and is_told else None
        if about != self._about:
            self._timer.cancel()
            self._about, self._is_shown = about, False
            if ruling and loss and about and self._races.remark:
                speak = partial(self._speak, ruling, loss)
                self._timer = self._track.scheduler.later(PAUSE_SECONDS, speak)

    def _speak(self, ruling: Ruling, loss: Loss) -> None:
        match, before = self._track.match, self._made
        assert self._races.remark
        remark = self._races.remark(match.state, None if ruling.booked else loss, match.id)
        self._made, self._is_shown = (ruling.id, remark), True
        if self._made != before:
            match.announce(remark.announcement(match.names))
