"""The café's tables: adding one with a code, and each one's details, name and membership."""

import math

import htpy as h
from starlette.responses import Response

from companion.cafe.protocol.shared import title_of
from companion.cafe.server.cafe import LONGEST_NAME
from companion.cafe.server.floor import TableView
from companion.words import _
from hardware.cafe.protocol import joining
from ui.web import layout, uptake, wording
from ui.web.pages import updates
from ui.web.pages.floor import is_faulty, seat, seat_names
from ui.web.request import PageRequest, Refusal
from ui.web.routing import get, post, redirect


def tables_page(request: PageRequest) -> Response:
    tables = request.cafe.floor()
    name = h.label[
        _("Its name, unless it keeps its own"),
        h.input(type="text", name="name", maxlength=LONGEST_NAME, autocomplete="off"),
    ]
    add = layout.panel(
        _("Add a table"),
        h.div("#code.stack", data_live=True)[_code(request, tables)],
        request.form("/tables/code", name, layout.key(_("Make a code"))),
    )
    listing = h.ul("#members.list", data_live=True)[
        [_row(table) for table in tables] or h.li(".quiet")[_("No table has joined yet")]
    ]
    return request.page(
        "/tables",
        h.div(".columns")[
            add, h.div(".stack")[layout.panel(_("Tables"), listing), updates.summary(request)]
        ],
        done={"revoked": _("The table has been revoked. Its plays stay in the statistics.")},
    )


def table_page(request: PageRequest) -> Response:
    """All of it is live, so that it follows a rename or a revoke made on another phone."""
    if request.http.path_params["id"] in request.cafe.revoked():
        back = h.div[h.a(".button", href="/tables")[_("Tables")]]
        gone = layout.panel(_("This table has been revoked"), back)
        return request.page("/tables", h.div("#table.columns", data_live=True)[gone])
    table = _table(request)
    name = layout.field(_("Table name"), "name", value=table.name, maxlength=LONGEST_NAME)
    rename = request.form(f"/tables/{table.id}/name", name, layout.key(_("Rename")))
    question = _("Revoke {name}? It will need a new code to come back.").format(name=table.name)
    key = layout.asking_key(_("Revoke"), question, "danger")
    revoke = layout.panel(
        _("Revoke"),
        layout.hint(_("For a table that is lost, sold or replaced. It is cut off at once.")),
        request.form(f"/tables/{table.id}/revoke", key),
    )
    return request.page(
        "/tables",
        h.div("#table.columns", data_live=True)[
            _details(table, request.cafe.clock()),
            h.div(".stack")[layout.panel(_("Rename"), rename), revoke],
        ],
        done={"renamed": _("The table has its new name.")},
    )


def make_code(request: PageRequest) -> Response:
    request.cafe.new_code(request.text("name"))
    return redirect("/tables")


def cancel_code(request: PageRequest) -> Response:
    request.cafe.cancel_code(request.text("digits"))
    return redirect("/tables")


def rename(request: PageRequest) -> Response:
    table = _table(request)
    request.cafe.rename(table.id, request.text("name"))
    return redirect(f"/tables/{table.id}?done=renamed")


def revoke(request: PageRequest) -> Response:
    request.cafe.revoke(_table(request).id)
    return redirect("/tables?done=revoked")


def _table(request: PageRequest) -> TableView:
    for table in request.cafe.floor():
        if table.id == request.http.path_params["id"]:
            return table
    raise Refusal(404, _("That table is not in this café."))


def _code(request: PageRequest, tables: list[TableView]) -> h.Node:
    if not (code := request.cafe.code):
        return layout.hint(_("Make a code, and type it on the table’s staff screen."))
    if code.joined:
        joined = _("{name} has joined.")
        return [h.p(".good")[joined.format(name=t.name)] for t in tables if t.id == code.joined]
    if code.cancelled:
        return h.p(".warning")[_("The code was cancelled.")]
    if not code.is_open:
        return h.p(".warning")[_("The code ran out of time or of tries. Make another.")]
    half, minutes = len(code.digits) // 2, math.ceil(code.seconds_left / 60)
    cancel = h.div[h.button(name="digits", value=code.digits)[_("Cancel this code")]]
    return [
        bool(code.name) and h.h3[_("For {name}").format(name=code.name)],
        h.p[_("At the table, open Staff, then Café, then Join, and type:")],
        h.p(".code")[code.digits[:half], " ", code.digits[half:]],
        layout.hint(_("It works once, within {minutes} min.").format(minutes=minutes)),
        layout.hint(
            _("If the table asks for an address: {address}").format(address=_host(request))
        ),
        request.form("/tables/code/cancel", cancel),
    ]


def _host(request: PageRequest) -> str:
    """The address at which this browser reached the server, as a table would have it typed."""
    host, port = request.server_address, request.cafe.join_port
    host = f"[{host}]" if ":" in host else host
    return host if port in (None, joining.PORT) else f"{host}:{port}"


def _row(table: TableView) -> h.Element:
    needs_care = is_faulty(table) or not table.answering
    state = str(table.faults[0]) if table.faults else wording.activity(table)
    return h.li(id=f"member-{table.id}")[
        h.div[h.strong[table.name], h.p(class_="danger" if needs_care else "quiet")[state]],
        h.a(".button", href=f"/tables/{table.id}")[_("Details")],
    ]


def _details(table: TableView, now: float) -> h.Element:
    doing = " · ".join(filter(None, (wording.activity(table), wording.how_long(table, now))))
    players = [h.li(".row")[seat(place), name] for place, name in enumerate(seat_names(table))]
    facts = [h.li[h.span[title_of(topic)], uptake.state(table, topic)] for topic in table.uptake]
    if table.version:
        facts.append(h.li[h.span["Tableside"], h.span(".quiet")[table.version]])
    if table.has_twin:  # these would flicker between the two
        doing, players = "", []
    return layout.panel(
        table.name,
        bool(doing) and h.p[doing],
        [h.p(".danger")[str(fault)] for fault in table.faults],
        _advice(table),
        bool(players) and h.ul(".chips")[players],
        h.ul(".list")[facts],
    )


def _advice(table: TableView) -> h.Node:
    if table.has_twin:
        return h.p[
            _(
                "Both call themselves {name}, and they knock each other offline. Make a code under"
                " Tables. At one of the two, open Staff, then Café, then Join, and type it. No"
                " result is lost."
            ).format(name=table.name)
        ]
    if not table.answering:
        return layout.hint(_("Check its power and its network. It keeps its results meanwhile."))
    if not table.running:
        return layout.hint(_("Switch the table off and on again."))
    if table.faults:
        return layout.hint(_("For the remedy, touch Staff and then Check-up at the table."))
    return None


ROUTES = [
    get("/tables", tables_page),
    post("/tables/code", make_code),
    post("/tables/code/cancel", cancel_code),
    get("/tables/{id}", table_page),
    post("/tables/{id}/name", rename),
    post("/tables/{id}/revoke", revoke),
]
