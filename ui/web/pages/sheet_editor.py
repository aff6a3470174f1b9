"""The page on which staff make or change a sheet."""

from contextlib import suppress
from difflib import unified_diff
from itertools import islice
from urllib.parse import urlencode

import htpy as h
from starlette.responses import HTMLResponse, Response

from companion.cafe.protocol.sheets import version
from companion.cafe.server import sheets
from companion.errors import Refused
from companion.formats.text import one_line
from companion.library.sheets.kind import SHEETS
from companion.seating import MOST_SEATS
from companion.sheets import shipped
from companion.sheets.form.fields import RowFields
from companion.sheets.sheet import Sheet
from companion.sheets.writing import to_toml
from companion.title import Title
from companion.words import _
from ui.web import layout
from ui.web.request import PageRequest
from ui.web.routing import get, post, redirect
from ui.web.sheets import form
from ui.web.sheets.editing import Editing, Outcome, outcome_of, sent_in
from ui.web.sheets.preview import Preview

FIELDS = 2500  # the largest sheet's form, and its preview


def edit(request: PageRequest) -> Response:
    """Start from a sheet of the owner's, a shipped one, a title on the shelf, or nothing."""
    texts, title = request.cafe.content(SHEETS) or {}, request.query("own")
    if title in texts:
        editing = Editing(texts[title], was=title, seen=version(texts[title]))
    elif like := shipped.find(request.query("like")):
        editing = Editing(like.path.read_text("utf-8"))
    else:
        name = one_line(title or request.query("game"))[:200]
        games = (each for each in request.cafe.games() if each.full_name == name)
        editing = Editing(to_toml(_empty_sheet(next(games, Title(name)))))
    editing.show_form()
    if editing.fields and not (editing.was or editing.fields.rows or request.query("like")):
        editing.fields.rows.append(RowFields("n1"))
    return _editor_page(request, editing, request.http.url.query)


def _empty_sheet(game: Title) -> Sheet:
    seats = [count for count in range(1, MOST_SEATS + 1) if game.takes(count) is not False]
    players = (seats[0], seats[-1]) if seats else (1, MOST_SEATS)
    bgg_id = game.bgg_id if 0 < (game.bgg_id or 0) < 10**9 else None
    return Sheet(one_line(game.full_name)[:200], bgg_id=bgg_id, players=players)


def redraw(request: PageRequest) -> Response:
    """The editor as it stands after a change, for the browser to bring its page into line with."""
    editing = sent_in(request.fields)
    with suppress(Refused):  # the outcome names the same fault
        editing.do(request.text("do"))
    return HTMLResponse(str(_editor(editing)))


def save(request: PageRequest) -> Response:
    editing = sent_in(request.fields)
    if fault := outcome_of(editing).fault:
        raise Refused(_not_saved(fault))
    text = editing.applied().text
    try:
        sheets.save(request.cafe, text, editing.was, {editing.seen, request.text("replace")})
    except sheets.InTheWay as theirs:
        return _editor_page(request, editing, request.text("draft"), _clash(theirs, text))
    return redirect("/sheets?done=sent")


def remove(request: PageRequest) -> Response:
    request.cafe.remove(SHEETS, request.text("name"))
    return redirect("/sheets?done=sent")


def _not_saved(cause: str) -> str:
    return _("Not saved yet. {cause}").format(cause=cause)


def _clash(theirs: sheets.InTheWay, mine: str) -> h.Element:
    lines = unified_diff(mine.split("\n"), theirs.text.split("\n"), lineterm="", n=1)
    tones = {"+": "good", "-": "danger"}
    shown = (
        h.span(class_=tones.get(line[:1]))["…" if line.startswith("@@") else line, "\n"]
        for line in islice(lines, 2, None)
    )
    advice = _("Someone may have just saved it. To keep both, change your title and save again.")
    key = h.button(".warning", name="replace", value=version(theirs.text))
    return h.section("#clash.panel")[
        h.p(".notice.warning", role="alert")[_not_saved(f"{theirs} {advice}")],
        layout.hint(_("+ marks what only theirs has, and - what only yours has.")),
        h.pre[shown],
        h.div[key[_("Replace theirs with mine")]],
    ]


def _editor_page(
    request: PageRequest, editing: Editing, draft: str, clash: h.Node = None
) -> Response:
    """`draft` names the copy that the browser keeps until the sheet is saved."""
    restored = h.div("#restored.notice.row.spread", hidden=True)[
        _("These are your unsaved changes."),
        h.button(type="button", data_discard=True)[_("Start again")],
    ]
    lost = _("The preview is out of date, as the server is not answering. Your changes are kept.")
    editor = request.form(
        "/sheets/save",
        layout.hidden("draft", draft),
        restored,
        clash,
        _editor(editing),
        id="sheet-form",
        autocomplete="off",
        data_lost=lost,
        data_is_sent=bool(clash),
    )
    keys: list[h.Node] = [h.a(".button", href="/sheets")[_("Back")]]
    if editing.was:
        file = f"/shelf/sheets/file?{urlencode({'name': editing.was})}"
        key = h.button(data_confirm=_(SHEETS.at_cafe.removal))[_("Remove")]
        keys.append(h.a(".button", href=file, download=True)[_("Download")])
        keys.append(request.form("/sheets/remove", layout.hidden("name", editing.was), key))
    return request.page("/shelf", editor, h.div(".row")[keys])


def _editor(editing: Editing) -> h.Element:
    outcome = outcome_of(editing)
    preview = Preview(outcome.sheet, editing.tried) if outcome.sheet else None
    # While there is no preview, what was typed in it is kept.
    tried = preview.panel() if preview else [layout.hidden(*e) for e in editing.tried.items()]
    waiting = not preview and layout.hint(_("It shows as soon as the sheet can be scored."))
    stale = _("A worked example no longer holds, and becomes a comment: {cause}")
    notes = h.div(".stack")[
        (h.p(".warning")[stale.format(cause=e)] for e in outcome.stale_examples)
    ]
    return h.div("#sheet-editor")[
        layout.hidden("was", editing.was),
        layout.hidden("seen", editing.seen),
        h.div(".stack")[form.panels(editing, outcome)],
        layout.panel(_("Preview"), notes, h.div(".stack")[waiting, tried]),
        h.div(".verdict")[_verdict(outcome, preview), h.button(".primary")[_("Save")]],
    ]


def _verdict(outcome: Outcome, preview: Preview | None) -> h.Element:
    """What always shows, at the foot of the screen."""
    return h.div[
        h.p("#sheet-news.warning", role="status", hidden=not outcome.fault)[outcome.fault],
        [layout.hint(_("Totals in the preview")), preview.totals()] if preview else None,
    ]


ROUTES = [
    get("/sheets/edit", edit),
    post("/sheets/redraw", redraw, megabytes=1, files=0, fields=FIELDS),
    post("/sheets/save", save, megabytes=1, files=0, fields=FIELDS),
    post("/sheets/remove", remove),
]
