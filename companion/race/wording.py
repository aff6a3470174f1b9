"""A verdict in words, for the screen, the voice and `tableside judge`."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import TYPE_CHECKING

from companion.names import listed as in_a_sentence
from companion.names import with_point
from companion.race.cue import Cue
from companion.race.edges import Input
from companion.race.verdict import MS, Decides, Finding, Press, Reason, Verdict
from companion.words import N_, _

if TYPE_CHECKING:
    from companion.race.trace import Origin  # which would load the judge

INPUTS = {Input.SOAP: N_("Soap"), Input.FOREHEAD: N_("Forehead")}
# What players are told of a fault. Its cause is in the trace, and on the staff's pages.
FAILED = N_("The buttons stopped working for a moment.")
REASONS = {
    Reason.LONE: N_("Only {names} pressed."),
    Reason.STRAY: N_("{names} also pressed just before the race."),
    Reason.HELD: N_("Already down as the race began: {names}."),
    Reason.GAP: N_("The first presses came over a second before the rest."),
    Reason.BOTH: N_("As many pressed soap as forehead."),
    Reason.LOST: N_("A press was not timed: {names}."),
    Reason.OUTAGE: N_("The buttons had only just come back."),
    Reason.NOBODY: N_("Nobody pressed."),
    Reason.IGNORED: N_("{names} pressed just before the buttons were ready."),
    Reason.BRIEF: N_("Too brief a touch to be sure of: {names}."),
    Reason.AGAIN: N_("{names} pressed again, after the last player."),
    Reason.ALL_EARLY: N_("Every press came too soon."),
}


def listed(some: Iterable[int], names: Sequence[str]) -> str:
    return in_a_sentence([names[seat] for seat in some])


def duration(micros: int) -> str:
    """A time in ms. Close calls keep their decimals, so that a loss never looks like a tie."""
    if micros < 10 * MS:
        digits = f"{micros / MS:.3f}".rstrip("0").rstrip(".")
        return _("{number} ms").format(number=with_point(digits))
    return _("{number} ms").format(number=(micros + MS // 2) // MS)


def headline(verdict: Verdict, names: Sequence[str]) -> str:
    if verdict.outcome is Finding.VOID:
        return _("The race is void")
    if verdict.decides is Decides.FIRST:
        return _who_was_first(verdict, names)
    if verdict.outcome is Finding.TIE:
        return _("A tie for last")
    if not verdict.seats:
        return duration(verdict.presses[0].t_us - verdict.opened_us)
    if verdict.outcome is Finding.ASK and verdict.seats[1:]:
        return _("Who was slowest?")
    name = names[verdict.seats[0]]
    if verdict.outcome is Finding.ASK:
        return _("Was {name} slowest?").format(name=name)
    if verdict.seats[0] in verdict.wrong:
        return _("{name} pressed the wrong button").format(name=name)
    if verdict.false_starts:
        return _("{name} started too soon").format(name=name)
    return _("{name} was slowest").format(name=name)


def _who_was_first(verdict: Verdict, names: Sequence[str]) -> str:
    if verdict.seats[1:]:
        return _("A tie for first") if verdict.outcome is Finding.TIE else _("Who was first?")
    words = _("Was {name} first?") if verdict.outcome is Finding.ASK else _("{name} was first")
    return words.format(name=names[verdict.seats[0]])


def detail(verdict: Verdict, names: Sequence[str]) -> str:
    """The line under the headline: the margin, the tied seats or the reason for a doubt."""
    if verdict.fault is not None:
        return str(verdict.fault)
    if verdict.reason is Reason.IGNORED and verdict.suspects == verdict.late:
        words = _("{names} may have been late for the race before.")
        return words.format(names=listed(verdict.late, names))
    if verdict.reason in REASONS:
        return _(REASONS[verdict.reason]).format(names=listed(verdict.suspects, names))
    if verdict.outcome is Finding.TIE:
        return listed(verdict.seats, names)
    if verdict.margin_us is not None:
        return _("by {time}").format(time=duration(verdict.margin_us))
    if (
        verdict.false_starts
        or verdict.wrong
        or not verdict.seats
        or verdict.decides is Decides.FIRST
    ):
        return ""
    return _("did not press") if verdict.booked else _("everyone else has pressed")


def timings(verdict: Verdict) -> dict[int, str]:
    """What to show beside each racer's seat, from best to worst."""
    absent = _("no press") if verdict.booked else "…"
    times = {press.seat: timing(verdict, press) for press in verdict.presses}
    tied = [seat for place in verdict.places if place[1:] for seat in place]
    return {
        **times,
        **{seat: _("{time}, tied").format(time=times[seat]) for seat in tied},
        **dict.fromkeys(verdict.missing, absent),
        **{press.seat: _("false start") for press in verdict.false_starts},
        **dict.fromkeys(verdict.wrong, _("wrong button")),
    }


def timing(verdict: Verdict, press: Press) -> str:
    """A press's reaction time in a called race, or else its gap to the first press."""
    if verdict.called:
        return duration(press.t_us - verdict.opened_us)
    if press.t_us == verdict.opened_us:
        return _("first")
    return "+" + duration(press.t_us - verdict.opened_us)


def how_timed(origin: "Origin") -> str:
    """What gave the cue, and how well its instant is known."""
    if origin.cue_uncertainty_us is None:
        return ""
    lights = origin.cued_by == Cue.LIGHTS
    words = _("Timed from the lights, ±{time}") if lights else _("Timed from the screen, ±{time}")
    # Rounded up: an uncertainty is never understated.
    return words.format(time=duration(max(1, ceil(origin.cue_uncertainty_us / MS)) * MS))
