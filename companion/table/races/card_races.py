"""Listens for the races that a card starts, and hands their verdicts to the rulings."""

from collections import deque
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from companion.buttons.source import ButtonEdge, Report
from companion.game import Announcement
from companion.race import wording
from companion.race.debounce import Debounced, Move
from companion.race.earlier import RECALLS_US, hands_done_us, remember
from companion.race.edges import Fault
from companion.race.first_heat import WINDOW_US
from companion.race.heat import LONG_GAP_US, ask
from companion.race.open import REST_US
from companion.race.trace import Trace, judge
from companion.race.verdict import SECOND, Decides, EarlierRace, Finding, Reason, Verdict
from companion.table.events import Trouble
from companion.table.races.absence import Silences
from companion.table.races.monitor import RaceMonitor
from companion.table.races.readiness import Readiness
from companion.table.races.recorder import TraceRecorder
from companion.table.races.rulings import Rulings
from companion.table.races.seat_buttons import SeatButtons
from companion.table.races.track import Track
from companion.table.ruling import same_finding
from companion.table.scheduler import Timer
from companion.words import _

OFFER_SECONDS = 6
LAST_BOUNCE_SECONDS = 0.2
RECALLED_US = RECALLS_US + SECOND  # a new referee is given this much of the past, for its doubts


@dataclass
class _Running:
    """A race that has a ruling, perhaps closed by now, and that late presses may still change."""

    ruling_id: int
    verdict: Verdict
    recorder: TraceRecorder
    moved_on: bool = False
    is_forecast: bool = False  # it is on the screen, but has been neither announced nor booked


@dataclass(frozen=True)
class _Duty:
    """The judge on duty, with the seats and buttons that it was set up for."""

    racers: tuple[int, ...]
    buttons: SeatButtons
    monitor: RaceMonitor


class CardRaceListener:
    def __init__(self, track: Track, rulings: Rulings, silences: Silences) -> None:
        self._track, self._rulings, self._silences = track, rulings, silences
        self._races, self._source = track.races, track.buttons.source
        self._recent: deque[ButtonEdge | Fault] = deque()
        self._seating: tuple[tuple[int, ...], tuple[int, ...]] = (), ()  # racers, and stations
        self._from_us: int | None = None  # when listening to them began
        self._settled_us: int | None = None
        self._earlier: tuple[EarlierRace, ...] = ()
        self._duty: _Duty | None = None
        self._running: _Running | None = None
        self._lone: tuple[Verdict, TraceRecorder] | None = None
        self._fading = Timer()
        self.readiness = Readiness(track)

    @property
    def lone_press(self) -> Verdict | None:
        """A lone press in a two-player game, which is offered as a race for a few seconds."""
        return self._lone[0] if self._lone else None

    @property
    def recent(self) -> tuple[ButtonEdge, ...]:
        """The edges of the last few seconds."""
        return tuple(event for event in self._recent if isinstance(event, ButtonEdge))

    def accept_lone_press(self) -> None:
        if lone := self._lone:
            self._lone = None
            ruling_id = self._rulings.open(*lone, announce=False)
            self._silences.count(ruling_id, lone[0].silent)
            self._rulings.keep_trace(ruling_id)
            self._rulings.overrule(ruling_id, lone[0].seats[0])

    def listen_to(self, racers: tuple[int, ...]) -> None:
        """Let these seats race from now on. A race for last place needs at least two."""
        is_race = racers[1:] or (racers and self._races.decides is Decides.FIRST)
        seating = (racers, self._track.match.header.stations) if is_race else ((), ())
        if seating != self._seating:
            if seating[0] and self._seating[0]:
                self._lone = None
            self._follow_source()
            self._seating, now_us = seating, self._track.buttons.now_us()
            self._listen_from(max(now_us, self._from_us or now_us))
            self._track.buttons.wake()

    def settle(self, verdict: Verdict) -> None:
        """Note that a verdict's presses have had their race, so cast less doubt on the next."""
        if verdict.decides is Decides.FIRST:
            first_us = verdict.presses[0].t_us if verdict.presses else verdict.opened_us
            self._settled_us = first_us + WINDOW_US
        else:
            self._settled_us = hands_done_us(verdict)
            self._earlier = remember(self._earlier, verdict)

    def rest_after(self, called: Verdict) -> None:
        """Rest after a called race, so that its second hits open no card race."""
        self.settle(called)
        self._listen_from(self._track.buttons.now_us() + REST_US)

    def move_on(self, ruling_id: int) -> None:
        """Cut short the race of a ruling that the table has finished with."""
        race = self._running
        if self._duty and race and race.ruling_id == ruling_id and not race.moved_on:
            race.moved_on = True
            self._duty.monitor.move_on()
        elif race or self._races.waits_for_still:
            return
        elif (self._from_us or 0) > (now_us := self._track.buttons.now_us()):
            self._listen_from(now_us)
            self.stop()
            self._track.buttons.wake()

    def judge_without(self, seat: int, race: Verdict, trace: Trace) -> None:
        """Give a race a new ruling, as if that seat had sat it out."""
        if self._running and self._running.verdict.opened_us == race.opened_us:
            # Later presses may still cast doubt, so a new judge hears it from the start.
            self.stop()
            self._listen_from(trace.terms.from_us or 0)
            self._track.buttons.wake()
            return
        racers = tuple(racer for racer in trace.terms.field if racer != seat)
        among = replace(trace, terms=replace(trace.terms, racers=racers))
        for verdict in judge(among) if racers[1:] else ():
            if race.presses[-1] in verdict.presses:
                if verdict.outcome is Finding.LOSER and _may_be_two_races(verdict):
                    verdict = ask(verdict, Reason.GAP)
                recorder = TraceRecorder(self._track, lambda: among)
                self._rulings.keep_trace(self._rulings.open(verdict, recorder))

    def hear(self, report: Report) -> None:
        """Judge a report.

        A race that has a ruling runs to its end, even if listening has stopped.
        """
        self._follow_source()
        if self._duty and report.events and not self._running:
            self._follow_tie_window(self._duty, report)
        if self._duty and (self._running or self._is_current(self._duty)):
            self._judge(self._duty, report)
        self._recent += report.events
        if not self._running and not (self._duty and self._is_current(self._duty)):
            self.stop()
            if self._seating[0]:
                self._duty = self._begin_duty()
                self._judge(self._duty, Report(tuple(self._recent), report.through_us))
        while self._recent and self._recent[0].t_us < report.through_us - RECALLED_US:
            self._recent.popleft()

    def hear_step(self, step: Debounced) -> None:
        """Take a debounced press or release, for what the table shows between races."""
        racers = self._seating[0] or self._track.match.playing
        if step.seat in racers or step.move is Move.REARM:
            self.readiness.hear(step)

    def stop(self) -> None:
        if self._duty:
            self._duty.monitor.stop()
        self._duty = self._running = None

    def _listen_from(self, from_us: int) -> None:
        self._from_us = from_us
        self.readiness.listen_from(from_us, self._settled_us, self._seating[0])

    def _follow_source(self) -> None:
        if self._source is not self._track.buttons.source:
            self.stop()
            self._source, self._settled_us, self._earlier = self._track.buttons.source, None, ()
            self._recent.clear()
            self.readiness.forget()
            self._listen_from(0)  # each source has its own clock, which may not be running yet

    def _follow_tie_window(self, duty: _Duty, report: Report) -> None:
        """Relieve an idle referee if the source has learnt more about its own timing."""
        is_idle = not self._recent or self._recent[-1].t_us < report.through_us - RECALLED_US
        if is_idle and duty.monitor.terms.tie_us != self._track.tie_us:
            self.stop()
            self._recent.clear()

    def _is_current(self, duty: _Duty) -> bool:
        return (duty.racers, duty.buttons.stations) == self._seating

    def _begin_duty(self) -> _Duty:
        racers, stations = self._seating
        buttons = SeatButtons(self._source, stations)
        terms = replace(
            self._track.terms,
            racers=racers if len(racers) < len(stations) else (),
            from_us=self._from_us,
            settled_us=self._settled_us,
            earlier=self._earlier,
            armed_us=self._from_us if self._races.lockout_us else None,
            lockout_us=self._races.lockout_us,
            waits_for_still=self._races.waits_for_still,
        )
        monitor = RaceMonitor(
            self._track, buttons, frozenset(buttons.down), terms, buttons.origin()
        )
        return _Duty(racers, buttons, monitor)

    def _judge(self, duty: _Duty, report: Report) -> None:
        for final in duty.monitor.feed(duty.buttons.hear(report), report.through_us):
            self._conclude(final, duty)
            if final.decides is Decides.FIRST:
                self.stop()  # the next race has a judge of its own, once the table is ready
                return
        verdict, forecast = duty.monitor.verdict, duty.monitor.forecast()
        is_wanted = self._running.is_forecast if self._running else self._rulings.has_room
        if forecast and not verdict and is_wanted:
            self._follow(replace(forecast, booked=False), duty, is_forecast=True)
        elif forecast and verdict and same_finding(verdict, forecast):
            self._follow(forecast, duty)  # the loser's own press, which is last however it proves
        else:
            self._follow(verdict, duty)

    def _conclude(self, verdict: Verdict, duty: _Duty) -> None:
        is_lone = len(verdict.presses) == 1 and not verdict.rival
        if verdict.decides is Decides.LAST and len(duty.racers) == 2 and is_lone:
            if self._is_current(duty) and not self._running:
                self._offer(verdict, duty.monitor)
            return
        self._follow(verdict, duty)
        if self._running:
            self._keep_trace(self._running)
            self.settle(verdict)
        self._running = None

    def _follow(self, verdict: Verdict | None, duty: _Duty, *, is_forecast: bool = False) -> None:
        race = self._running
        if race and not (verdict and same_finding(race.verdict, verdict)):
            self._running = None  # cleared first, or closing the ruling would count as moving on
            if self._rulings.withdraw(race.ruling_id):
                self._silences.discount(race.ruling_id)
                race = None
            self._running = race
        if verdict and not (race and verdict == race.verdict):
            self._rule(verdict, duty, is_forecast)
        if (race := self._running) and race.is_forecast and not is_forecast:
            race.is_forecast = False
            self._rulings.announce(race.ruling_id)

    def _rule(self, verdict: Verdict, duty: _Duty, is_forecast: bool) -> None:
        race = self._running
        if race:
            before, race.verdict = race.verdict, verdict
            self._rulings.update(race.ruling_id, verdict)
            if verdict.outcome is Finding.LOSER and verdict.wrong and not before.wrong:
                self._say_again(race)
        elif self._is_current(duty):
            if verdict.decides is Decides.FIRST:
                self.settle(verdict)  # now, for the table may move on before the race is over
            self._lone, recorder = None, TraceRecorder(self._track, duty.monitor.trace)
            ruling_id = self._rulings.open(verdict, recorder, announce=not is_forecast)
            race = self._running = _Running(ruling_id, verdict, recorder, is_forecast=is_forecast)
        if race:
            all_must_press = verdict.decides is Decides.LAST
            if all_must_press and verdict.booked and verdict.outcome is not Finding.VOID:
                self._silences.count(race.ruling_id, verdict.silent)
            # A timer keeps the trace, because the table may leave the game before the race is over.
            whole = (duty.monitor.terms.deadline_us + REST_US) / SECOND
            wait = LAST_BOUNCE_SECONDS if verdict.booked else whole
            self._track.scheduler.later(wait, partial(self._keep_trace, race))

    def _keep_trace(self, race: _Running) -> None:
        race.recorder.keep(then=self._rulings.save)

    def _say_again(self, race: _Running) -> None:
        """Say that the seat already named has gone on to press the wrong button."""
        if not (race.moved_on or race.is_forecast):
            words = wording.headline(race.verdict, self._track.match.names)
            self._track.match.announce(Announcement(None, words, race.verdict.seats))

    def _offer(self, verdict: Verdict, monitor: RaceMonitor) -> None:
        if verdict.outcome is Finding.VOID:
            void = f"{wording.headline(verdict, ())}. {_(wording.FAILED)}"
            self._track.listeners.tell(Trouble(void))
        elif verdict.reason is Reason.LONE:
            trace = monitor.trace()
            self._lone = verdict, TraceRecorder(self._track, lambda: trace)
            self._fading.cancel()
            self._fading = self._track.scheduler.later(OFFER_SECONDS, self._fade)

    def _fade(self) -> None:
        self._lone = None


def _may_be_two_races(verdict: Verdict) -> bool:
    """A very late last press may have begun another race, which a kept trace stops short of."""
    stamps = [press.t_us for press in verdict.presses]
    return not verdict.missing and stamps[-1] - stamps[-2] > LONG_GAP_US
