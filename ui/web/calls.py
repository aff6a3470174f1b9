"""Guests' calls on the staff's page: the strip that lists them, and the keys that answer."""

from collections.abc import Callable

import htpy as h
from starlette.responses import PlainTextResponse, Response

from companion.cafe.server.floor import TableView
from companion.cafe.server.heard_call import CallView
from companion.words import _
from ui.kit import icons
from ui.web import layout, wording
from ui.web.access import form_token
from ui.web.request import PageRequest
from ui.web.routing import post


def state(call: CallView) -> str:
    """The call's CSS class."""
    return "taken" if call.answered else "missed" if call.missed else "calling"


def order(call: CallView) -> tuple[bool, float]:
    """Longest wait first. Taking a call does not change its place."""
    return call.missed, call.since


def key(request: PageRequest, table: TableView, call: CallView) -> h.Element:
    """The one thing that staff can do with this call. static/calls.js sends it."""
    label = _("Give back") if call.answered else _("Dismiss") if call.missed else _("On my way")
    return h.button(
        type="button",
        class_=state(call) == "calling" and "warning",
        data_action="/give-back" if call.answered else "/answer",
        data_call=f"{table.id}:{call.id}",
        data_token=form_token(request.session),
    )[label]


def strip(request: PageRequest, tables: list[TableView]) -> h.Fragment:
    calls = [(table, table.call) for table in tables if table.call]
    calls.sort(key=lambda each: order(each[1]))
    return h.fragment[(_row(request, table, call) for table, call in calls)]


def _row(request: PageRequest, table: TableView, call: CallView) -> h.Element:
    missed = call.missed and [" · ", wording.call_time(call, request.cafe.clock())]
    words = h.span[table.name, " · ", wording.reason(call), missed]
    row = h.div(id=f"call-{table.id}-{call.id}", class_=["alert", state(call)])
    if not call.answered:
        return row[words, key(request, table, call)]
    # "Give back" lies at the other end, away from a second tap.
    on_the_way = h.span(".spoken")[_("Someone is on the way")]
    return row[key(request, table, call), words, on_the_way, layout.icon(icons.TICK)]


def answer(request: PageRequest) -> Response:
    return _change(request, request.cafe.answer, _("{name}’s call had been taken already."))


def give_back(request: PageRequest) -> Response:
    return _change(request, request.cafe.give_back, _("{name}’s call is waiting already."))


def ringing(request: PageRequest) -> Response:
    request.cafe.note_ringing()
    return Response(status_code=204)


def _change(request: PageRequest, change: Callable[[str, str], object], already: str) -> Response:
    """Change the call that the form names, or say why it is too late."""
    table_id, _colon, call_id = request.text("call").partition(":")
    if request.cafe.has_table(table_id) and change(table_id, call_id):
        return Response(status_code=204)
    for table in request.cafe.floor():
        if table.id == table_id and table.call and table.call.id == call_id:
            return PlainTextResponse(already.format(name=table.name), 409)
    return PlainTextResponse(_("That call has ended."), 409)


ROUTES = [
    post("/answer", answer, is_urgent=True),
    post("/give-back", give_back, is_urgent=True),
    post("/ringing", ringing, is_urgent=True),
]
