"""The Rulebooks page: upload many, check their titles, and see which games and tables lack them."""

from urllib.parse import urlencode

import htpy as h
from starlette.responses import FileResponse, Response

from companion.errors import TablesideError
from companion.library.reading import MOST_FILES
from companion.library.rulebooks.keeping import TOPIC
from companion.library.rulebooks.kind import RULEBOOKS, counted
from companion.library.rulebooks.reading import MEGABYTES, ending_of, too_big
from companion.library.shelf.kind import SHELF
from companion.title import sort_key
from companion.words import _
from ui.web import layout, sending, uptake
from ui.web.pages.rulebook_lists import PATH, Lists
from ui.web.request import PageRequest
from ui.web.routing import download, get, post, redirect


def summary(request: PageRequest) -> h.Element:
    """The panel that leads here from the Shelf page."""
    books = request.site.rulebooks
    listed, lacking = books.listed(), len(books.matcher().without_rulebook())
    return layout.panel(
        counted(len(listed)) if listed else _("Rulebooks"),
        layout.hint(_(RULEBOOKS.at_cafe.hint)),
        bool(listed and lacking) and h.p[_("Games with none: {count}").format(count=lacking)],
        h.div[h.a(".button.primary", href=PATH)[_("Add or change rulebooks")]],
        uptake.summary(request.cafe, TOPIC),
    )


def rulebooks_page(request: PageRequest) -> Response:
    books = request.site.rulebooks
    tray, listed, matcher = books.tray(), books.listed(), books.matcher()
    back = layout.key(_("Take back the last change"), "")
    tables = TOPIC in request.cafe.editions and layout.panel(
        _("Tables"),
        uptake.summary(request.cafe, TOPIC),
        request.cafe.can_take_back(TOPIC) and request.form(f"/shelf/{TOPIC}/take-back", back),
    )
    no_shelf = _("Upload your shelf too, and files are matched to its games by their names.")
    adding = layout.panel(
        _("Rulebooks"),
        layout.hint(_(RULEBOOKS.at_cafe.hint)),
        not request.cafe.edition_of(SHELF.at_cafe.topic) and h.p(".warning")[no_shelf],
        _chooser(request),
    )
    return request.page(
        "/shelf",
        h.div(".columns")[adding, tables],
        Lists(request, tray, listed, matcher).panel(),
        h.datalist("#titles")[(h.option(value=title.full_name) for title in matcher.titles)],
        done={"sent": _(uptake.SENT)},
    )


def _chooser(request: PageRequest) -> h.Node:
    label = _("Any number of PDFs, of up to {count} MB each").format(count=MEGABYTES)
    return sending.form(request, f"{PATH}/upload", label, MEGABYTES, several=True)


def upload(request: PageRequest) -> Response:
    books = request.site.rulebooks
    if name := request.text("too_big"):
        books.refuse(name, str(too_big()))
    elif name := request.text("unreadable"):
        books.refuse(name, _("The file has changed since it was chosen. Choose it again."))
    else:
        with request.site.one_file_at_a_time():
            for each in request.files():
                books.receive(each.filename or "", each.file, each.size or 0)
    return sending.answer(request, PATH)


def choose(request: PageRequest) -> Response:
    request.site.rulebooks.choose(request.text("digest"), request.text("title"))
    return _stay()


def leave(request: PageRequest) -> Response:
    request.site.rulebooks.leave_out(request.text("digest"))
    return _stay()


def leave_unsure(request: PageRequest) -> Response:
    books = request.site.rulebooks
    books.leave_out(*(each.book.digest for each in books.tray().unsure))
    return redirect(PATH)


def clear(request: PageRequest) -> Response:
    request.site.rulebooks.forget_refusals()
    return redirect(PATH)


def send(request: PageRequest) -> Response:
    request.site.rulebooks.send()
    return redirect(f"{PATH}?done=sent")


def retitle(request: PageRequest) -> Response:
    request.site.rulebooks.retitle(request.text("name"), request.text("title"))
    return _stay()


def remove(request: PageRequest) -> Response:
    request.site.rulebooks.remove(request.text("name"))
    return _stay()


def find(request: PageRequest) -> Response:
    return redirect(f"{PATH}?{urlencode({key: request.text(key) for key in ('show', 'find')})}")


def file(request: PageRequest) -> Response:
    books = request.site.rulebooks
    book = books.listed().get(request.query("name"))
    if not book or not (path := books.files.find(book.digest)):
        raise TablesideError(_("The café does not have its file. Add it again."))
    name = "".join(filter(str.isascii, sort_key(book.name)))[:60] or "rulebook"
    headers = layout.saved_as(name + ending_of(path))
    return FileResponse(path, headers=headers, media_type="application/octet-stream")


def _stay() -> Response:
    """The page keeps its place, and brings its lists up to date."""
    return Response(status_code=204)


ROUTES = [
    get(PATH, rulebooks_page),
    post(f"{PATH}/upload", upload, megabytes=MEGABYTES, files=MOST_FILES),
    post(f"{PATH}/choose", choose),
    post(f"{PATH}/leave", leave),
    post(f"{PATH}/leave-unsure", leave_unsure),
    post(f"{PATH}/clear", clear),
    post(f"{PATH}/send", send),
    post(f"{PATH}/retitle", retitle),
    post(f"{PATH}/remove", remove),
    post(f"{PATH}/find", find),
    download(f"{PATH}/file", file),
]
