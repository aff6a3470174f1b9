"""How an owner's list was understood, and the owner's corrections to that."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from companion.errors import TablesideError
from companion.formats.text import word
from companion.words import _

LEFT_OUT = "none"  # the meaning of a column or a tab that is not read
FORGET = "auto"  # in place of a meaning: drop what was chosen before
LISTS_REMEMBERED = 8
SAME_LIST = 0.6  # the share of their marks that two files of one list have in common


def column_id(heading: str) -> str:
    return f"column:{word(heading) or heading}"


def tab_id(name: str) -> str:
    return f"tab:{word(name) or name}"


OTHER_TABS = "tabs"
FIRST_ROW = "first-row"


class Part(Struct):
    """A column, a tab or a first row: something whose meaning the owner can correct."""

    id: str
    name: str
    meaning: str
    options: dict[str, str]  # each meaning that it could have, in words, the likeliest first
    examples: list[str] = []
    why: str = ""
    is_doubt: bool = False
    is_routine: bool = False  # it is left out, and nobody would miss it

    @property
    def is_missed(self) -> bool:
        return self.meaning == LEFT_OUT and not self.is_routine

    def line(self) -> str:
        examples = f" ({'; '.join(self.examples)})" if self.examples else ""
        why = f". {self.why}" if self.why else ""
        words = _("{name}: {meaning}").format(name=self.name, meaning=self.options[self.meaning])
        return words + examples + why


class RemarkedRows(Struct):
    """Rows that were left out, or read with doubt, for one reason."""

    why: str
    is_doubt: bool = False
    rows: list[str] = []


class Choices(Struct, frozen=True):
    """What the owner chose for one list."""

    marks: list[str]  # its headings, by which its next file is known
    choices: dict[str, str]


class Corrections(Struct, frozen=True):
    given: dict[str, str] = {}  # a meaning for each part's id, the latest last
    remembered: list[Choices] = []

    def plus(self, choices: Mapping[str, str]) -> "Corrections":
        earlier = {part: meaning for part, meaning in self.given.items() if part not in choices}
        return Corrections(earlier | dict(choices), self.remembered)


UNCORRECTED = Corrections()


class Account(Struct):
    """How a list was read: each column's meaning, and the rows left out. Its reader fills it in."""

    corrections: Corrections = UNCORRECTED
    parts: list[Part] = []
    remarks: dict[str, RemarkedRows] = {}
    memory: Choices = Choices([], {})  # of this list, once it is recognised
    recalled: Choices | None = None
    asked: set[str] = set()  # the ids that were looked for

    def recognise(self, marks: Iterable[str]) -> None:
        """Bring back what the owner chose the last time that they installed this list."""
        ours = set(filter(None, map(word, marks)))

        def likeness(memory: Choices) -> float:
            return len(ours.intersection(memory.marks)) / max(len(ours.union(memory.marks)), 1)

        nearest = max(self.corrections.remembered, key=likeness, default=None)
        self.recalled = nearest if nearest and likeness(nearest) >= SAME_LIST else None
        before = self.recalled.choices if self.recalled else {}
        if OTHER_TABS in self.corrections.given:
            before = {part: each for part, each in before.items() if not part.startswith("tab:")}
        choices = Corrections(before).plus(self.corrections.given).given
        kept = {part: meaning for part, meaning in choices.items() if meaning != FORGET}
        self.memory = Choices(sorted(ours), kept)

    def choice(self, *ids: str) -> str | None:
        """The meaning that the owner last gave to a part, under any of its ids."""
        self.asked.update(ids)
        choices = self.memory.choices
        return next((choices[each] for each in reversed(choices) if each in ids), None)

    def rank(self, *ids: str) -> int:
        """The order in which the owner chose this part's meaning. A later choice is higher."""
        return max(at for at, each in enumerate(self.memory.choices) if each in ids)

    def as_chosen(self, *ids: str) -> str:
        is_new = any(each in self.corrections.given for each in ids)
        return _("As you chose.") if is_new else _("As you chose last time.")

    def remark(self, why: str, row: object, *about: str, is_doubt: bool = True) -> None:
        line = " · ".join([_("Row {row}").format(row=row), *filter(None, about)])
        remark = self.remarks.setdefault(why, RemarkedRows(why))
        remark.rows.append(line)
        remark.is_doubt |= is_doubt

    @property
    def needs_a_look(self) -> bool:
        """Whether anything is in doubt, or left out that the owner may miss."""
        return any(each.is_doubt for each in self.remarks.values()) or any(
            part.is_doubt or part.is_missed for part in self.parts
        )

    def parts_in_order(self) -> list[Part]:
        """The doubts, then what is read, then the rest."""
        return sorted(
            self.parts,
            key=lambda part: (not part.is_doubt, part.meaning == LEFT_OUT, part.is_routine),
        )

    def remarks_in_order(self) -> list[RemarkedRows]:
        return sorted(self.remarks.values(), key=lambda remark: not remark.is_doubt)

    def to_remember(self) -> list[Choices] | None:
        """What to keep once the list is installed. None if that is as it was."""
        others = [each for each in self.corrections.remembered if each != self.recalled]
        kept = ([self.memory] if self.memory.choices else []) + others
        return kept[:LISTS_REMEMBERED] if kept != self.corrections.remembered else None


class NeedsCorrection(TablesideError):
    """A list that cannot be read as it was understood. Its owner may know better."""

    def __init__(self, cause: str, account: Account) -> None:
        super().__init__(cause)
        self.account = account
