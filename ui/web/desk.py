"""The desk: a local socket from which the serving table gets the page's address and codes."""

import logging
import pwd
import socket
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from ipaddress import ip_address

import msgspec
from msgspec.structs import replace

from companion.errors import TablesideError
from companion.words import _
from hardware.cafe.protocol import desk
from hardware.cafe.protocol.desk import Notice, Request
from hardware.cafe.server.accepting import Acceptor
from ui.web.request import Site

log = logging.getLogger(__name__)

AT_ONCE = 4
CREDENTIALS = struct.Struct("iII")  # a process, its user and its group


@contextmanager
def open_desk(site: Site, user: str) -> Iterator[None]:
    """Answer that one user, for as long as the block lasts."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as listener:
        try:
            desk.PATH.unlink(missing_ok=True)
            listener.bind(str(desk.PATH))
            # A group will not do: the link, which faces the network, is in the table's.
            desk.PATH.chmod(0o666)
            listener.listen()
        except OSError as error:
            problem = _("cannot listen on {address}: {cause}")
            raise TablesideError(problem.format(address=desk.PATH, cause=error)) from None
        acceptor = Acceptor(listener, partial(_attend, site, user), AT_ONCE)
        acceptor.start()
        try:
            yield
        finally:
            acceptor.stop()


def _attend(site: Site, user: str, connection: socket.socket) -> None:
    if not _comes_from(connection, user):
        return
    try:
        connection.settimeout(desk.PATIENCE_S)
        request = msgspec.json.decode(connection.recv(desk.LONGEST), type=Request)
        connection.send(msgspec.json.encode(_answer(site, request)))
    except (OSError, ValueError, RecursionError) as error:
        log.info("The table was not answered: %r", error)


def _comes_from(connection: socket.socket, user: str) -> bool:
    peer = connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, CREDENTIALS.size)
    with suppress(KeyError):  # a spare machine has no table
        return bool(CREDENTIALS.unpack(peer)[1] == pwd.getpwnam(user).pw_uid)
    return False


def _answer(site: Site, request: Request) -> Notice:
    cafe, access = site.cafe, site.access
    is_member = cafe.has_table(request.table_id)
    notice = Notice(is_member=is_member, other_tables=len(cafe.floor()) - is_member)
    if site.https:
        directions = site.https.directions()
        hosts = (host for host in directions.addresses if not ip_address(host).is_loopback)
        ways_in = tuple(map(directions.to_trust, hosts))
        notice = replace(notice, ways_in=ways_in, fingerprint=directions.fingerprint)
    try:
        if (request.new_password or not access.has_password) and not access.code():
            access.new_code()
        if request.join and not is_member:
            door = f"{desk.HOME}:{cafe.join_port}"
            notice = replace(notice, join_code=cafe.new_own_code().digits, door=door)
    except TablesideError as error:
        notice = replace(notice, refusal=str(error))
    return replace(notice, password_code=access.code() or "")
