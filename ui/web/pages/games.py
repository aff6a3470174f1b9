"""The shelf's games one by one: finding and editing them, staff's picks and missing pieces."""

from collections.abc import Sequence
from urllib.parse import urlencode

import htpy as h
import msgspec
from starlette.responses import Response

from companion import remarks
from companion.errors import TablesideError
from companion.formats.text import one_line
from companion.remarks import EDITS, LABELS, MissingPiece, Value, value_of
from companion.title import LONGEST_LINK, LONGEST_NOTE, Title, sort_key
from companion.title_search import TitleSearch
from companion.words import _
from ui.tools.what_to_play import wording
from ui.web import layout
from ui.web.request import PageRequest, Refusal
from ui.web.routing import get, post, redirect

SHOWN = 50
PATH = "/shelf/games"
TEXTS = {"place": remarks.LONGEST_PLACE, "note": LONGEST_NOTE, "link": LONGEST_LINK}
# So that a slip is pointed out while the rest of the form is still there.
LINK_RULE = {"pattern": r"\s*\S+\.\S+\s*", "placeholder": "example.com/rules"}
NUMBERS = {
    "copies": remarks.MOST_COPIES,
    "minutes": remarks.MOST_MINUTES,
    "age": remarks.MOST_YEARS,
}


def way_in() -> h.Element:
    """For the Shelf page."""
    hint = layout.hint(_("Edits stay when a new list is installed"))
    link = h.a(".button.primary", href=PATH)[_("Edit games and picks")]
    return layout.panel(_("Our games"), hint, h.div[link])


def missing_pieces(request: PageRequest) -> h.Element:
    """For the floor, where it is kept fresh. It is empty while nothing is missing."""

    def row(report: MissingPiece) -> h.Element:
        words = h.span[h.strong[report.game], h.br, h.span(".quiet")[report.details]]
        field = layout.hidden("report", _token(report))
        return h.li[words, request.form(f"{PATH}/clear", field, layout.key(_("Dealt with"), ""))]

    reports = request.cafe.remarks.missing()
    panel = layout.panel(_("Missing pieces"), h.ul(".list")[map(row, reports[:SHOWN])])
    return h.div("#missing", data_live=True)[panel if reports else None]


def clear(request: PageRequest) -> Response:
    """Clear the report that staff saw, but not one that has been made again since."""
    said = request.cafe.remarks
    seen = (each.remark for each in said.missing() if _token(each) == request.text("report"))
    request.cafe.add_remarks([said.restating(remark, None) for remark in seen])
    return redirect("/")


def games_page(request: PageRequest) -> Response:
    games, typed = sorted(request.cafe.games(), key=_by_name), one_line(request.query("q"))
    found, is_sure = TitleSearch(games, lambda t: t.names).find(typed) if typed else (games, True)
    search = h.form(".row", method="get", action=PATH, role="search")[
        h.label(".grow")[_("Any word of its title"), h.input(type="text", name="q", value=typed)],
        h.button[_("Search")],
    ]
    more = len(found) - SHOWN
    finding = layout.panel(
        _("Our games"),
        search,
        not is_sure and h.p(".warning")[_("We have no “{title}”").format(title=typed)],
        _listing(found[:SHOWN]),
        more > 0 and layout.hint(_("and {count} more").format(count=more)),
    )
    picks = layout.panel(
        _("Our picks"),
        layout.hint(_("They lead the screen of an idle table. Open a game to make it one.")),
        _listing([title for title in games if title.is_pick]),
    )
    done = {"saved": _("Saved, and sent to the tables.")}
    return request.page("/shelf", h.div(".columns")[finding, picks], done=done)


def game_page(request: PageRequest) -> Response:
    listed = _listed(request, request.query("name"))
    title, name = request.cafe.remarks.edited(listed), layout.hidden("name", listed.full_name)
    seen = msgspec.json.encode({about: value_of(title, about) for about in EDITS}).decode()
    keys = h.div(".row")[h.button(".primary")[_("Save")], h.a(".button", href=PATH)[_("Cancel")]]
    form = request.form(f"{PATH}/edit", name, layout.hidden("seen", seen), _fields(title), keys)
    question = _("The game goes back to what the installed list says.")
    undo = layout.asking_key(_("Take back the edits"), question)
    has_edits = bool(request.cafe.remarks.unediting(listed))
    sheet = h.a(".button", href=f"/sheets?{urlencode({'find': title.full_name})}")[_("Sheets")]
    undoing = has_edits and request.form(f"{PATH}/as-listed", name, undo)
    panel = layout.panel(title.full_name, form, undoing, beside=sheet)
    return request.page("/shelf", h.div(".preview")[panel])


def save(request: PageRequest) -> Response:
    """Save only what this form has changed, so that what others changed meanwhile stands."""
    listed = _listed(request, request.text("name"))
    try:
        seen = msgspec.json.decode(request.text("seen"), type=dict[str, Value])
    except msgspec.DecodeError:
        raise TablesideError(_("This page is out of date. Reload it, and try again.")) from None
    typed: dict[str, Value] = {
        **{about: one_line(request.text(about)) for about in TEXTS},
        **{about: _number(request, about) for about in (*NUMBERS, *wording.LEVELS, "is_pick")},
        "players": (_number(request, "fewest"), _number(request, "most")),
    }
    changed = {about: value for about, value in typed.items() if value != seen.get(about)}
    request.cafe.add_remarks(request.cafe.remarks.editing(listed, changed))
    return redirect(f"{PATH}?done=saved")


def as_listed(request: PageRequest) -> Response:
    request.cafe.add_remarks(request.cafe.remarks.unediting(_listed(request, request.text("name"))))
    return redirect(f"{PATH}?done=saved")


def _listing(titles: Sequence[Title]) -> h.Element:
    def row(title: Title) -> h.Element:
        link = h.a(href=f"{PATH}/edit?{urlencode({'name': title.full_name})}")[title.full_name]
        facts = " · ".join(filter(None, (*title.figures(), title.place)))
        return h.li[link, h.span(".quiet")[facts]]

    return h.ul(".list.games")[map(row, titles)]


def _fields(title: Title) -> h.Node:
    def number(label: str, name: str, value: int | None, most: int) -> h.Element:
        most = max(most, value or 0)  # a list may hold more than can be typed
        field = h.input(type="number", name=name, value=value or "", min=1, max=most)
        return h.label(".setting")[label, field]

    def text(about: str) -> h.Element:
        value, rule = getattr(title, about), LINK_RULE if about == "link" else {}
        field = h.input(type="text", name=about, value=value, maxlength=TEXTS[about], **rule)
        return h.label[_(LABELS[about]), field]

    def level(about: str) -> h.Element:
        options = (
            h.option(value=int(at), selected=at == value_of(title, about))[_(label)]
            for at, label in wording.LEVELS[about].items()
        )
        return h.label(".setting")[_(LABELS[about]), h.select(name=about)[options]]

    return [
        layout.tick(_("Our pick"), "is_pick", "1", title.is_pick),
        [text(about) for about in TEXTS],
        number(_("Fewest players"), "fewest", title.min_players, remarks.MOST_PLAYERS),
        number(_("Most players"), "most", title.max_players, remarks.MOST_PLAYERS),
        [number(_(LABELS[key]), key, getattr(title, key), most) for key, most in NUMBERS.items()],
        [level(about) for about in wording.LEVELS],
    ]


def _listed(request: PageRequest, name: str) -> Title:
    if title := next((each for each in request.cafe.listed() if each.full_name == name), None):
        return title
    raise Refusal(404, _("That game is no longer on the shelf."))


def _number(request: PageRequest, name: str) -> int:
    text = request.text(name).strip() or ("1" if name == "copies" else "0")
    if not (text.isdecimal() and len(text) < 10):
        raise TablesideError(_("{text} is not a number above 0").format(text=repr(text[:20])))
    return int(text)


def _by_name(title: Title) -> str:
    return sort_key(title.full_name)


def _token(report: MissingPiece) -> str:
    return " ".join(map(str, (*report.remark.topic, report.remark.stamp)))


ROUTES = [
    get(PATH, games_page),
    get(f"{PATH}/edit", game_page),
    post(f"{PATH}/edit", save),
    post(f"{PATH}/as-listed", as_listed),
    post(f"{PATH}/clear", clear),
]
