"""The lists on the Rulebooks page: files to check, those sent, and games that have none."""

from collections.abc import Callable, Sequence, Sized
from math import ceil
from typing import TypeVar
from urllib.parse import urlencode

import htpy as h

from companion.cafe.server.rulebooks import Tray, Upload
from companion.library.rulebooks.keeping import LONGEST_TEXT, Listed, Rulebook
from companion.library.rulebooks.kind import RULEBOOKS, described
from companion.library.rulebooks.matching import Matcher
from companion.title import sort_key
from companion.words import N_, _, ngettext
from ui.web import layout
from ui.web.request import PageRequest

T = TypeVar("T")

PATH = "/rulebooks"
ROWS = 20
VIEWS = {
    "unsure": N_("To check"),
    "ready": N_("Ready"),
    "refused": N_("Not added"),
    "sent": N_("Sent"),
    "lacking": N_("Games with none"),
}


class Lists:
    """The page's long lists, one at a time. Each row has an id, so typing in it outlasts news."""

    def __init__(self, request: PageRequest, tray: Tray, listed: Listed, matcher: Matcher) -> None:
        self._request, self._matcher, self._tray = request, matcher, tray
        self._books = sorted(listed.values(), key=lambda book: sort_key(book.name))
        self._absent = {each.digest for each in request.site.rulebooks.files.lacking(self._books)}
        self._books.sort(key=lambda book: book.digest not in self._absent)
        self._lacking = matcher.without_rulebook()
        lists: list[Sized] = [tray.unsure, tray.ready, tray.refused, self._books, self._lacking]
        self._counts = {view: len(each) for view, each in zip(VIEWS, lists, strict=True) if each}
        asked = request.query("show")
        self._view = asked if asked in self._counts else next(iter(self._counts), "")

    def panel(self) -> h.Element:
        tabs = h.div("#views.tabs")[
            (
                h.a(href=f"{PATH}?show={view}", aria_current=view == self._view and "true")[
                    f"{_(VIEWS[view])} · {count}"
                ]
                for view, count in self._counts.items()
            )
        ]
        parts = [self._send(), tabs, self._rows()] if self._view else layout.hint(_("None yet"))
        return h.section("#rulebook-lists.panel", data_live=True)[parts]

    def _send(self) -> h.Node:
        if not (count := len(self._tray.ready)):
            return None
        label = ngettext(
            "Send {n} rulebook to all tables", "Send {n} rulebooks to all tables", count
        )
        return self._request.form(f"{PATH}/send", layout.key(label.format(n=count)), id="send")

    def _rows(self) -> h.Node:
        tray, form = self._tray, self._request.form
        match self._view:
            case "unsure":
                hint = _("These are sent only once you have said which game each is for.")
                rest = layout.asking_key(_("Leave all of these out"), _("Leave them all out?"))
                return [
                    h.p("#why.quiet")[hint],
                    self._paged(tray.unsure, lambda each: each.file, self._upload),
                    form(f"{PATH}/leave-unsure", rest, id="leave-unsure"),
                ]
            case "ready":
                return self._paged(tray.ready, lambda e: f"{e.match.title} {e.file}", self._upload)
            case "refused":
                clear = form(f"{PATH}/clear", layout.key(_("Clear"), ""), id="clear")
                return [self._paged([*tray.refused.items()], lambda e: e[0], _refusal), clear]
            case "sent":
                return self._paged(self._books, lambda book: book.name, self._sent)
        return self._paged(self._lacking, str, lambda title: h.p(".book")[title])

    def _paged(
        self, items: Sequence[T], words: Callable[[T], str], row: Callable[[T], h.Node]
    ) -> h.Node:
        typed, asked = self._request.query("find"), self._request.query("page")[:6]
        found = (
            [each for each in items if sort_key(typed) in sort_key(words(each))] if typed else items
        )
        pages = max(ceil(len(found) / ROWS), 1)
        at = min(int(asked) if asked.isdecimal() else 0, pages - 1)

        def step(to: int, label: str) -> h.Element:
            href = f"{PATH}?{urlencode({'show': self._view, 'find': typed, 'page': to})}"
            return h.a(class_=["button", not 0 <= to < pages and "unseen"], href=href)[label]

        search = self._request.form(
            f"{PATH}/find",
            layout.hidden("show", self._view),
            h.div(".beside")[
                _labelled(_("Search"), h.input(type="text", name="find", value=typed)),
                h.button[_("Search")],
            ],
            id="find",
        )
        return [
            bool(typed or len(items) > ROWS) and search,
            [row(each) for each in found[at * ROWS :][:ROWS]]
            or layout.hint(_("Nothing was found.")),
            pages > 1
            and h.div("#pages.steps")[step(at - 1, "‹"), f"{at + 1} / {pages}", step(at + 1, "›")],
        ]

    def _upload(self, each: Upload) -> h.Element:
        digest, title = layout.hidden("digest", each.book.digest), each.match.title
        guesses = [
            self._request.form(
                f"{PATH}/choose",
                digest,
                h.button(name="title", value=guess)[_("It is {title}").format(title=guess)],
            )
            for guess in (() if title else each.match.guesses)
        ]
        out = self._request.form(f"{PATH}/leave", digest, h.button[_("Leave it out")])
        other = [self._title_form("choose", digest, title), h.div(".row")[out]]
        return h.div(".book", id=f"file-{each.book.digest}")[
            self._heading(title or each.file, each.file if title else "", each.book),
            title and self._off_shelf(title),
            guesses and h.div(".row")[guesses],
            h.details[h.summary[_("Change") if title else _("Another game…")], other]
            if title or guesses
            else other,
        ]

    def _sent(self, book: Rulebook) -> h.Element:
        name, is_absent = layout.hidden("name", book.name), book.digest in self._absent
        key = h.button(data_confirm=_(RULEBOOKS.at_cafe.removal))[_("Remove")]
        href = f"{PATH}/file?{urlencode({'name': book.name})}"
        return h.div(".book", id=f"sent-{sort_key(book.name)}")[
            self._heading(book.title, book.label, book),
            is_absent and h.p(".danger")[_("The café does not have its file. Add it again.")],
            self._off_shelf(book.title),
            h.details[
                h.summary[_("Change")],
                self._title_form("retitle", name, book.title),
                h.div(".row")[
                    not is_absent and h.a(".button", href=href, download=True)[_("Download")],
                    self._request.form(f"{PATH}/remove", name, key),
                ],
            ],
        ]

    def _heading(self, name: str, file: str, book: Rulebook) -> h.Element:
        return h.p[h.strong[name], h.br, h.span(".quiet")[file and f"{file} · ", described(book)]]

    def _off_shelf(self, title: str) -> h.Node:
        return not self._matcher.is_on_shelf(title) and h.p(".warning")[_("Not on the shelf")]

    def _title_form(self, action: str, which: h.Node, title: str) -> h.Element:
        field = h.input(
            type="text",
            name="title",
            value=title,
            list="titles",
            required=True,
            maxlength=LONGEST_TEXT,
            autocomplete="off",
            placeholder=_("Which game?"),
        )
        keys = h.div(".beside")[_labelled(_("Which game?"), field), h.button[_("Save")]]
        return self._request.form(f"{PATH}/{action}", which, keys)


def _labelled(label: str, field: h.VoidElement) -> h.Element:
    return h.label[h.span(".spoken")[label], field]


def _refusal(refused: tuple[str, str]) -> h.Element:
    return h.p(".book")[h.strong[refused[0]], h.br, h.span(".danger")[refused[1]]]
