"""The staff's web server: its ports, and what each of them serves."""

import signal
import threading
from collections.abc import Callable, Sequence
from ipaddress import ip_address
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from companion.cafe.server.cafe import Cafe
from companion.errors import TablesideError
from companion.words import _
from ui.web import directions, layout, serving
from ui.web.access import Access
from ui.web.guards import Guards
from ui.web.https import Https
from ui.web.live import Live
from ui.web.pages import (
    floor,
    integrations,
    records,
    rulebooks,
    settings,
    sheets,
    shelf,
    sign_in,
    statistics,
    tables,
    trust,
    updates,
)
from ui.web.request import Site

HERE = Path(__file__).parent
PAGES = (
    sign_in,
    floor,
    rulebooks,
    statistics,
    shelf,
    sheets,
    tables,
    updates,
    settings,
    records,
    integrations,
)


class StaffServer:
    """The staff's web server. It binds its ports as soon as it is made; 0 means any free port.

    Off loopback, or `always_secure`, the page is on `tls_port`, and `port` only leads there.
    """

    def __init__(
        self,
        cafe: Cafe,
        data_dir: Path,
        bind: str,
        port: int,
        tls_port: int = 0,
        *,
        always_secure: bool = False,
    ) -> None:
        self.access = Access(data_dir)
        self._socket = serving.listen(bind, port)
        address, port = self._socket.getsockname()[:2]
        site, live = Site(cafe, self.access), Live()
        self.site = site
        routes = [Route("/live", live.stream), *(each for page in PAGES for each in page.ROUTES)]
        app = _application(site, routes)
        self.https: Https | None = None
        self._server: serving.Server
        if ip_address(address).is_loopback and not always_secure:
            self.url = directions.url("http", bind, port)
            (data_dir / directions.FILE).unlink(missing_ok=True)
            self._server = serving.Server(app, live.close)
            return
        try:
            self.access.end_what_travelled_in_the_clear()
            listener = serving.listen(bind, tls_port)
        except TablesideError:
            self._socket.close()
            raise
        self.https = site.https = Https(cafe, address, port, listener.getsockname()[1])
        host = "" if ip_address(address).is_unspecified else address
        self.url = self.https.directions().to_page(host)
        way_in = _application(site, trust.ROUTES)
        self._server = serving.ServerWithTls(way_in, live.close, app, listener, self.https)

    def greeting(self) -> list[str]:
        lines = [_("The staff’s page is at {address}").format(address=self.url)]
        if self.https:
            lines = self.https.directions().lines()
        if not self.access.has_password:
            code = self.access.code() or self.access.new_code()
            lines.append(_("Set its password with the one-time code {code}").format(code=code))
        return lines

    def run(self, when_ready: Callable[[], None] = lambda: None) -> None:
        """Serves until `stop`. On the main thread, SIGINT and SIGTERM stop it too.

        `when_ready` is called once, when both the page and the café's broker answer.
        """

        def tick() -> None:
            if self.site.cafe.has_broker:
                self._server.each_tick = None
                when_ready()

        self._server.each_tick = tick
        if threading.current_thread() is threading.main_thread():
            # uvicorn raises the signal again when it has stopped, which would end the process.
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, lambda *_details: self.stop())
        self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True


def _application(site: Site, own_routes: Sequence[BaseRoute]) -> Guards:
    routes = [
        Route("/healthz", _healthy),
        Mount("/static/fonts", StaticFiles(directory=HERE.with_name("fonts"))),
        Mount("/static", StaticFiles(directory=layout.STATIC)),
        *own_routes,
    ]
    handlers = dict.fromkeys((HTTPException, ClientDisconnect, Exception), _failed)
    app = Starlette(routes=routes, exception_handlers=handlers)
    app.state.site = site
    return Guards(app)  # outermost, so that even a failure has its headers


async def _healthy(_request: Request) -> Response:
    # The plain port's page asks for this, to learn whether the device trusts the café yet.
    return PlainTextResponse("ok\n", headers={"Cross-Origin-Resource-Policy": "cross-origin"})


async def _failed(_request: Request, error: Exception) -> Response:
    match error:
        case HTTPException(status_code=404):
            return layout.refusal(404, _("There is no such page."))
        case HTTPException():
            cause = _("The request was refused: {cause}").format(cause=error.detail)
            return layout.refusal(error.status_code, cause, error.headers)
        case ClientDisconnect():
            return Response(status_code=400)
        case _:
            return layout.refusal(500, _("The server failed. Its log says why."))
