"""The Sheets page, where staff find a game whose sheet they want to make or change."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import TypeVar
from urllib.parse import urlencode

import htpy as h
from starlette.responses import Response

from companion.formats.text import one_line
from companion.library.sheets import finding
from companion.library.sheets.kind import SHEETS, listing_of
from companion.sheets import shipped
from companion.sheets.listing import index_of
from companion.title import Title, sort_key
from companion.title_search import TitleSearch
from companion.words import _
from ui.web import layout, uptake
from ui.web.pages import sheet_editor
from ui.web.request import PageRequest
from ui.web.routing import get

T = TypeVar("T")

SHOWN = 12  # of a long list, until staff ask for all of it


def summary(request: PageRequest) -> h.Element:
    """The panel on the Shelf page, whose routes take the files."""
    cafe, about = request.cafe, SHEETS.at_cafe
    path, texts = f"/shelf/{about.topic}", cafe.content(SHEETS)
    look, back = layout.key(_("See what it changes"), ""), _("Take back the last change")
    return layout.panel(
        SHEETS.size(texts) if texts else _(SHEETS.title),
        layout.hint(_("A sheet asks for what is on the table, and does the sums.")),
        h.div[h.a(".button.primary", href="/sheets")[_("Make or change a sheet")]],
        layout.hint(_(about.hint)),
        request.upload_form(path, about.megabytes, look, several=True),
        cafe.can_take_back(about.topic) and request.form(f"{path}/take-back", layout.key(back, "")),
        uptake.summary(cafe, about.topic),
    )


def sheets_page(request: PageRequest) -> Response:
    cafe, typed = request.cafe, one_line(request.query("find"))[:200]
    texts = cafe.content(SHEETS) or {}
    own = [listing_of(texts[title]) for title in sorted(texts, key=sort_key)]
    index = index_of(own)

    def found(things: Sequence[T], names: Callable[[T], Iterable[str]]) -> Sequence[T]:
        return TitleSearch(things, names).find(typed).titles if typed else things

    def chosen(title: Title) -> object:
        return finding.choose(title, lambda key: index.get(key, []))

    mine = (each.title for each in found(own, lambda each: each.names))
    games = found(cafe.games(), lambda each: each.names)
    lacking = (each.full_name for each in games if not chosen(each))
    ours = found(shipped.listings(), lambda each: each.names)
    standing = (each.title for each in ours if chosen(finding.title_of(each)) == each)
    new = h.a(".button.primary", href=_editor_for("game", typed))[_("New sheet")]
    search = h.form(".row.sheet-finder", action="/sheets", role="search")[
        h.label[h.span(".spoken")[_("Find a game")], _search_field(typed)], h.button[_("Find")]
    ]
    return request.page(
        "/shelf",
        layout.panel(
            _("Sheets"),
            search,
            uptake.summary(cafe, SHEETS.at_cafe.topic),
            beside=new,
        ),
        h.div(".columns")[
            _list(request, _("Your own"), "own", mine, _("Change")),
            _list(request, _("On the shelf, with no sheet"), "game", lacking, _("Make one")),
            _list(request, _("Those that came with Tableside"), "like", standing, _("Change")),
        ],
        done={"sent": _(uptake.SENT)},
    )


def _search_field(typed: str) -> h.VoidElement:
    return h.input(type="text", name="find", value=typed, placeholder=_("Find a game"))


def _editor_for(start: str, title: str) -> str:
    return f"/sheets/edit?{urlencode({start: title})}"


def _list(
    request: PageRequest, heading: str, start: str, titles: Iterable[str], action: str
) -> h.Node:
    most = None if request.query("all") == start else SHOWN
    if not (some := list(islice(titles, most and most + 1))):
        return None
    rows = (
        h.li[h.span[title], h.a(".button", href=_editor_for(start, title))[action]]
        for title in some[:most]
    )
    rest = f"/sheets?{urlencode({'find': request.query('find')[:200], 'all': start})}"
    more = most and some[most:] and h.div[h.a(".button", href=rest)[_("Show all")]]
    return layout.panel(heading, h.ul(".list")[rows], more or None)


ROUTES = [get("/sheets", sheets_page), *sheet_editor.ROUTES]
