"""The floor: a card for each table, with those that need somebody first."""

from datetime import date
from functools import cache

import htpy as h
from markupsafe import Markup
from starlette.responses import Response

from companion.cafe.server import statistics
from companion.cafe.server.floor import TableView
from companion.cafe.server.statistics import Period
from companion.cafe.server.totals import Span
from companion.names import default_name
from companion.words import _, ngettext
from ui.kit.seats import SHAPES
from ui.web import calls, charts, layout, wording
from ui.web.pages import games, updates
from ui.web.request import PageRequest
from ui.web.routing import get

MOST_SHAPES = 6  # fit on a card


def floor_page(request: PageRequest) -> Response:
    now = request.cafe.clock()
    tables = sorted(request.cafe.floor(), key=_urgency)
    with request.cafe.reading() as db:
        hours = statistics.by_hour(db, Period(Span.DAY, date.fromtimestamp(now)))
    trouble = request.cafe.trouble
    return request.page(
        "/",
        h.div("#trouble", data_live=True)[
            trouble and h.p(".alert")[str(trouble)], updates.alert(request)
        ],
        h.div("#floor.floor", data_live=True)[
            [_card(request, each, now) for each in tables] or _no_tables()
        ],
        games.missing_pieces(request),
        layout.panel(_("Today’s games, by hour"), charts.hours(hours), live="today"),
    )


@cache
def seat(place: int) -> Markup:
    place %= len(SHAPES)
    return Markup(layout.icon(SHAPES[place], f"seat-{place}"))


def seat_names(table: TableView) -> list[str]:
    seats = table.playing.seats if table.playing else ()
    return [name or default_name(place) for place, name in enumerate(seats)]


def is_faulty(table: TableView) -> bool:
    return table.answering and (bool(table.faults) or not table.running)


def _urgency(table: TableView) -> tuple[int, float]:
    """Sort calls first, then faults, then tables that do not answer. The rest go by name."""
    if table.call:
        return calls.order(table.call)
    return 2 if is_faulty(table) else 3 if not table.answering else 4, 0


def _card(request: PageRequest, table: TableView, now: float) -> h.Element:
    activity, how_long = wording.activity(table), wording.how_long(table, now)
    address, faults = f"/tables/{table.id}", [str(fault) for fault in table.faults]
    footer: list[h.Node] = [_seats(table)]
    if call := table.call:
        tone, headline = f"{calls.state(call)} called", wording.reason(call)
        details = [activity, wording.call_time(call, now)]
        footer.append(key := calls.key(request, table, call))
        if call.answered:
            footer = [key, h.p(".good")[_("Someone is on the way")]]
    elif is_faulty(table):
        tone, headline = "faulty", faults.pop(0) if faults else activity
        details = [activity, how_long] if table.faults else []
        if table.has_twin:  # what it is doing would flicker between the two
            details, footer = [_("They knock each other offline.")], []
        footer.append(h.a(".button.danger", href=address)[_("Details")])
    else:
        tone = "silent" if not table.answering else "playing" if table.playing else "free"
        headline, details = activity, [how_long]
    return h.article(id=f"table-{table.id}", class_=["table", tone])[
        h.h2[h.a(href=address)[table.name]],
        h.p(".headline")[headline],
        h.p(".quiet")[" · ".join(filter(None, details))],
        [h.p(".danger")[fault] for fault in faults],
        h.footer[footer],
    ]


def _seats(table: TableView) -> h.Node:
    if not (names := seat_names(table)):
        return None
    count = ngettext("{n} player", "{n} players", len(names)).format(n=len(names))
    shapes = [seat(place) for place in range(len(names))] if len(names) <= MOST_SHAPES else count
    return h.div(".seats", role="img", aria_label=count, title=_(", ").join(names))[shapes]


def _no_tables() -> h.Element:
    add = h.a(".button.primary", href="/tables")[_("Add a table")]
    return layout.panel(_("No table has joined yet"), add)


ROUTES = [get("/", floor_page), *calls.ROUTES, *games.ROUTES]
