"""The real screens with the emulated hub, both on the real clock."""

import re
import time

import pytest

from tests.hardware.buttons.hub.board import Board, build
from tests.hardware.buttons.hub.players import press
from tests.hardware.buttons.hub.realtime import now_us
from tests.hardware.buttons.hub.tables import Socket

pytestmark = pytest.mark.rig


@pytest.fixture
def app(tmp_path):
    from tests.ui.driver import Driver

    class HubDriver(Driver):
        board, socket = Board(build(tmp_path)), Socket(tmp_path / "hub")
        zero_us = now_us()
        time = property(lambda self: time.monotonic(), lambda self, value: None)

        def settle(self):
            request = self.socket.read(wait_s=0.001)
            for line in self.board.lines(now_us() - self.zero_us):
                self.socket.write(line)
            self.board.write(request)
            super().settle()

        def hit(self, after_ms):
            """Each of the hub's inputs is pressed that many milliseconds from now."""
            start_us = now_us() - self.zero_us
            for line, ms in after_ms.items():
                self.board.schedule(press(line, start_us + ms * 1000))
            self.wait(max(after_ms.values()) / 1000 + 0.3)

    (tmp_path / "settings.toml").write_text(f'[hub]\nport = "{tmp_path / "hub"}"\n')
    HubDriver.socket.plug()
    driver = HubDriver(tmp_path)
    driver.until(lambda: driver.table.buttons.source.fault is None)
    yield driver
    driver.close()
    driver.socket.unplug()


def test_the_mask_game_names_the_loser_and_voids_a_race_that_is_unplugged(app):
    app.tap("masks")
    app.hit({0: 0, 2: 100, 4: 200, 6: 300})
    app.tap("seat-0", "skip", "ready")
    app.hit({1: 0, 3: 40, 7: 80, 5: 83})
    [margin] = re.findall(r"slowest by ([\d.]+) ms", "\n".join(app.texts))
    assert float(margin) == pytest.approx(3, abs=0.01)  # the hub's own error
    assert list(app.state.penalties) == [0, 0, -1, 0]
    app.wait(4)
    app.hit({1: 0, 3: 40})
    app.socket.unplug()
    app.until(lambda: app.shows("The buttons stopped working"))
    app.socket.plug()
    app.until(lambda: app.table.buttons.source.fault is None)
    assert list(app.state.penalties) == [0, 0, -1, 0]


def test_a_called_race_gives_reaction_times(app):
    app.tap("reaction")
    app.hit({0: 0, 2: 100})
    app.tap("start", "skip")
    app.hit({12: 0})
    assert app.shows("Wait for it")
    while app.shows("Wait for it"):
        app.settle()
    app.hit({0: 200, 2: 260})
    times = sorted(int(text) for text in app.texts if re.fullmatch(r"\d{3}", text))
    assert (times[0], times[-1] - times[0]) == (
        pytest.approx(200, abs=50),
        pytest.approx(60, abs=1),
    )
