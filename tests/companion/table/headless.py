"""A table with no screen, on gpiozero's mock pins and a fake clock."""

from pathlib import Path

from companion.buttons.source import Button
from companion.race.edges import Input
from companion.rules import Mode
from companion.rulesets.masks.actions import MasksHeader
from companion.settings.model import ButtonSettings, Settings, SoundSettings
from companion.store import Store
from companion.table.scheduler import Scheduler
from companion.table.table import Table
from hardware.announcer import Announcer
from hardware.buttons.layout import buttons_of
from hardware.devices import Devices
from tests.hardware.buttons.gpio.clocked import ClockedPins

SETTINGS = Settings(buttons=ButtonSettings(source="gpio"), sound=SoundSettings(voice=False))
LIGHT = MasksHeader(game="masks", seats=("Ana", "Ben", "Cy"), stations=(0, 1, 2))
FULL = MasksHeader(
    game="masks",
    mode=Mode.FULL,
    seats=LIGHT.seats,
    stations=LIGHT.stations,
    characters=30,
    items=40,
)
CY_LAST = {0: 0, 1: 40, 2: 81}
WHOLE_RACE = 4.1


class Headless:
    def __init__(self, data_dir, *, kiosk=False):
        self.data_dir, self.kiosk = Path(data_dir), kiosk
        self.time = 1000.0
        self._open()

    def _open(self):
        self.events, self.sounds = [], []
        self.pins = ClockedPins(lambda: self.time)
        self.devices = Devices(
            lambda: SETTINGS,
            lambda wav, _volume: self.sounds.append(wav.name.rpartition("-")[0]),
            self.data_dir / "sounds",
            self.pins,
        )
        store, scheduler = Store(self.data_dir), Scheduler(lambda: self.time)
        self.table = Table(store, lambda: SETTINGS, self.devices, scheduler, kiosk=self.kiosk)
        self.table.subscribe(self.events.append)
        self.table.subscribe(Announcer(self.table, self.devices, lambda: "en").hear)

    @property
    def match(self):
        return self.table.match

    @property
    def rulings(self):
        return self.table.races.rulings

    def resume(self):
        return self.table.resume(self.table.store.current().id)

    def restart(self):
        """As after a power cut: whatever was waiting to be done is lost."""
        self.table.close()
        self._open()
        return self.resume()

    def wait(self, seconds):
        end, scheduler = self.time + seconds, self.table.scheduler
        while True:
            while [job() for job in scheduler.due()] or [job() for job in scheduler.frame_shown()]:
                pass
            if self.time >= end:
                return
            self.time = min(end, self.time + max(scheduler.quiet_for(end - self.time), 0.0005))

    def race(self, after_ms, input="soap", then=WHOLE_RACE, hold_ms=60):
        began, lines = self.time, buttons_of(SETTINGS.gpio)
        edges = [(ms, station, True) for station, ms in after_ms.items()]
        edges += [(ms + hold_ms, station, False) for station, ms in after_ms.items()]
        for ms, station, down in sorted(edges):
            self.wait(began + ms / 1000 - self.time)
            pin = self.pins.pin(lines[Button(station, Input(input))])
            pin.drive_low() if down else pin.drive_high()
        self.wait(then)
