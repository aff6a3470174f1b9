"""A race's evidence, as JSON Lines: a header, then one event a line."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from companion.errors import Refused
from companion.formats.bad_values import explain
from companion.formats.jsonlines import read_lines
from companion.formats.text import at_line, printable
from companion.race.earlier import MOST_EARLIER
from companion.race.edges import STAMP, Edge, Event, Fault, Input, MovedOn, Reading
from companion.race.judge import Judge
from companion.race.verdict import MS, Decides, EarlierRace, Terms, Verdict
from companion.rules import FORMAT, Count, check_seat
from companion.seating import MOST_STATIONS
from companion.words import _

LATEST_US = 2**63 - 1
_EVENT_KEYS = {key for kind in (Edge, Reading, Fault, MovedOn) for key in kind.__struct_fields__}

T = TypeVar("T")


class Origin(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Where the stamps came from. No verdict depends on it."""

    source: str | None = None
    stations: tuple[Count, ...] = ()
    cued_by: str | None = None
    cue_uncertainty_us: int | None = None


class Trace(Struct, frozen=True):
    terms: Terms
    events: tuple[Event, ...]
    origin: Origin = Origin()


class _Header(Struct, kw_only=True, omit_defaults=True):
    format: Annotated[int, Meta(ge=1)]
    seats: Annotated[int, Meta(ge=1, le=MOST_STATIONS)]
    decides: Decides = Decides.LAST
    tie_ms: Annotated[float, Meta(ge=0, le=3_600_000)] = 2
    deadline_ms: Annotated[float, Meta(ge=1, le=3_600_000)] = 3000
    racers: Annotated[tuple[int, ...], Meta(min_length=1)] | None = None
    from_us: int | None = None
    settled_us: int | None = None
    cue_us: int | None = None
    input: Input | None = None
    surprise: bool = False
    strict: bool = False
    any_input: bool = False
    armed_us: int | None = None
    lockout_ms: Annotated[float, Meta(ge=0, le=60_000)] = 0
    waits_for_still: bool = False
    wary: bool = False
    earlier: Annotated[tuple[EarlierRace, ...], Meta(max_length=MOST_EARLIER)] = ()


def judge(trace: Trace) -> list[Verdict]:
    """Every race in a trace, as the live table would book it."""
    referee = Judge(trace.terms)
    return referee.feed(trace.events, referee.through_us) + referee.finish()


def write(trace: Trace) -> str:
    terms = trace.terms
    header = _Header(
        format=FORMAT,
        seats=terms.seats,
        decides=terms.decides,
        tie_ms=terms.tie_us / MS,
        deadline_ms=terms.deadline_us / MS,
        racers=terms.racers or None,
        from_us=terms.from_us,
        settled_us=terms.settled_us,
        cue_us=terms.cue_us,
        input=terms.input,
        surprise=terms.surprise,
        strict=terms.strict,
        any_input=terms.any_input,
        armed_us=terms.armed_us,
        lockout_ms=terms.lockout_us / MS or 0,
        waits_for_still=terms.waits_for_still,
        wary=terms.wary,
        earlier=terms.earlier,
    )
    first = msgspec.to_builtins(header) | msgspec.to_builtins(trace.origin)
    lines = [first, *sorted(trace.events, key=STAMP)]
    return msgspec.json.Encoder(enc_hook=str).encode_lines(lines).decode()


def from_text(text: str) -> Trace:
    """Read back the text that `write` gave."""
    return parse(enumerate(map(msgspec.json.decode, text.split("\n")[:-1]), start=1))


def read(path: Path) -> tuple[Trace, dict[str, int]]:
    """Read a trace file. Also return each unknown key, with the first line that has it."""
    ignored: dict[str, int] = {}

    def lines() -> Iterator[tuple[int, dict[str, Any]]]:
        known = {*_Header.__struct_fields__, *Origin.__struct_fields__}
        for number, line in read_lines(path):
            for key in line:
                if key not in known:
                    ignored.setdefault(key, number)
            known = _EVENT_KEYS
            yield number, line

    return parse(lines()), ignored


def parse(lines: Iterable[tuple[int, dict[str, Any]]]) -> Trace:
    """Build a trace from numbered lines. Raises `Refused`, naming the line at fault."""
    terms, origin, events = None, Origin(), []
    for number, line in lines:
        try:
            if terms is None:
                terms, origin = _terms(line), _convert(line, Origin)
            else:
                events.append(_event(line, terms.seats))
        except Refused as error:
            raise at_line(number, printable(str(error))) from None
    if terms is None:
        raise at_line(1, _('the file is empty; a trace begins with "format" and "seats"'))
    return Trace(terms, tuple(events), origin)


def _terms(line: dict[str, Any]) -> Terms:
    if isinstance(line.get("format"), int) and line["format"] > FORMAT:
        raise Refused(_('"format": {format} needs a newer Tableside').format(format=line["format"]))
    if "game" in line and isinstance(line.get("seats"), list):
        raise Refused(_('"game": this is a game log, which "tableside replay" reads'))
    header = _convert(line, _Header)
    for seat in header.racers or ():
        check_seat("racers", seat, header.seats)
    if header.racers and len(set(header.racers)) < len(header.racers):
        raise Refused(_('"racers": a seat is named twice'))
    if (header.cue_us is None) != (header.input is None):
        raise Refused(_('a called race needs both "cue_us" and "input"'))
    needs_two = header.cue_us is None and header.decides is Decides.LAST
    if needs_two and len(header.racers or range(header.seats)) < 2:
        key = "racers" if header.racers else "seats"
        raise Refused(_('"{key}": a race with no cue needs two seats').format(key=key))
    return Terms(
        seats=header.seats,
        decides=header.decides,
        tie_us=round(header.tie_ms * MS),
        deadline_us=round(header.deadline_ms * MS),
        racers=header.racers or (),
        from_us=_stamp("from_us", header.from_us),
        settled_us=_stamp("settled_us", header.settled_us),
        cue_us=_stamp("cue_us", header.cue_us),
        input=header.input,
        surprise=header.surprise,
        strict=header.strict,
        any_input=header.any_input,
        armed_us=_stamp("armed_us", header.armed_us),
        lockout_us=round(header.lockout_ms * MS),
        waits_for_still=header.waits_for_still,
        wary=header.wary,
        earlier=header.earlier,
    )


def _event(line: dict[str, Any], seats: int) -> Event:
    event: Event
    if "fault" in line:
        event = _convert(line, Fault)
    elif "moved_on" in line:
        event = _convert(line, MovedOn)
    else:
        event = _convert(line, Reading) if "reads_down" in line else _convert(line, Edge)
        check_seat("seat", event.seat, seats)
    _stamp("t_us", event.t_us)
    return event


def _stamp(key: str, t_us: int | None) -> int | None:
    if t_us is not None and abs(t_us) > LATEST_US:
        raise Refused(_('"{key}": this time does not fit in 64 bits').format(key=key))
    return t_us


def _convert(line: dict[str, Any], kind: type[T]) -> T:
    try:
        return msgspec.convert(line, kind)
    except msgspec.ValidationError as error:
        raise explain(str(error), line, kind) from None
