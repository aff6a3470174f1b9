"""Who is racing now, and what came of it."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from companion.buttons.source import Report
from companion.race import debounce, wording
from companion.race.edges import Fault, Input
from companion.race.heat import ask
from companion.race.trace import Trace
from companion.race.verdict import Decides, Finding, Reason, Verdict
from companion.rules import Action
from companion.seating import SitOut
from companion.table.events import Answered, Event, Move, Ruled, Settled, Trouble, Voided
from companion.table.match import Rejected
from companion.table.races.absence import Silences
from companion.table.races.call import Call, first_fault
from companion.table.races.card_races import CardRaceListener
from companion.table.races.practice import Practice
from companion.table.races.recorder import TraceRecorder
from companion.table.races.rulings import Rulings
from companion.table.races.track import Track
from companion.words import _

ON_SCREEN = "races.on-screen"  # the id of the game that switched to the pads


class RoundResult(Struct, frozen=True):
    """The result of the called round just run. It is shown until the match next moves."""

    trace: Trace | None = None
    doubt: Verdict | None = None  # why it did not count, if the judge doubted it
    fault: str | None = None  # why it did not count, if the buttons failed
    step: Action | None = None  # the step to take if the table counts it anyway
    is_record: bool = False

    @property
    def counted(self) -> bool:
        return not (self.doubt or self.fault)

    def reason(self, names: Sequence[str]) -> str:
        if self.fault:
            return _(wording.FAILED)
        return wording.detail(self.doubt, names) if self.doubt else ""


class RaceControl:
    """The races of one match: those that a card starts, rematches, and called rounds."""

    def __init__(self, track: Track) -> None:
        self._track, self._match = track, track.match
        self.restore_source()
        self._races = track.races
        self.cards = self._races.cards
        self.rulings = Rulings(track, self._races)
        self._silences = Silences()
        self.card_races = CardRaceListener(track, self.rulings, self._silences)
        self.is_paused = self.is_out_of_view = False
        self.practice: Practice | None = None
        self._call: Call | None = None
        self._round: tuple[RoundResult, int] | None = None  # with the match's revision
        self._stop_listening = track.listeners.add(self._review)
        self._listen()

    @property
    def can_race(self) -> bool:
        source = self._track.buttons.source
        return (
            bool(self._match.header.stations) and source.kind.traits.can_race and not source.fault
        )

    @property
    def card_can_turn(self) -> bool:
        return self._races.can_happen(self._match.state)

    @property
    def is_ready(self) -> bool:
        """Whether a press would open a card race now."""
        return self.card_races.readiness.is_ready

    @property
    def restless(self) -> tuple[int, ...]:
        """The seats whose presses keep the table from being ready."""
        return self.card_races.readiness.restless

    @property
    def locked(self) -> tuple[int, ...]:
        """The seats that are locked out, for pressing before the host armed the buttons."""
        return self.card_races.readiness.locked

    @property
    def has_single_buttons(self) -> bool:
        return self._track.has_single_buttons

    @property
    def racers(self) -> tuple[int, ...]:
        """The seats that the next card race is among."""
        barred = self._races.barred(self._match.state)
        return tuple(seat for seat in self._match.playing if seat not in barred)

    @property
    def call(self) -> Call | None:
        """The called race that is being run."""
        return self._call if self._call and not self._call.is_over else None

    @property
    def last_round(self) -> RoundResult | None:
        return self._round[0] if self._round and self._round[1] == self._match.revision else None

    @property
    def absent(self) -> tuple[int, ...]:
        """The seats that missed two races in a row, and whose players may have left."""
        silent, match = self._silences.seats, self._match
        if not (silent and match.has_seating and match.playing[1:]) or match.summary.finished:
            return ()
        return tuple(seat for seat in silent if seat in match.playing)

    def use_pads(self) -> None:
        """Race on the screen's pads for the rest of this game, even if it is left and resumed."""
        self.call_off()
        if not self._match.header.stations:
            self._match.take_stations(range(len(self._match.header.seats)))
        self._track.store.remember(ON_SCREEN, self._match.id)
        self._track.buttons.use_pads(True)
        self._listen()

    def use_buttons(self, stations: Sequence[int]) -> None:
        """Race on the table's own buttons from now on, with each seat at the station given."""
        self.call_off()
        self._match.take_stations(stations)
        if self._track.store.recall(ON_SCREEN, str) == self._match.id:
            self._track.store.remember(ON_SCREEN, None)
        self._track.buttons.use_pads(False)
        self._listen()

    def restore_source(self) -> None:
        """Hear the pads if this game chose them, and otherwise the table's own buttons."""
        self._track.buttons.use_pads(self._track.store.recall(ON_SCREEN, str) == self._match.id)

    def still_here(self, seat: int) -> None:
        self._silences.clear(seat)
        self._hold()

    def has_left(self, seat: int) -> None:
        """Sit the seat out. An open ruling that blames its silence is judged again without it."""
        blamed, trace = None, None
        for ruling in self.rulings.pending[-1:]:
            if seat in ruling.verdict.silent and not (ruling.by_table or ruling.verdict.called):
                blamed, trace = ruling.verdict, self.rulings.trace(ruling.id)
                self.rulings.withdraw(ruling.id, even_if_disputed=True)
        self._silences.clear(seat)
        self._hold()
        if isinstance(outcome := self._match.submit(SitOut(seat)), Rejected):
            self._track.listeners.tell(Trouble(outcome.reason))
        elif blamed and trace:
            self.card_races.judge_without(seat, blamed, trace)

    def traces(self) -> list[str]:
        """The trace of every race in this match, oldest first."""
        return self._track.store.traces(self._match.id)

    def look_away(self) -> None:
        """Call off any called race, and hold the rulings, while the players look at another page.

        A card can still start a race.
        """
        self.is_out_of_view = True
        self.call_off()
        self._hold()

    def pause(self) -> None:
        """Stop all racing while the players do something that no verdict may interrupt."""
        self.is_paused = True
        self.look_away()

    def resume(self) -> None:
        self.is_paused = self.is_out_of_view = False
        self._hold()
        self._listen()

    def rematch(self, ruling_id: int) -> None:
        """Settle a tie, or a void race, by a called race among those seats alone."""
        if self.can_race and (ruling := self.rulings.dispute(ruling_id)):
            verdict = ruling.verdict
            racers = verdict.seats or sorted(verdict.order + verdict.missing)
            present = [seat for seat in racers if seat in self._match.playing]
            racers = present if present[1:] else racers
            judged = partial(self.rulings.rerule, ruling_id)
            input = verdict.input if ruling.card else ruling.input
            self._start(racers, input, judged, self._rematch_failed)

    def start_round(self, input: Input | None, *, decoys: bool = False) -> None:
        """Call a race that is a step of the game. With no input, the cue says which."""
        if self.can_race and not (self.call or self._match.summary.finished):
            self._round = None
            judged, failed = self._round_judged, self._round_failed
            self._start(self._match.playing, input, judged, failed, strict=True, decoys=decoys)

    def start_practice(self) -> None:
        """Judge races without booking them, until `stop_practice`."""
        self.stop_practice()
        self.practice = Practice(self._track)
        self._listen()

    def stop_practice(self) -> None:
        if self.practice:
            self.practice.stop()
            if self.practice.verdict:
                self.card_races.settle(self.practice.verdict)
        self.practice = None
        self._listen()

    def call_off(self) -> None:
        if call := self.call:
            call.cancel()
        self._listen()

    def hear(self, report: Report) -> None:
        call = self.call
        self.card_races.hear(report)
        self._hold()
        if call:
            call.hear(report)
        if self.practice:
            self.practice.hear(report)

    def hear_presses(self, report: Report) -> None:
        """Count every seat that presses as still at the table, and as not keeping still."""
        stations = self._match.header.stations
        for edge in report.events:
            if isinstance(edge, Fault) or edge.button.station not in stations:
                continue
            seat = stations.index(edge.button.station)
            move = debounce.Move.PRESS if edge.down else debounce.Move.REARM
            if edge.down:
                self.still_here(seat)
            self.card_races.hear_step(
                debounce.Debounced(edge.t_us, move, seat, edge.button.input or Input.SOAP)
            )

    def close(self) -> None:
        self.stop_practice()
        self.call_off()
        self.card_races.stop()
        self.card_races.readiness.close()
        self.rulings.close()
        self._stop_listening()
        self._track.buttons.use_pads(False)

    def _review(self, event: Event) -> None:
        if isinstance(event, Move):
            self.rulings.review()
            if self.call and not {*self.call.racers} <= {*self._match.playing}:
                self.call_off()
            self._listen()
        elif isinstance(event, Answered | Settled):
            self.card_races.move_on(event.ruling_id)
            if isinstance(event, Answered) and event.dismissed:
                self._silences.discount(event.ruling_id)
        if isinstance(event, Ruled | Settled):
            self._listen()

    def _hold(self) -> None:
        """Keep a booked ruling open while it is out of view, or while a seat seems absent."""
        self.rulings.hold(self.is_out_of_view or bool(self.absent))

    def _listen(self) -> None:
        # Any one press would be a race, and would push aside the ruling that the table sees.
        is_spent = self._races.decides is Decides.FIRST and self.rulings.pending
        is_busy = self.is_paused or self.call or self.practice or is_spent
        is_live = self._match.header.stations and not is_busy
        self.card_races.listen_to(self.racers if is_live and self.card_can_turn else ())

    def _start(
        self,
        racers: Sequence[int],
        input: Input | None,
        judged: Callable[[Verdict, TraceRecorder], object],
        failed: Callable[[str], object],
        *,
        strict: bool = False,
        decoys: bool = False,
    ) -> None:
        def on_verdict(verdict: Verdict, recorder: TraceRecorder) -> None:
            self._listen()
            self.card_races.rest_after(verdict)
            judged(verdict, recorder)

        def on_failure(reason: str) -> None:
            self._listen()
            failed(reason)

        self.call_off()
        self._call = Call(
            self._track,
            racers,
            input,
            on_verdict,
            on_failure,
            recent=self.card_races.recent,
            strict=strict,
            decoys=decoys,
        )
        self._listen()

    def _rematch_failed(self, _cause: str) -> None:
        self._track.listeners.tell(Trouble(_(wording.FAILED)))

    def _round_failed(self, reason: str) -> None:
        self._end_round(RoundResult(fault=reason))

    def _round_judged(self, verdict: Verdict, recorder: TraceRecorder) -> None:
        round_of, trace = self._match.game.workings.round_of, recorder.trace
        assert self._call and round_of
        step = round_of(verdict, trace.terms.seats, self._call.cue, trace.terms.tie_us)
        # Every time counts here, and a press that was heard may be the second hit of a lost one.
        fault = first_fault(trace.events)
        if verdict.unsure and not verdict.reason:
            verdict = ask(verdict, Reason.BRIEF, verdict.unsure)
        if not fault and verdict.outcome is not Finding.VOID:
            self._silences.count(self._call, verdict.silent)
        if fault or verdict.reason:
            may_count = verdict.outcome is not Finding.VOID
            self._end_round(RoundResult(trace, verdict, fault, step if may_count else None))
            return
        self._match.submit(step)
        self._end_round(RoundResult(trace))
        self._track.scheduler.after_frame(partial(self._look_for_record, verdict, self._call.cue))

    def _end_round(self, result: RoundResult) -> None:
        self._round = result, self._match.revision
        if not result.counted:
            self._track.listeners.tell(Voided(result.reason(self._match.names)))

    def _look_for_record(self, verdict: Verdict, cue: str) -> None:
        times = {press.t_us - verdict.opened_us for press in verdict.presses}
        best = self._track.store.records(1).ever.get(cue, [])
        is_ours = any(each.game_id == self._match.id and each.micros in times for each in best)
        if is_ours and (result := self.last_round):
            self._round = replace(result, is_record=True), self._match.revision
