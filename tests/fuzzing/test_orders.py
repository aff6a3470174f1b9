"""What a café tells a table's screen, and what a table asks at the café's desk."""

import getpass
import socket
from contextlib import closing

import msgspec

from companion.cafe.protocol.local import News, Standing
from companion.cafe.protocol.messages import Leader, Leaderboard, Orders, Removal, UpdateOrder
from companion.cafe.server.cafe import Cafe
from companion.errors import TablesideError
from companion.formats.held import Held
from companion.settings.file import SettingsFile
from hardware.cafe.protocol.desk import LONGEST, Notice, Request
from tests.fuzzing.harness import fuzz, misshapen
from tests.hardware.cafe.scripted import ScriptedLink
from tests.ui.driver import Driver
from tests.ui.staff.updates.updatable import updatable
from ui.web import desk
from ui.web.access import Access
from ui.web.request import Site

UPDATE = UpdateOrder(version="9.0.0", file=Held("0" * 64, 100), turn="1")
ORDERS = Orders(name="Table 3", run="1", heard="a", watched=True, answered="a", update=UPDATE)
LEADERS = {"lights": (Leader("Window", 188_000), Leader("Bar", 203_000))}
BOARD = Leaderboard(LEADERS, LEADERS, (Removal("a", 0, "lights", 150_000),))


def read(message, chance):
    """As the link does, which logs a message that it cannot read."""
    try:
        return msgspec.json.decode(misshapen(message, chance), type=type(message))
    except ValueError as error:
        raise TablesideError(ascii(error)[:200]) from None


def test_orders_and_leaderboards(tmp_path):
    def attempt(chance):
        is_orders = chance.random() < 0.5
        orders, board = (
            (read(ORDERS, chance), BOARD) if is_orders else (ORDERS, read(BOARD, chance))
        )
        link.say(News(Standing.ONLINE, "192.168.1.20", 0, None, orders, board))
        app.host.idle._last_activity = app.time  # so that the screen stays on
        app.wait(10)
        app.stage.refresh()
        assert "wake" in app.keys
        assert not SettingsFile(tmp_path / "settings.toml").problems
        msgspec.json.decode(msgspec.json.encode(link.status), type=type(link.status))

    with closing(Driver(tmp_path, kiosk=True)) as app, updatable(app):
        link = ScriptedLink(app)
        fuzz(attempt, 60)
        assert link.status.updating.turn


def test_a_request_at_the_desk(tmp_path):
    def attempt(chance):
        request = misshapen(Request(table_id=table, new_password=True, join=True), chance)
        asking, answering = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with asking:
            with answering:
                asking.send(request or b" ")
                desk._attend(site, getpass.getuser(), answering)
            if not (reply := asking.recv(LONGEST)):
                raise TablesideError("not answered")
        notice = msgspec.json.decode(reply, type=Notice)
        assert table.encode() in request or not notice.is_member
        assert not (notice.is_member and notice.join_code)

    with closing(Cafe(tmp_path)) as cafe:
        site, table = Site(cafe, Access(tmp_path)), cafe.admit()
        fuzz(attempt, 40)
