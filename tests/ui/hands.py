"""What a player sees and does, whether the clock is fake or real."""

from companion.buttons.kinds import Kind
from companion.buttons.source import CENTRE, Button
from companion.race.edges import Input
from hardware.buttons.keys import KEYS
from hardware.buttons.layout import buttons_of
from ui.kit.marks import Text
from ui.kit.page import Page


class Hands:
    """A driver supplies the app's parts, `pins`, `time`, `wait`, `tap`, `key` and `type`."""

    @property
    def screen(self):
        return self.nav.top

    @property
    def play(self):
        return self.nav.screens[1].play

    @property
    def state(self):
        return self.play.state

    @property
    def keys(self):
        return [key.target.name for key in self.stage.keys]

    @property
    def texts(self):
        return [mark.text for mark in self.stage.page.marks if isinstance(mark, Text)]

    @property
    def pads(self):
        """The stations that have a live pad on the page."""
        return sorted(pad.station for pad in self.stage.page.pads if pad.is_live)

    def shows(self, words):
        return any(words in text for text in self.texts)

    def show(self, marks):
        """Put these on the stage in place of the screen's page, from now on."""
        page = Page(self.stage.page.whole.w, self.stage.page.whole.h)
        page.marks = marks
        self.host.page = lambda *_size: page
        self.stage.refresh()

    def centre_of(self, name):
        assert name in self.keys, f"no key {name!r} among {self.keys}; the page says {self.texts}"
        return tuple(self.stage.keys[self.keys.index(name)].center)

    def until_live(self, name):
        """Seconds until that key takes a tap. People look before they touch."""
        self.centre_of(name)
        target = self.stage.keys[self.keys.index(name)].target
        return self.host.taps.wait_for(target, target.box.middle, self.time)

    def rename(self, names):
        """On the seating screen."""
        for seat, name in enumerate(names):
            self.tap(f"rename-{seat}", "clear")
            self.type(name)
            self.tap("done")

    def spell(self, letters):
        """Tap Latin letters, in any language."""
        if self.screen.kana:
            self.tap("script")
        self.tap(*(f"letter-{letter}" for letter in letters))

    def edge(self, station, input, down):
        """Drive a pin, or its key, now. A station of None is the centre button."""
        button = CENTRE if station is None else Button(station, Input(input))
        if self.table.buttons.source.kind is Kind.KEYS:
            self.key(KEYS[button], down)
            return
        if self.table.buttons.on_screen:
            self.touch_pad(station, down)
            return
        pin = self.pins.pin(buttons_of(self.table.settings.gpio)[button])
        pin.drive_low() if down else pin.drive_high()

    def press(self, station=None, input="soap"):
        self.race({station: 0}, input, then=0.05)

    def race(self, after_ms, input="soap", hold_ms=60, then=0.1):
        """Each station presses that many milliseconds from now; then `then` seconds pass."""
        began = self.time
        edges = [(ms, station, True) for station, ms in after_ms.items()]
        edges += [(ms + hold_ms, station, False) for station, ms in after_ms.items()]
        for ms, station, down in sorted(edges, key=lambda edge: edge[0]):
            self.wait(began + ms / 1000 - self.time)
            self.edge(station, input, down)
        self.wait(then)
