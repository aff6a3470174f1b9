"""The verdicts that wait on the table, and the penalties that they book."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count

from msgspec.structs import replace

from companion.game import CardRaces, Loss, Penalty
from companion.race.edges import Input
from companion.race.trace import Trace
from companion.race.verdict import Finding, Verdict
from companion.table.events import Answered, Ruled, Settled, Trouble
from companion.table.match import Rejected
from companion.table.races.commentary import Commentary
from companion.table.races.recorder import TraceRecorder
from companion.table.races.saved_rulings import SavedRulings
from companion.table.races.track import Track
from companion.table.ruling import Ruling, same_finding
from companion.table.scheduler import Timer
from companion.words import _

MOST_PENDING = 10


class Rulings:
    """The open rulings of one match, which the table settles newest first.

    A call about an older ruling, or a closed one, does nothing.
    """

    def __init__(self, track: Track, races: CardRaces) -> None:
        self._track, self._match, self._races = track, track.match, races
        self._saved = SavedRulings(track)
        found = self._saved.read()
        self._pending = [ruling for ruling, _recorder in found]
        self._recorders = {ruling.id: recorder for ruling, recorder in found if recorder}
        self._ids = count(max((ruling.id for ruling in self._pending), default=0) + 1)
        # A ruling the table answered, so the judge may not change it.
        self._disputed: int | None = None
        self._booking: tuple[Penalty, int] | None = None  # with the match's revision after it
        self._linger = Timer()
        self.commentary = Commentary(track, races)
        self._is_held = self._is_changing = self._is_closed = False
        for ruling_id in self._recorders:
            self.keep_trace(ruling_id)

    @property
    def pending(self) -> tuple[Ruling, ...]:
        """The open rulings, oldest first. All but the last are unpaid losses, or ties."""
        return tuple(self._pending)

    @property
    def has_room(self) -> bool:
        """Whether another ruling could open without closing one that still needs the table."""
        return len(self._pending) < MOST_PENDING and all(each.loss for each in self._pending)

    def trace(self, ruling_id: int) -> Trace | None:
        recorder = self._recorders.get(ruling_id)
        return recorder.trace if recorder else None

    def penalties(self, ruling: Ruling) -> Sequence[Penalty]:
        """The ways to pay for a ruling, or only the one that is booked."""
        if ruling.booked and self._booking:
            return self._booking[:1]
        if ruling.needs_card or not (loss := ruling.known_loss):
            return ()
        return self._races.penalties(self._match, loss)

    def alternatives(self, input: Input) -> Sequence[Penalty]:
        return self._races.alternatives(self._match, input)

    # What the table says

    def pay(self, ruling_id: int, penalty: str) -> None:
        if ruling := self._newest(ruling_id):
            with self._changing(disputed=ruling_id):
                if not ruling.booked:
                    self._book(_named(penalty, self.penalties(ruling)))
                self._close()

    def overrule(self, ruling_id: int, loser: int, input: Input | None = None) -> None:
        """Name the loser, and the card if the buttons had that wrong too."""
        if ruling := self._newest(ruling_id):
            with self._changing(disputed=ruling_id):
                self._take_back()
                loss = Loss(input or ruling.input, loser)
                self._pending[-1] = Ruling(
                    ruling_id,
                    ruling.verdict,
                    loss,
                    by_table=True,
                    needs_card=ruling.needs_card and input is None,
                    overlapped=ruling.overlapped,
                )
                if len(penalties := self.penalties(self._pending[-1])) == 1:
                    self._book(penalties[0])
                    self._close()

    def choose_card(self, ruling_id: int, input: Input) -> None:
        """Name the card, when the buttons could not say which it was or both inputs ran a race."""
        ruling = self._newest(ruling_id)
        if ruling and ruling.needs_card:
            with self._changing():
                self._pending[-1] = ruling.of_card(input)
        elif ruling and (rival := ruling.verdict.rival):
            verdict = rival if rival.input is input else ruling.verdict
            if len(verdict.seats) == 1:
                self.overrule(ruling_id, verdict.seats[0], input)
                return
            if verdict.seats:
                verdict = replace(verdict, outcome=Finding.TIE, reason=None, rival=None)
            with self._changing(disputed=ruling_id):
                self._pending[-1] = Ruling(ruling_id, verdict, overlapped=ruling.overlapped)

    def choose_alternative(self, ruling_id: int, input: Input, name: str) -> None:
        if self._newest(ruling_id):
            with self._changing(disputed=ruling_id):
                self._take_back()  # first, since what the game offers depends on its state
                self._book(_named(name, self.alternatives(input)))
                self._close()

    def dismiss(self, ruling_id: int) -> None:
        """Close a ruling as no race at all, and take back anything that it booked."""
        if self._newest(ruling_id):
            self._answer(ruling_id, dismissed=True)
            with self._changing():
                self._take_back()
                self._close()

    # What race control says

    def open(self, verdict: Verdict, recorder: TraceRecorder, *, announce: bool = True) -> int:
        """Open a ruling, and return its id.

        The previous ruling waits beneath it if that is an unpaid loss or a tie, and is otherwise
        closed. One that is not announced may yet be withdrawn, so its frame waits for no commit.
        """
        with self._changing(saves_first=announce):
            if self._pending and not self._pending[-1].is_owed:
                self._close()
            elif len(self._pending) == MOST_PENDING:
                self._track.listeners.tell(Trouble(_("Too many races wait. One was not booked.")))
                self._close()
            ruling = self._ruling(next(self._ids), verdict)
            self._pending.append(ruling)
            if self._pending[1:]:
                self._pending = [replace(each, overlapped=True) for each in self._pending]
            self._recorders[ruling.id] = recorder
        if announce:
            self._track.listeners.tell(Ruled(ruling))
        return ruling.id

    def announce(self, ruling_id: int) -> None:
        if ruling := self._newest(ruling_id):
            self._track.listeners.tell(Ruled(ruling))

    def update(self, ruling_id: int, verdict: Verdict) -> None:
        """Update a ruling with a later verdict of the same race, if the finding is the same."""
        if (ruling := self._newest(ruling_id)) and same_finding(ruling.verdict, verdict):
            with self._changing():
                loss = (
                    ruling.loss
                    if ruling.by_table
                    else self._ruling(ruling_id, verdict, ruling).loss
                )
                self._pending[-1] = replace(ruling, verdict=verdict, loss=loss)

    def withdraw(self, ruling_id: int, *, even_if_disputed: bool = False) -> bool:
        """Take back a ruling whose verdict has changed.

        False if the table has already answered it.
        """
        if ruling_id == self._disputed and not even_if_disputed:
            return False
        if self._newest(ruling_id):
            if recorder := self._recorders.get(ruling_id):
                recorder.drop()
            with self._changing():
                self._take_back()
                self._close()
        return True

    def dispute(self, ruling_id: int) -> Ruling | None:
        """Mark a ruling for a rematch, so that its first race can no longer change it."""
        self._answer(ruling_id)
        return self._newest(ruling_id)

    def rerule(self, ruling_id: int, verdict: Verdict, recorder: TraceRecorder) -> None:
        """Replace a ruling's verdict with that of its rematch."""
        if before := self._newest(ruling_id):
            with self._changing():
                self._take_back()
                self._pending[-1] = ruling = self._ruling(ruling_id, verdict, before)
                self._recorders[ruling_id] = recorder
            self._track.listeners.tell(Ruled(ruling))
            self._track.scheduler.after_frame(self.save)  # the trace is stored by then

    def keep_trace(self, ruling_id: int) -> None:
        if recorder := self._recorders.get(ruling_id):
            recorder.keep(then=self.save)

    def hold(self, held: bool) -> None:
        """Stop booked rulings from clearing themselves, or let them again."""
        if held != self._is_held:
            self._is_held = held
            self._set_linger()

    def review(self) -> None:
        """Bring the rulings up to date after a step, an undo or a redo."""
        if not self._is_changing:
            with self._changing():
                pass

    def close(self) -> None:
        self.save()
        self._is_closed = True
        self.commentary.follow(None)
        self._linger.cancel()

    # The newest ruling

    def _newest(self, ruling_id: int) -> Ruling | None:
        is_open = self._pending and not self._is_closed and self._pending[-1].id == ruling_id
        return self._pending[-1] if is_open else None

    def _ruling(self, ruling_id: int, verdict: Verdict, before: Ruling | None = None) -> Ruling:
        ruling = Ruling.of(ruling_id, verdict, self._track.buttons.source.kind)
        if before and before.overlapped:
            ruling = replace(ruling, overlapped=True)
        if len(self._races.cards) > 1 and self._track.has_single_buttons:
            return ruling.of_card(before.card if before else None)
        return ruling

    def _answer(self, ruling_id: int, *, dismissed: bool = False) -> None:
        self._disputed = ruling_id
        self._track.listeners.tell(Answered(ruling_id, dismissed))

    @contextmanager
    def _changing(self, disputed: int | None = None, *, saves_first: bool = True) -> Iterator[None]:
        """Wrap a change to the rulings.

        Afterwards, drop those that are out of date, and book a penalty that needs no choice. A
        ruling that does need a choice is saved before it is shown.
        """
        if disputed:
            self._answer(disputed)
        self._is_changing, position = True, self._match.position
        try:
            yield
            self._drop_outdated()
            self._book_unasked()
        finally:
            self._is_changing = False
        has_booked = self._match.position > position  # so `_book` has saved enough for now
        if saves_first and not has_booked:
            self.save()
        else:
            self._track.scheduler.after_frame(self.save)
        self._set_linger()
        self.commentary.follow(self._pending[-1] if self._pending else None)

    def _drop_outdated(self) -> None:
        if self._booking and self._booking[1] != self._match.revision:
            self._close()
        while self._pending and self._pending[-1].last_seat >= len(self._match.header.seats):
            self._close()  # a latecomer raced, whose joining has been undone
        while self._pending and not (self._booking or self._races.can_happen(self._match.state)):
            self._track.listeners.tell(Trouble(_("Play has ended, so that race was not booked.")))
            self._close()

    def _book_unasked(self) -> None:
        if self._pending and (ruling := self._pending[-1]).unpaid and ruling.verdict.booked:
            penalties = self.penalties(ruling)
            if len(penalties) == 1:
                self._book(penalties[0])

    def _book(self, penalty: Penalty) -> None:
        if len(self._pending) > 1 or self._saved.holds(self._pending[-1].id):
            self.save(booked_by=self._match.position + 1)
        outcome = self._match.submit(penalty.action)
        if isinstance(outcome, Rejected):
            self._track.listeners.tell(Trouble(outcome.reason))
        else:
            self._pending[-1] = replace(self._pending[-1], booked=True)
            self._booking = penalty, self._match.revision

    def _take_back(self) -> None:
        if self._booking:
            self._pending[-1], self._booking = replace(self._pending[-1], booked=False), None
            self.save(booked_by=self._match.position)
            self._match.undo()

    def _close(self) -> None:
        ruling, self._booking = self._pending.pop(), None
        self._recorders.pop(ruling.id, None)
        self._track.listeners.tell(Settled(ruling.id))

    def save(self, booked_by: int | None = None) -> None:
        if not self._is_closed:
            unbooked = (ruling for ruling in self._pending if not ruling.booked)
            self._saved.write([(r, self._recorders.get(r.id)) for r in unbooked], booked_by)

    def _set_linger(self) -> None:
        self._linger.cancel()
        if self._booking and not self._is_held:
            self._linger = self._track.scheduler.later(self._races.linger_seconds, self._clear)

    def _clear(self) -> None:
        with self._changing():
            self._close()


def _named(name: str, penalties: Sequence[Penalty]) -> Penalty:
    return {penalty.name: penalty for penalty in penalties}[name]
