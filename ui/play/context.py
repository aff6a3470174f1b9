"""The parts of the table that a game's screens may use."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from msgspec import Struct

from companion.game import Draft
from companion.rules import A, H, Memory, S
from companion.session import Step
from companion.settings.model import TableSettings
from companion.store import Entry
from companion.store.shelf import Shelf
from companion.table.buttons import Buttons
from companion.table.match import Accepted, Match, Rejected
from companion.table.scheduler import Scheduler
from companion.table.timers import Timers
from companion.table.visit.visit import Visit
from companion.words import _
from ui.kit.keys import Choice
from ui.kit.screen import Navigator
from ui.kit.seats import Seat, seats_of
from ui.play.mute import Mute

if TYPE_CHECKING:
    from companion.table.races.race_control import RaceControl

T = TypeVar("T")


class Records(Memory, Protocol):
    """The part of the store that a game may use."""

    @property
    def trouble(self) -> str | None: ...

    @property
    def is_in_reserve(self) -> bool: ...

    def entry(self, game_id: str) -> Entry: ...

    def recall_all(self, prefix: str, kind: type[T]) -> dict[str, T]: ...


class Context(Struct, frozen=True):
    """What a game needs in order to be set up."""

    nav: Navigator
    settings: TableSettings
    visit: Visit  # the group's seats and choices, and the earlier games that it may see
    records: Records
    buttons: Buttons
    scheduler: Scheduler
    timers: Timers
    shelf: Shelf
    call_key: Callable[[], Choice | None]  # gives the Call staff key, at a table in a café
    data_dir: Path


class Play(Context, Generic[H, S, A], frozen=True):
    """What a game needs in order to be played: the `Context`, the match and its races."""

    match: Match[H, S, A]
    races: "RaceControl"
    mute: Mute
    again: Callable[[], object]  # seat the same players for another game
    leave: Callable[[], object]
    results_key: Callable[[], Choice | None]  # to the group's earlier results, if it has any
    way_back: Callable[[], Choice | None]  # to the game that a correction of this one interrupted

    @property
    def header(self) -> H:
        return self.match.header

    @property
    def state(self) -> S:
        return self.match.state

    @property
    def seats(self) -> list[Seat]:
        return seats_of(self.header)

    @property
    def names(self) -> list[str]:
        return self.match.names

    @property
    def last_step(self) -> Step[S, A]:
        """The step that Undo would take back. There must be one."""
        return self.match.step(self.match.position)

    def say_last_step(self) -> None:
        self.nav.say(self.match.describe(self.last_step))

    def do(self, action: A, carry: Iterable[Draft] = ()) -> bool:
        """Take a step. If the rules reject it, show the reason and give False."""
        outcome = self.match.submit(action, carry=carry)
        if isinstance(outcome, Rejected):
            self.nav.warn(outcome.reason)
        return isinstance(outcome, Accepted)

    def undo(self) -> None:
        if step := self.match.undo():
            self.took_back(self.match.describe(step))

    def redo(self) -> None:
        if step := self.match.redo():
            self.nav.say(_("Redone: {step}").format(step=self.match.describe(step)))

    def took_back(self, what: str) -> None:
        self.nav.say(_("Took back: {step}").format(step=what))


AnyPlay = Play[Any, Any, Any]
