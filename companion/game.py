"""What a game is. Each declares itself once, so that shared code need name none of them."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from companion.file_kind import FileKind
from companion.race.cue import Cue
from companion.race.edges import Input
from companion.race.timing import Timing
from companion.race.verdict import Decides, Verdict
from companion.rules import Action, Caution, Rules
from companion.session import Step
from companion.words import Message, _


class Narration(Protocol):
    """A game in words, for the history, Undo and `tableside replay`. A module can implement it."""

    def describe(self, step: Step[Any, Any], names: Sequence[str], /) -> str:
        """The step, in one line."""

    def details(self, step: Step[Any, Any], names: Sequence[str], /) -> Sequence[str]:
        """What followed from the step."""

    def caution(self, caution: Caution, names: Sequence[str], /) -> str: ...

    def standing(self, state: Any, names: Sequence[str], /) -> Sequence[str]:
        """How the game stands, or how it ended."""


class Draft(Struct, frozen=True):
    """Facts that the table has half entered. Give each kind a tag, and every field a default."""


D = TypeVar("D", bound=Draft)


class Position(Protocol):
    """A game in play, as its own code may see it."""

    @property
    def state(self) -> Any: ...

    def draft(self, kind: type[D]) -> D: ...


class Loss(Struct, frozen=True):
    """Who lost which race or, in a race for the first press, who won it."""

    input: Input
    seat: int
    judged: bool = False  # wired buttons named this seat, not the table or a keyboard
    margin_us: int | None = None
    runners_up: tuple[int, ...] = ()  # behind a winner, as far as the order is certain
    timing: Timing | None = None
    wrong: bool = False  # the seat pressed the other button
    overlapped: bool = False  # it was open together with another race, so is booked out of turn


class Penalty(Struct, frozen=True):
    """One way to settle a race, and the step that books it."""

    name: str
    label: Message
    action: Any


class CardRaces(Struct, frozen=True, kw_only=True):
    """Races that begin when a card turns over, and book a step for the seat that they name."""

    cards: Mapping[Input, str]  # the card that each input answers, marked for translation
    can_happen: Callable[[Any], bool]  # whether a race can start in this state
    penalties: Callable[[Position, Loss], Sequence[Penalty]]  # a lone one is booked at once
    # Ways to settle a race that name no seat.
    alternatives: Callable[[Position, Input], Sequence[Penalty]] = lambda _at, _input: ()
    decides: Decides = Decides.LAST
    barred: Callable[[Any], Collection[int]] = lambda _state: ()  # seats that may not race now
    linger_seconds: float = 10  # a booked ruling stays this long, for the table to dispute
    # For races that a host arms, one at a time: how long an early press locks its seat out.
    lockout_us: int = 0
    # What to say of a loss. It takes the state, the loss or None if booked, and the game's id.
    remark: "Callable[[Any, Loss | None, str], RaceRemark] | None" = None

    @property
    def waits_for_still(self) -> bool:
        """Whether any press wins, with no host to arm the race, so late hands must settle first."""
        return self.decides is Decides.FIRST and not self.lockout_us


NO_CARD_RACES = CardRaces(
    cards={}, can_happen=lambda _state: False, penalties=lambda _at, _loss: ()
)


class Tone(StrEnum):
    CUE = "cue"
    VERDICT = "verdict"
    TIE = "tie"
    FALSE_START = "false-start"
    VICTORY = "victory"
    DEFEAT = "defeat"
    ALARM = "alarm"
    HURRY = "hurry"
    SETBACK = "setback"
    GOOD_NEWS = "good-news"
    JOIN = "join"
    # We Care's moments
    WEEK = "week"
    LOW_RESERVE = "low-reserve"
    LAST_CARDS = "last-cards"
    COMPLICATION = "complication"
    BURNOUT = "burnout"
    SPECIALTY = "specialty"
    SUPPORT = "support"
    OVERFLOW = "overflow"
    QUARANTINE = "quarantine"
    HOUSES = "houses"
    CONTAGION = "contagion"
    # We Care's endings
    CURE = "cure"
    RESERVE_OUT = "reserve-out"
    BURNT_OUT = "burnt-out"
    HANDS_FULL = "hands-full"
    ALL_QUARANTINED = "all-quarantined"
    CONCEDED = "conceded"
    # The mask game's lost races, and its result
    WRONG_BUTTON = "wrong-button"
    STREAK = "streak"
    RIVALRY = "rivalry"
    NEAR_MISS = "near-miss"
    FIRST_LOSS = "first-loss"
    FAR_BEHIND = "far-behind"
    DRUM_ROLL = "drum-roll"
    REVEAL = "reveal"


class Speech(StrEnum):
    """What an announcement's words are, since a table may want only some read aloud."""

    VERDICT = "verdict"
    STORY = "story"


class Announcement(Struct, frozen=True):
    """What the speaker, the voice and the lights make of a step."""

    tone: Tone | None = None
    words: str = ""
    seats: tuple[int, ...] = ()
    speech: Speech = Speech.VERDICT


class RaceRemark(Struct, frozen=True):
    """A line and a sound for a lost race. It holds no name, since names can change or be hidden."""

    tone: Tone
    line: str  # marked for translation
    seats: Mapping[str, int]  # the seat for each field of the line that takes a name
    figures: Mapping[str, str]

    def words(self, names: Sequence[str]) -> str:
        named = {field: names[seat] for field, seat in self.seats.items()}
        return _(self.line).format(**named, **self.figures)

    def announcement(self, names: Sequence[str]) -> Announcement:
        return Announcement(self.tone, self.words(names), speech=Speech.STORY)


class InTurn(Struct, frozen=True):
    seat: int | None  # None between turns, and once play is over
    turn: Hashable  # changes with each new turn, even if one seat has two in a row


class Turns(Struct, frozen=True):
    """How a game's turns go, for the turn clock to follow."""

    now: Callable[[Any], InTurn | None]  # from a state; None leaves the clock to pass by itself
    end: Action
    give: Callable[[int], Action]  # makes it that seat's turn


class Workings(Struct, frozen=True):
    """The rules and narration of a game, loaded when it is first played."""

    rules: Rules[Any, Any, Any]
    narration: Narration
    races: Callable[[Any], CardRaces] = lambda _header: NO_CARD_RACES
    # In a game of called rounds, this makes the step for a verdict, from the verdict, the number of
    # seats, the cue and the tie window.
    round_of: Callable[[Verdict, int, Cue, int], Action] | None = None
    playing: Callable[[Any], tuple[int, ...]] | None = None  # who plays, if seats can sit out
    announce: Callable[[Step[Any, Any], Sequence[str]], Announcement] | None = None
    finale: Callable[[Any], Tone] | None = None  # from the last state, if endings have own sounds
    turns: Turns | None = None


@dataclass(frozen=True, kw_only=True)
class Game:
    name: str  # in logs, the store and the settings
    title: str  # marked for translation
    seats: range
    load: Callable[[], Workings]  # called on first use, so that the table starts quickly
    box_titles: tuple[str, ...] = ()  # what a shelf may call it, if it comes in a box
    cooperative: bool = False
    defeats: Mapping[str, str] = field(default_factory=dict)  # a label for each of its causes
    inputs: tuple[Input, ...] = ()  # the buttons that each seat races with
    needs_buttons: bool = False
    has_races: bool = True  # False if its buttons only tell who sits where
    # The kinds of file that an owner can install for it. Called on first use, like `load`.
    file_kinds: Callable[[], Sequence[FileKind[Any]]] = tuple

    @cached_property
    def workings(self) -> Workings:
        return self.load()

    @property
    def rules(self) -> Rules[Any, Any, Any]:
        return self.workings.rules

    @property
    def narration(self) -> Narration:
        return self.workings.narration
