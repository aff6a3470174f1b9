"""How each column of a list was understood, and what was left out. A tap corrects it."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from companion.formats.account import LEFT_OUT, Account, Part, RemarkedRows
from companion.words import _, ngettext
from ui.kit import icons, parts, theme
from ui.kit.art import Svg
from ui.kit.box import Box
from ui.kit.dialogs import Question
from ui.kit.page import OnTap, Page
from ui.kit.paged import Paged
from ui.kit.reading import ReadingDialog
from ui.kit.screen import Navigator
from ui.kit.theme import Style

LINES_SHOWN = 4
ROWS_SHOWN = 9
MEANINGS_SHOWN = 12

Correct = Callable[[str, str], object]  # takes a part's id, and its meaning


class Line(NamedTuple):
    key: str
    title: str
    meaning: str
    examples: str
    why: str
    is_doubt: bool
    is_routine: bool
    icon: Svg
    on_tap: OnTap


class ListAccount(Paged):
    """Its keys are the parts' ids, and `rows-0` and on. With a `fault`, there is no `go-on`."""

    close_up = True

    def __init__(self, nav: Navigator, correct: Correct) -> None:
        super().__init__(nav)
        self.correct = correct
        self._order: dict[str, int] = {}

    def show(self, account: Account, then: OnTap | None, fault: str) -> None:
        """Show a new reading. A column keeps its place, so that its owner sees what changed."""
        lines = [
            *map(self._part, account.parts_in_order()),
            *(self._remark(*each) for each in enumerate(account.remarks_in_order())),
        ]
        lines.sort(key=lambda line: (not line.is_doubt, line.is_routine))
        for line in lines:
            self._order.setdefault(line.key, len(self._order))
        self.lines = sorted(lines, key=lambda line: self._order[line.key])
        self.then, self.fault = then, fault

    def draw(self, page: Page) -> None:
        below, body = self.titled(page, _("How the list was read")).cut_bottom(theme.TARGET)
        onward, pager = below.cut_right(220)
        page.key(onward, "go-on", _("Next"), self.then, Style.PRIMARY)
        rows = LINES_SHOWN - bool(self.fault)
        cells = body.rows(LINES_SHOWN)
        if self.fault:
            self._draw_fault(page, cells[0])
        if (pages := ceil(len(self.lines) / rows)) > 1:
            self.draw_pager(page, pager, pages)
        shown = self.lines[min(self.at, pages - 1) * rows :][:rows]
        for cell, line in zip(cells[-rows:], shown, strict=False):
            _draw_line(page, cell, line)

    def _draw_fault(self, page: Page, box: Box) -> None:
        lines = [line.strip() for line in self.fault.splitlines()]
        if lines[1:]:
            whole = ReadingDialog(
                self.nav, _("Faults"), [("", each) for each in lines], close_up=True
            )
            page.key(box, "faults", "", partial(self.nav.open, whole))
        page.text(box.inset(16, 3), " ".join(lines), colour=theme.WARNING, bold=True, elide=True)

    def _part(self, part: Part) -> Line:
        ask = partial(self.nav.open, MeaningDialog(self.nav, part, self.correct))
        words = part.name, part.options[part.meaning], " · ".join(part.examples), part.why
        icon = icons.MINUS if part.meaning == LEFT_OUT else icons.TICK
        return Line(part.id, *words, part.is_doubt, part.is_routine, icon, ask)

    def _remark(self, at: int, remark: RemarkedRows) -> Line:
        count = len(remark.rows)
        title = ngettext("{n} row", "{n} rows", count).format(n=count)
        show = partial(self.nav.open, RowList(self.nav, title, remark))
        words = title, "", remark.rows[0], remark.why
        return Line(f"rows-{at}", *words, remark.is_doubt, False, icons.LIST, show)


def _draw_line(page: Page, box: Box, line: Line) -> None:
    page.key(box, line.key, "", line.on_tap)
    mark, face = box.inset(12, 3).cut_left(28, 12)
    colour = theme.ACCENT if line.icon == icons.TICK else theme.QUIET
    icon, colour = (icons.ALERT, theme.WARNING) if line.is_doubt else (line.icon, colour)
    page.art(mark, icon, colour)
    texts = [
        (line.examples, theme.TEXT),
        (line.why, theme.WARNING if line.is_doubt else theme.QUIET),
    ]
    texts = [each for each in texts if each[0]]
    top, *rest = face.centred(face.w, 25 * (1 + len(texts))).rows(1 + len(texts), 0)
    title, meaning = top.columns(2)
    page.text(title, line.title, bold=True, elide=True)
    page.text(meaning, line.meaning, colour=colour, bold=True, align="right")
    for row, (text, ink) in zip(rest, texts, strict=True):
        page.text(row, text, colour=ink, elide=True)


class MeaningDialog(Question, Paged):
    """Asks what a column holds, with a key `means-…` for each answer."""

    close_up = True

    def __init__(self, nav: Navigator, part: Part, correct: Correct) -> None:
        super().__init__(nav, _("What is this?"))
        self.part, self.correct = part, correct

    def draw(self, page: Page) -> None:
        part = self.part
        about, body = self.titled(page, self.title).cut_top(104)
        page.panel(about)
        name, examples, why = about.inset(16, 2).rows((1, 1, 2), 0)
        page.text(name, part.name, bold=True, elide=True)
        page.text(examples, " · ".join(part.examples), elide=True)
        page.text(why, part.why, colour=theme.QUIET, top=True, elide=True)
        options: Sequence[tuple[str, str]] = list(part.options.items())
        body, shown = self.paged(page, body, options, MEANINGS_SHOWN)
        for cell, (meaning, label) in zip(body.grid(3, 4), shown, strict=False):
            pick = partial(self.answer, self.correct, part.id, meaning)
            style = parts.lit(meaning == part.meaning)
            page.key(cell, f"means-{meaning}", label, pick, style, size=theme.CLOSE_UP)


class RowList(Paged):
    close_up = True

    def __init__(self, nav: Navigator, title: str, remark: RemarkedRows) -> None:
        super().__init__(nav)
        self.title, self.remark = title, remark

    def draw(self, page: Page) -> None:
        why, body = self.titled(page, self.title).cut_top(52)
        page.text(why.inset(6, 0), self.remark.why, bold=True)
        body, shown = self.paged(page, body, self.remark.rows, ROWS_SHOWN)
        page.panel(body)
        for cell, row in zip(body.inset(16, 6).rows(ROWS_SHOWN, 0), shown, strict=False):
            page.text(cell, row, elide=True)
