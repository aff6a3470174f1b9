"""What a page is given: its request, and what all requests share."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

import htpy as h
from starlette.datastructures import FormData, UploadFile
from starlette.requests import Request
from starlette.responses import Response

from companion.cafe.server.cafe import Cafe
from companion.cafe.server.rulebooks import CafeRulebooks
from companion.errors import TablesideError
from companion.formats.files import MEGABYTE
from companion.words import _
from hardware.system.updates.machine import Machine
from ui.web import layout, limits
from ui.web.access import Access, form_token
from ui.web.guards import address_of
from ui.web.https import Https
from ui.web.repeats import Repeats
from ui.web.uploads import Waiting


@dataclass
class Site:
    """What all requests share."""

    cafe: Cafe
    access: Access
    https: Https | None = None  # None on loopback
    machine: Machine = field(default_factory=Machine)
    tries: limits.Tries = field(default_factory=limits.Tries)
    repeats: Repeats = field(default_factory=Repeats)
    lists: Mapping[str, Waiting] = field(default_factory=dict)  # by the key in their address
    _file_work: threading.Lock = field(default_factory=threading.Lock)

    def __post_init__(self) -> None:
        self.rulebooks = CafeRulebooks(self.cafe)

    @property
    def session_cookie(self) -> str:
        # With this prefix, a browser lets nothing on the plain port set it.
        return "__Host-tableside_session" if self.https else "tableside_session"

    @contextmanager
    def one_file_at_a_time(self) -> Iterator[None]:
        if not self._file_work.acquire(blocking=False):
            raise Refusal(429, _("The server is busy with another file. Try again in a moment."))
        try:
            yield
        finally:
            self._file_work.release()


class Refusal(TablesideError):
    """A fault with an HTTP status of its own. Any other `TablesideError` is a 400."""

    def __init__(self, status: int, cause: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(cause)
        self.status, self.headers = status, headers or {}

    @classmethod
    def of(cls, error: TablesideError) -> "Refusal":
        return error if isinstance(error, cls) else cls(400, str(error))


class PageRequest:
    """One request, as a page sees it."""

    def __init__(self, http: Request) -> None:
        self.http = http
        self.site: Site = http.app.state.site
        self.cafe: Cafe = self.site.cafe
        self.access: Access = self.site.access
        self.address = address_of(http)
        self.session = http.cookies.get(self.site.session_cookie, "")
        self.fields = FormData()

    @property
    def is_signed_in(self) -> bool:
        return self.access.is_signed_in(self.session)

    @property
    def server_address(self) -> str:
        """The IP address at which this browser reached the server."""
        return str(self.http.scope["server"][0])

    def query(self, name: str) -> str:
        return self.http.query_params.get(name, "")

    def text(self, name: str) -> str:
        value = self.fields.get(name)
        return value if isinstance(value, str) else ""

    def files(self) -> list[UploadFile]:
        sent = self.fields.getlist("file")
        if not (
            uploads := [each for each in sent if isinstance(each, UploadFile) and each.filename]
        ):
            raise TablesideError(_("Choose a file first."))
        return uploads

    def page(self, tab: str, *content: h.Node, done: Mapping[str, str] | None = None) -> Response:
        """Make a staff page. `done` maps each `?done=` value to the notice that it shows."""
        news = (done or {}).get(self.query("done"))
        notice = news and layout.notice(news, good=True, id="notice")
        return layout.staff_page(self.cafe.name or "Tableside", tab, [notice, content])

    def form(self, action: str, *content: h.Node, **attributes: h.Attribute) -> h.Element:
        token = layout.hidden("token", form_token(self.session))
        return h.form(".stack", method="post", action=action, **attributes)[token, content]

    def upload_form(
        self, action: str, megabytes: int, *content: h.Node, several: bool = False
    ) -> h.Element:
        """Make a form with a file. Any type may be picked: Android mistakes some files' types."""
        label = (
            _("Files of up to {count} MB in all") if several else _("A file of up to {count} MB")
        )
        chooser = layout.field(
            label.format(count=megabytes),
            "file",
            "file",
            multiple=several,
            data_most_bytes=megabytes * MEGABYTE,
            data_too_big=too_big(megabytes),
            data_again=_("When the file is ready, choose it again."),
            data_changed=_("The file has changed since it was chosen. Choose it again."),
        )
        return self.form(action, chooser, content, enctype="multipart/form-data")


def too_big(megabytes: int) -> str:
    return _("{path} is over the limit of {count} MB").format(path=_("The file"), count=megabytes)
