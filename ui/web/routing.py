"""Routes, with the checks that a request passes first: sign-in, form token and size."""

from collections.abc import Callable

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from companion.errors import TablesideError
from companion.formats.files import MEGABYTE
from companion.words import _
from hardware.system.updates import state
from ui.web import layout, limits
from ui.web.access import form_token, same
from ui.web.request import PageRequest, Refusal, too_big

Handler = Callable[[PageRequest], Response]


def get(path: str, handler: Handler, *, public: bool = False) -> Route:
    return _route("GET", path, handler, public, 0)


def download(path: str, handler: Handler) -> Route:
    """Make a GET route for a file.

    Signed out, it is refused. If it led to the sign-in page, that would be saved as the file.
    """

    def if_signed_in(request: PageRequest) -> Response:
        if not request.is_signed_in:
            cause = _("You are signed out. Sign in, and download it again.")
            raise Refusal(401, cause, {"WWW-Authenticate": "Cookie"})
        return handler(request)

    return get(path, if_signed_in, public=True)


def post(
    path: str,
    handler: Handler,
    *,
    public: bool = False,
    megabytes: int = 0,
    files: int = 1,
    fields: int = limits.FORM_FIELDS,
    is_urgent: bool = False,
) -> Route:
    """Make a POST route. Its form may carry that many `files`, of up to `megabytes` in all.

    With no files, the megabytes are for its text. While a release is on trial, whatever is stored
    may be undone, so only a form that is `public` or `is_urgent` is taken.
    """

    def unless_on_trial(request: PageRequest) -> Response:
        if not (public or is_urgent) and state.is_undecided(request.site.machine):
            raise Refusal(503, _("The server is trying a new version. Try again in a minute."))
        return handler(request)

    return _route("POST", path, unless_on_trial, public, megabytes, files, fields)


def redirect(path: str) -> Response:
    return RedirectResponse(path, 303)


def _route(
    method: str,
    path: str,
    handler: Handler,
    public: bool,
    megabytes: int,
    files: int = 1,
    fields: int = 0,
) -> Route:
    """Wrap a handler in the sign-in and form checks.

    It runs on a worker thread, so that a slow page cannot delay a call for staff.
    """

    async def endpoint(http: Request) -> Response:
        request = PageRequest(http)

        async def act() -> Response:
            return await run_in_threadpool(handler, request)

        _note_device(request)
        if not (public or request.is_signed_in):
            return redirect("/sign-in")
        try:
            if method == "POST":
                request.fields = await _read_form(http, megabytes, files, fields)
                if not (public or same(request.text("token"), form_token(request.session))):
                    raise Refusal(403, _("This page is out of date. Reload it, and try again."))
            if method == "POST" and not public and (key := http.headers.get("idempotency-key")):
                return await request.site.repeats.once(f"{request.session} {key}", act)
            return await act()
        except TablesideError as error:
            refusal = Refusal.of(error)
            return layout.refusal(refusal.status, str(refusal), refusal.headers)
        finally:
            await request.fields.close()

    return Route(path, endpoint, methods=[method])


def _note_device(request: PageRequest) -> None:
    clock = request.http.headers.get("tableside-clock", "")[:20]
    if request.site.https and clock.isdecimal():
        request.site.https.hear(request.address, int(clock), from_staff=request.is_signed_in)


async def _read_form(http: Request, megabytes: int, files: int, fields: int) -> FormData:
    """Read a form, checking its declared length first. uvicorn reads no more than that length."""
    if "transfer-encoding" in http.headers:
        raise Refusal(411, _("A form must say how long it is."))
    if int(http.headers.get("content-length", 0)) > megabytes * MEGABYTE + limits.FORM_BYTES:
        too_long = _("A form holds at most {count} bytes.").format(count=limits.FORM_BYTES)
        raise Refusal(413, too_big(megabytes) if megabytes else too_long)
    longest = limits.FORM_BYTES + (0 if files else megabytes * MEGABYTE)
    return await http.form(max_files=files, max_fields=fields, max_part_size=longest)
