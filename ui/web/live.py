"""The stream of server-sent events that tells open pages of calls and changes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from companion.words import _
from ui.web import calls, limits
from ui.web.access import form_token
from ui.web.request import PageRequest

BEAT_SECONDS = 3  # static/news.js takes a longer silence for a lost server
LEAST_GAP_SECONDS = 0.4


class Live:
    def __init__(self) -> None:
        self._wakers: set[asyncio.Event] = set()
        self._closed = False

    async def stream(self, request: Request) -> Response:
        unbuffered = {"X-Accel-Buffering": "no"}  # for nginx
        return StreamingResponse(
            self._events(PageRequest(request)), 200, unbuffered, "text/event-stream"
        )

    def close(self) -> None:
        """Ends every stream, so that the server can stop."""
        self._closed = True
        for waker in self._wakers:
            waker.set()

    async def _events(self, request: PageRequest) -> AsyncIterator[str]:
        if request.is_signed_in and len(self._wakers) >= limits.LIVE_PAGES:
            cause = _("{count} pages are open already, so this one is not live. Close another.")
            yield f"event: full\ndata: {cause.format(count=limits.LIVE_PAGES)}\n\n"
            return
        loop, changed = asyncio.get_running_loop(), asyncio.Event()
        self._wakers.add(changed)
        stop_watching = request.cafe.watch(partial(_wake, loop, changed))
        try:
            while request.is_signed_in:
                if self._closed:
                    return
                changed.clear()
                yield f"data: {await run_in_threadpool(_news, request)}\n\n"
                await asyncio.sleep(LEAST_GAP_SECONDS)
                with suppress(TimeoutError):
                    async with asyncio.timeout(BEAT_SECONDS - LEAST_GAP_SECONDS):
                        await changed.wait()
            yield "event: signed-out\ndata: \n\n"
        finally:
            stop_watching()
            self._wakers.remove(changed)


def _wake(loop: asyncio.AbstractEventLoop, changed: asyncio.Event) -> None:
    if not changed.is_set():
        with suppress(RuntimeError):  # the server has stopped
            loop.call_soon_threadsafe(changed.set)


def _news(request: PageRequest) -> str:
    """The calls to ring for, the strip that shows them, and what static/live.js may have to say."""
    tables = request.cafe.floor()
    news = {
        "calls": [f"{table.id}:{call.id}" for table in tables if (call := table.waiting_call)],
        "html": "".join(calls.strip(request, tables).iter_chunks()),
        "token": form_token(request.session),
        "version": request.site.machine.version,
        "words": {
            "renewed": _("The server has been updated. Reload this page."),
            "moved": _("That key had just moved, so nothing was done. Tap it again."),
            "locking": _("This phone will stop ringing if it locks. Switch its auto-lock off."),
        },
    }
    return msgspec.json.encode(news).decode()
