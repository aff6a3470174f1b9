"""How each column of an uploaded list was understood. Staff correct it, and it is read again."""

import secrets
from typing import Any

import htpy as h
from starlette.responses import Response

from companion.errors import TablesideError
from companion.file_kind import FileKind
from companion.formats.account import Account, NeedsCorrection, Part, RemarkedRows
from companion.library.changes import Group
from companion.words import _, ngettext
from ui.web import language, layout, uploads
from ui.web.request import PageRequest
from ui.web.routing import get, post, redirect
from ui.web.uploads import Waiting

LISTS_KEPT = 4
ROWS_SHOWN = 2000


def upload(kind: FileKind[Any], request: PageRequest) -> Response:
    file = request.files()[0]
    return _read(request, kind, file.filename or "", file.file.read(), {})


def correct(request: PageRequest) -> Response:
    old = request.site.lists.get(request.http.path_params["key"])
    if not old:
        raise TablesideError(_("That list is no longer waiting. Send it again."))
    choice = {request.text("part"): request.text("meaning")}
    return _read(request, old.kind, old.name, old.data, old.account.corrections.plus(choice).given)


def _read(
    request: PageRequest, kind: FileKind[Any], name: str, data: bytes, choices: dict[str, str]
) -> Response:
    site, corrections = request.site, kind.corrections(request.cafe).plus(choices)
    with site.one_file_at_a_time():
        try:
            found = uploads.read_bytes(kind, name, data, language.current(), corrections)
        except NeedsCorrection as fault:
            key = secrets.token_hex(8)
            waiting = Waiting(kind, name, data, fault.account, str(fault))
            address = f"/shelf/columns/{key}"
        else:
            key = request.cafe.draft_list(kind, found.content)
            waiting = Waiting(kind, name, data, found.account or Account())
            address = f"/shelf/preview/{key}{'?guessed=1' if found.doubts else ''}"
        site.lists = dict([*site.lists.items(), (key, waiting)][-LISTS_KEPT:])
    return redirect(address)


def question(request: PageRequest) -> Response:
    """The page for a list that cannot be read until it is corrected."""
    key = request.http.path_params["key"]
    if not (waiting := request.site.lists.get(key)):
        return redirect("/shelf")
    top = layout.panel(
        _(waiting.kind.title),
        layout.hint(_("Nothing has changed yet.")),
        h.p(".notice.warning")[waiting.fault],
        h.div[h.a(".button", href="/shelf")[_("Cancel")]],
    )
    return request.page("/shelf", beside(request, key, top))


def beside(request: PageRequest, key: str, preview: h.Element) -> h.Element:
    """A list's preview, with its account. One that needs a look comes before the key that sends."""
    if not (waiting := request.site.lists.get(key)):
        return h.div(".preview")[preview]
    account = waiting.account
    parts = account.parts_in_order()
    routine = [_part(request, key, each) for each in parts if each.is_routine]
    others = _("Others that are left out: {count}").format(count=len(routine))
    panel = layout.panel(
        _("How the list was read"),
        layout.hint(_("Correct anything that is wrong. It is remembered for this list.")),
        [_part(request, key, each) for each in parts if not each.is_routine],
        h.details(".more")[h.summary[others], routine] if routine else None,
        map(_remark, account.remarks_in_order()),
    )
    is_first = account.needs_a_look and not waiting.fault
    return h.div(".columns.account")[(panel, preview) if is_first else (preview, panel)]


def sent(request: PageRequest, key: str) -> None:
    """Remember the corrections of a list that has been published."""
    if waiting := request.site.lists.get(key):
        waiting.kind.keep_corrections(request.cafe, waiting.account)


def _part(request: PageRequest, key: str, part: Part) -> h.Element:
    options = (
        h.option(value=meaning, selected=meaning == part.meaning)[label]
        for meaning, label in part.options.items()
    )
    about = h.span[
        h.strong[part.name],
        h.span[" · ".join(part.examples)],
        h.span(class_="warning" if part.is_doubt else "quiet")[part.why],
    ]
    return request.form(
        f"/shelf/columns/{key}",
        layout.hidden("part", part.id),
        h.label(".setting")[about, h.select(name="meaning", data_at_once=True)[options]],
        # Choosing sends the form. The key is for an answer that is right as it stands.
        h.div(hidden=not part.is_doubt)[h.button[_("That is right")]],
    )


def _remark(remark: RemarkedRows) -> h.Element:
    count = len(remark.rows)
    title = f"{ngettext('{n} row', '{n} rows', count).format(n=count)} · {remark.why}"
    return h.details(".more", open=remark.is_doubt and count < 10)[
        h.summary(class_=remark.is_doubt and "warning")[title],
        h.ul[(h.li[row] for row in Group("", remark.rows).some(ROWS_SHOWN))],
    ]


ROUTES = [get("/shelf/columns/{key}", question), post("/shelf/columns/{key}", correct)]
