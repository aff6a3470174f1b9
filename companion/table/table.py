"""`Table`: it begins, resumes and leaves games, and sends events to its listeners."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from companion.buttons.source import Report
from companion.rules import Header
from companion.session import Session
from companion.settings.model import Settings
from companion.store import Store
from companion.table.buttons import Buttons, Devices
from companion.table.events import Left, Listener, Listeners, Started
from companion.table.match import AnyMatch, Match
from companion.table.scheduler import Scheduler
from companion.table.timers import Timers
from companion.table.visit.visit import Visit

if TYPE_CHECKING:
    from companion.table.races.race_control import RaceControl


class Table:
    def __init__(
        self,
        store: Store,
        settings: Callable[[], Settings],
        devices: Devices,
        scheduler: Scheduler,
        *,
        kiosk: bool = False,
    ) -> None:
        self.store, self.scheduler, self.kiosk = store, scheduler, kiosk
        self.buttons = Buttons(devices, scheduler)
        self.buttons.report_to(self._hear)
        self.buttons.presses_to(self._hear_presses)
        self._settings, self._devices = settings, devices
        self._listeners = Listeners()
        self.visit = Visit(store, self._listeners, guests=kiosk)
        self.timers = Timers(lambda: self.store, scheduler, self._listeners, lambda: self.match)
        self.buttons.presses_to(self.timers.hear_presses)
        self._playing: tuple[AnyMatch, RaceControl] | None = None

    @property
    def settings(self) -> Settings:
        return self._settings()

    @property
    def match(self) -> AnyMatch | None:
        return self._playing[0] if self._playing else None

    @property
    def races(self) -> "RaceControl | None":
        return self._playing[1] if self._playing else None

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """Add a listener, and return a function that removes it."""
        return self._listeners.add(listener)

    def begin(self, header: Header, *, date_certain: bool = True) -> AnyMatch:
        return self._play(self.store.begin(header, date_certain), resumed=False)

    def resume(self, game_id: str) -> AnyMatch:
        """Put a saved game on the table.

        Raises `TablesideError` if the saved game cannot be read.
        """
        return self._play(self.store.resume(game_id), resumed=True)

    def reopen(self, game_id: str) -> AnyMatch:
        """Put a finished game on the table again, to be corrected. Any game in play is put aside.

        Raises `TablesideError`, and changes nothing, if the game cannot be read.
        """
        session = self.store.reopen(game_id)
        self.visit.note_correction(game_id)
        return self._play(session, resumed=True)

    def leave(self) -> None:
        if self._playing:
            (match, races), self._playing = self._playing, None
            races.close()
            self._listeners.tell(Left(match.id))

    def reopen_store(self) -> None:
        """Leave the game and open the store again, after its file was restored from a backup."""
        self.leave()
        self.store.close()
        self.store = Store(self.store.data_dir)
        self.visit.read_from(self.store)

    def close(self) -> None:
        """Close the devices and the store. Nothing waits until now to be saved."""
        self._devices.close()
        self.store.close()

    def _play(self, session: Session[Any, Any, Any], *, resumed: bool) -> AnyMatch:
        # Loaded only now, so that the table starts sooner.
        from companion.table.races.race_control import RaceControl
        from companion.table.races.track import Track

        self.leave()
        match = Match(session, self.store, self._listeners, self.visit)
        track = Track(
            match,
            self.buttons,
            self._devices,
            self._settings,
            self.scheduler,
            self.store,
            self._listeners,
        )
        races = RaceControl(track)
        self._playing = match, races
        self.visit.note_game(session.header)
        self._listeners.tell(Started(match.id, match.game.name, resumed))
        races.rulings.review()
        return match

    def _hear(self, report: Report) -> None:
        if self.races:
            self.races.hear(report)

    def _hear_presses(self, presses: Report) -> None:
        if self.races:
            self.races.hear_presses(presses)
