"""Statistics for the whole café, as charts and as CSV."""

from datetime import date, timedelta
from sqlite3 import Connection

import htpy as h
from starlette.responses import Response

from companion.cafe.protocol.messages import Cue
from companion.cafe.server import statistics
from companion.cafe.server.results import Record
from companion.cafe.server.statistics import Period, Total
from companion.cafe.server.totals import Span
from companion.errors import TablesideError
from companion.library.shelf.kind import SHELF
from companion.title import sort_key
from companion.words import N_, _, ngettext, pgettext
from ui.kit import icons
from ui.web import charts, csv_files, layout
from ui.web.request import PageRequest, Refusal
from ui.web.routing import download, get, post, redirect

SPANS = {
    Span.DAY: N_("By day"),
    Span.WEEK: N_("By week"),
    Span.MONTH: N_("By month"),
    Span.YEAR: N_("By year"),
    Span.ALL: N_("All time"),
}
CUES: dict[Cue, str] = {"lights": N_("Lights"), "screen": N_("Screen")}
MOST_BARS = 12
MOST_UNPLAYED = 40
YEARS = range(1970, 2101)


def statistics_page(request: PageRequest) -> Response:
    period = _period(request)
    with request.cafe.reading() as db:
        titles, tables = statistics.by_title(db, period), statistics.by_table(db, period)
        hours = charts.hours(statistics.by_hour(db, period))
        leaders, unplayed = _leaders(request, db, period), _unplayed(request, db, period)
        fates = _fates(titles, statistics.won_and_lost(db, period))
    return request.page(
        "/statistics",
        _period_keys(period, _today(request)),
        _figures(titles),
        layout.panel(_("Plays by hour"), hours, beside=_download("hours", period)),
        h.div(".columns")[
            layout.panel(_("Plays by title"), _bars(titles), beside=_download("titles", period)),
            layout.panel(_("Plays by table"), _bars(tables), beside=_download("tables", period)),
            fates,
            unplayed,
            leaders,
        ],
        done={"removed": _("The record is off the leaderboard.")},
    )


def csv_file(request: PageRequest) -> Response:
    name, period = request.http.path_params["name"], _period(request)
    if name not in csv_files.FILES:
        raise Refusal(404, _("There is no such page."))
    saved_as = layout.saved_as(csv_files.file_name(name, period))
    return Response(csv_files.as_csv(name, request.cafe, period), 200, saved_as, "text/csv")


def remove_record(request: PageRequest) -> Response:
    period = _period(request)
    with request.cafe.reading() as db:
        records = [record for cue in CUES for record in statistics.fastest(db, cue, period)]
    chosen = [record for record in records if _record_id(record) == request.text("record")]
    if not chosen:
        raise TablesideError(_("That record is no longer on the leaderboard."))
    request.cafe.remove_record(chosen[0])
    return redirect(f"/statistics?{_query(period)}&done=removed")


# The period


def _today(request: PageRequest) -> date:
    return date.fromtimestamp(request.cafe.clock())


def _period(request: PageRequest) -> Period:
    try:
        day = date.fromisoformat(request.query("day")) if request.query("day") else _today(request)
        if day.year in YEARS:
            return Period(Span(request.query("span") or Span.MONTH), day)
    except ValueError:
        pass
    raise TablesideError(_("The address names no period. Choose one on the page."))


def _query(period: Period) -> str:
    return f"span={period.span}&day={period.day}"


def _period_keys(period: Period, today: date) -> h.Element:
    def step(to: Period, icon: str, label: str) -> h.Node:
        link = h.a(".button", href=f"/statistics?{_query(to)}", aria_label=label)
        return link[layout.icon(icon)] if to.first_day <= today else h.span(".button.unseen")

    # Another span keeps to the day in view. Today is left out, so that it follows midnight.
    day = f"&day={period.day}" if period.day < today else ""
    spans = [
        h.a(href=f"/statistics?span={span}{day}", aria_current=span is period.span and "true")[
            _(label)
        ]
        for span, label in SPANS.items()
    ]
    steps = (
        period.span is not Span.ALL
        and h.div(".steps")[
            step(period.earlier(), icons.LEFT, _("Earlier")),
            h.h2[_dates(period)],
            step(period.later(), icons.RIGHT, pgettext("period", "Later")),
        ]
    )
    return h.div(".row.spread")[h.div(".tabs")[spans], steps]


def _dates(period: Period) -> str:
    first = period.first_day
    if period.span is Span.WEEK:
        return f"{first} – {first + timedelta(6):%m-%d}"
    return first.strftime({Span.MONTH: "%Y-%m", Span.YEAR: "%Y"}.get(period.span, "%Y-%m-%d"))


# Panels


def _download(name: str, period: Period) -> h.Element:
    return h.a(".button", href=f"/statistics/{name}.csv?{_query(period)}", download=True)["CSV"]


def _figures(titles: list[Total]) -> h.Element:
    figures = {
        _("Games finished"): sum(total.plays for total in titles),
        _("Hours of play"): round(sum(total.seconds for total in titles) / 3600),
        _("Titles played"): len(titles),
    }
    return h.div(".figures")[
        (h.div(".panel")[h.strong[count], layout.hint(label)] for label, count in figures.items())
    ]


def _bars(totals: list[Total]) -> h.Node:
    shown = [(total.name, total.plays) for total in totals[:MOST_BARS]]
    return [charts.bars(shown), _and_more(len(totals) - MOST_BARS)]


def _fates(titles: list[Total], fates: dict[str, tuple[int, int]]) -> h.Node:
    found = [(each.name, *fates[key]) for each in titles if (key := sort_key(each.name)) in fates]
    rows = [
        h.li[
            h.span(".wide")[name], h.strong[_("{won} won, {lost} lost").format(won=won, lost=lost)]
        ]
        for name, won, lost in found[:MOST_BARS]
    ]
    content = [h.ul(".list")[rows], _and_more(len(found) - MOST_BARS)]
    return layout.panel(_("Co-operative and solo games"), content) if found else None


def _and_more(count: int) -> h.Node:
    more = ngettext("The CSV has {n} more.", "The CSV has {n} more.", max(count, 0))
    return count > 0 and layout.hint(more.format(n=count))


def _unplayed(request: PageRequest, db: Connection, period: Period) -> h.Element:
    if titles := statistics.never_played(db, request.cafe.unchosen_games()):
        chips = h.ul(".chips")[(h.li[title.full_name] for title in titles[:MOST_UNPLAYED])]
        meaning = layout.hint(_("No guest has chosen or finished these on the screen."))
        content: h.Node = [meaning, chips, _and_more(len(titles) - MOST_UNPLAYED)]
    elif request.cafe.content(SHELF):
        content = layout.hint(_("Every game on the shelf has been played."))
    else:
        content = layout.hint(_("Upload a shelf to see which of its games nobody plays."))
    return layout.panel(_("Never played"), content, beside=_download("never-played", period))


def _record_id(record: Record) -> str:
    return f"{record.play} {record.seat} {record.cue} {record.micros}"


def _leaders(request: PageRequest, db: Connection, period: Period) -> h.Element:
    tables = dict(db.execute("SELECT id, name FROM tables"))
    lists = [
        [
            h.h3(".quiet")[_(label)],
            h.ol(".list")[(_leader(place, each, tables) for place, each in enumerate(records, 1))],
        ]
        for cue, label in CUES.items()
        if (records := statistics.fastest(db, cue, period))
    ]
    is_day = period.span is Span.DAY
    return layout.panel(
        _("The day’s fastest reactions") if is_day else _("The fastest reactions ever"),
        request.form(
            f"/statistics/remove?{_query(period)}", lists or layout.hint(_("No races yet."))
        ),
        beside=_download("reactions", period),
    )


def _leader(place: int, record: Record, tables: dict[str, str]) -> h.Element:
    where = " · ".join(filter(None, (tables.get(record.table_id), record.day)))
    name = record.name or _("A guest")
    question = _("Take {name} off the leaderboard for good?").format(name=name)
    remove = h.button(".bare", name="record", value=_record_id(record), data_confirm=question)
    return h.li[
        h.span(".quiet.place")[place],
        h.span(".wide")[name, h.small(".quiet")[where]],
        h.strong[_("{ms} ms").format(ms=round(record.micros / 1000))],
        remove[layout.icon(icons.CLOSE), h.span(".spoken")[_("Remove")]],
    ]


ROUTES = [
    get("/statistics", statistics_page),
    download("/statistics/{name}.csv", csv_file),
    post("/statistics/remove", remove_record),
]
