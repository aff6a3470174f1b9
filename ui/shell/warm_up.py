"""Loads what the first taps will need, while the home screen waits for them."""

import gc
import logging
from collections.abc import Callable
from threading import Thread

from companion.game import Tone
from hardware.feedback.sounds import wav_of
from ui.app import App
from ui.games.catalogue import games_on_offer

log = logging.getLogger(__name__)


def warm_up(app: App, then: Callable[[], object] = lambda: None) -> None:
    tiles = games_on_offer(app.settings.current)

    def load() -> None:
        try:
            import companion.table.races.race_control  # noqa: F401
            import ui.race.check
            import ui.shell.seating  # noqa: F401

            for tile in tiles:
                tile.load()
                tile.game.load()
            # Exempt what is loaded so far from garbage collection. It is never freed, and scanning
            # it would stall a tap.
            gc.freeze()
            app.table.scheduler.post(then)
            for sound in Tone:
                wav_of(sound, app.devices.sounds_dir)
            _read_the_sheets()
        except OSError as error:
            log.warning("Warming up failed: %s", error)

    Thread(target=load, name="warm-up", daemon=True).start()


def _read_the_sheets() -> None:
    """Read the shipped sheets' titles, and the tables by which a search spells them."""
    from companion.sheets import shipped
    from companion.title_search import keys_of

    shipped.find()
    keys_of(name for each in shipped.listings() for name in each.names)
