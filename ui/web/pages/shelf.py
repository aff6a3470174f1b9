"""The Shelf page: each kind of file in the owner's library, uploaded once for all tables."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any
from urllib.parse import urlencode

import htpy as h
from starlette.responses import Response
from starlette.routing import Route

from companion.cafe.protocol import shared
from companion.file_kind import FileKind
from companion.formats.text import one_line
from companion.library.kinds import kinds
from companion.library.reading import MOST_FILES
from companion.library.rulebooks.kind import RULEBOOKS
from companion.library.sheets.kind import SHEETS
from companion.words import _
from ui.web import language, layout, uploads, uptake
from ui.web.pages import games, list_account, list_preview, rulebooks, sheets
from ui.web.request import PageRequest
from ui.web.routing import download, get, post, redirect

SAMPLE = 12
# These kinds have a page of their own.
OWN_PANELS = {RULEBOOKS: rulebooks.summary, SHEETS: sheets.summary}


def shelf_page(request: PageRequest) -> Response:
    return request.page(
        "/shelf",
        "shelf" in request.cafe.editions and games.way_in(),
        h.div(".columns")[[_panel(request, kind) for kind in kinds()]],
        done={"sent": _(uptake.SENT)},
    )


def upload(kind: FileKind[Any], request: PageRequest) -> Response:
    if kind.understand:
        return list_account.upload(kind, request)
    with request.site.one_file_at_a_time():
        files = {each.file.fileno(): one_line(each.filename or "") for each in request.files()}
        found = uploads.read(kind, files, language.current())
        edition = request.cafe.draft_list(kind, found.content)
    return redirect(f"/shelf/preview/{edition}{'?guessed=1' if found.doubts else ''}")


def take_back(kind: FileKind[Any], request: PageRequest) -> Response:
    return redirect(f"/shelf/preview/{request.cafe.draft_earlier(kind.at_cafe.topic)}")


def preview(request: PageRequest) -> Response:
    edition = request.http.path_params["edition"]
    if not (new := request.cafe.draft(edition)):
        return redirect("/shelf")
    old = request.cafe.published(shared.topic_of(new))
    warnings = {
        "guessed": _(
            "The file was not UTF-8. If a name looks wrong, save it as UTF-8 and send it again."
        ),
        "overtaken": _("Someone has just changed this list. Look again before you send yours."),
    }
    keys = h.div(".row")[
        h.button(".primary")[_("Send to all tables")], h.a(".button", href="/shelf")[_("Cancel")]
    ]
    seen = layout.hidden("seen", old.edition if old else "")
    panel = layout.panel(
        _(new.kind.title),
        layout.hint(_("Nothing has changed yet.")),
        [h.p(".warning")[text] for flag, text in warnings.items() if request.query(flag)],
        list_preview.changes(old, new),
        request.form(f"/shelf/preview/{edition}", seen, keys),
    )
    return request.page("/shelf", list_account.beside(request, edition, panel))


def send(request: PageRequest) -> Response:
    cafe, edition = request.cafe, request.http.path_params["edition"]
    was_sent = any(each.id == edition for each in cafe.editions.values())
    if was_sent or cafe.publish_draft(edition, request.text("seen")):
        list_account.sent(request, edition)
        return redirect("/shelf?done=sent")
    return redirect(f"/shelf/preview/{edition}?overtaken=1")


def remove(kind: FileKind[Any], request: PageRequest) -> Response:
    request.cafe.remove(kind, request.text("name"))
    return redirect("/shelf?done=sent")


def blank(kind: FileKind[Any], _request: PageRequest) -> Response:
    return _saved(kind, kind.blank())


def export(kind: FileKind[Any], request: PageRequest) -> Response:
    one = (request.cafe.content(kind) or {}).get(request.query("name"))
    return _saved(kind, kind.export(one)) if one and kind.export else redirect("/shelf")


def _saved(kind: FileKind[Any], text: str) -> Response:
    media_type = "text/csv" if kind.is_spreadsheet else "text/plain"
    return Response(text, 200, layout.saved_as(kind.name + kind.ending), media_type)


def _panel(request: PageRequest, kind: FileKind[Any]) -> h.Element:
    if kind in OWN_PANELS:
        return OWN_PANELS[kind](request)
    cafe, content, path = kind.at_cafe, request.cafe.content(kind), f"/shelf/{kind.at_cafe.topic}"
    look = layout.key(_("See what it changes"))
    back = layout.key(_("Take back the last change"), "")
    link = h.a(".button", href=f"/shelf/{kind.name}{kind.ending}", download=True)[_("Blank list")]
    return layout.panel(
        cafe.heading(content) if content and cafe.heading else _(kind.title),
        layout.hint(_(cafe.hint)),
        (_each_file if kind.many else _whole)(request, kind, content) if content else None,
        request.upload_form(path, cafe.megabytes, look, several=kind.many),
        request.cafe.can_take_back(cafe.topic) and request.form(f"{path}/take-back", back),
        uptake.summary(request.cafe, cafe.topic),
        beside=link if kind.template and cafe.offers_blank else None,
    )


def _whole(request: PageRequest, kind: FileKind[Any], content: Any) -> h.Node:
    cafe = kind.at_cafe
    names = [name for name, _details in islice(kind.items(content), SAMPLE + 1)]
    chips = cafe.figures(content) if cafe.figures else names[:SAMPLE] + ["…"] * len(names[SAMPLE:])
    warning = cafe.warning(content)
    return [
        h.ul(".chips")[warning and h.li(".warning")[warning], (h.li[each] for each in chips)],
        _removal(request, kind),
    ]


def _each_file(request: PageRequest, kind: FileKind[Any], content: Any) -> h.Node:
    def row(name: str) -> h.Element:
        href = f"/shelf/{kind.at_cafe.topic}/file?{urlencode({'name': name})}"
        label = h.a(href=href, download=True)[name] if kind.export else h.span[name]
        return h.li[label, _removal(request, kind, layout.hidden("name", name))]

    return h.ul(".list")[map(row, sorted(content, key=str.casefold))]


def _removal(request: PageRequest, kind: FileKind[Any], *fields: h.Node) -> h.Node:
    if not kind.at_cafe.removal:
        return None
    key = layout.asking_key(_("Remove"), _(kind.at_cafe.removal))
    return request.form(f"/shelf/{kind.at_cafe.topic}/remove", fields, key)


def _routes(kind: FileKind[Any]) -> Iterator[Route]:
    path, most = f"/shelf/{kind.at_cafe.topic}", MOST_FILES if kind.many else 1
    yield post(f"{path}/take-back", partial(take_back, kind))
    if kind.files:
        return
    yield post(path, partial(upload, kind), megabytes=kind.at_cafe.megabytes, files=most)
    if kind.at_cafe.removal:
        yield post(f"{path}/remove", partial(remove, kind))
    if kind.export:
        yield download(f"{path}/file", partial(export, kind))
    if kind.template:
        yield download(f"/shelf/{kind.name}{kind.ending}", partial(blank, kind))


ROUTES = [
    get("/shelf", shelf_page),
    get("/shelf/preview/{edition}", preview),
    post("/shelf/preview/{edition}", send),
    *list_account.ROUTES,
    *(route for kind in kinds() for route in _routes(kind)),
]
