"""A few thousand simulated races, and proof that the simulation can find a wrong result."""

from dataclasses import replace
from functools import partial

import msgspec
import pytest

from companion.race import contacts, debounce, glitches, trace
from companion.race.first import FirstRaces
from companion.race.first_heat import FirstHeat
from companion.race.heat import Heat
from companion.race.outages import Outages
from companion.race.stillness import Stillness
from companion.race.verdict import Finding
from companion.rulesets.masks import races as masks
from companion.rulesets.reaction import scores
from companion.rulesets.referee.state import Contest
from companion.settings.model import ButtonSettings, Settings
from companion.store import Store
from companion.table import ruling
from companion.table.match import Match
from companion.table.races import absence
from companion.table.races.monitor import RaceMonitor
from tests.evenings import wired
from tests.evenings.audit import Audit
from tests.evenings.habits import Habits
from tests.evenings.kinds import KINDS
from tests.evenings.tally import Tally

CALM = replace(Habits().times(0), holds_back=0, hits_twice=0, a_close_finish=0)
ROWDY = Habits(is_late=0.2, is_very_late=0.05, drums=0.15, lands_beside=0.3, a_knock=0.3)


def audited(*evenings):
    tally = Tally()
    for evening in evenings:
        Audit(evening.play(), tally).run()
    return tally


def test_no_result_is_wrong_that_the_wires_could_have_told_and_few_clean_races_ask():
    tally = audited(*(kind(seed) for kind in KINDS.values() for seed in range(12)))
    assert tally.wrong == []
    assert all(tally.total("results", kind) > 20 for kind in (*KINDS, "rematch"))
    assert tally.total("clean") > 500 and tally.question_share() < 0.01


@pytest.mark.parametrize(
    ("kind", "seed"),
    [
        ("first", 3618),  # a glitch dates a race early, and a knock comes 3 s later
        ("quiz", 4032),  # a hand drums through the end of its lockout
        ("last", 7383),  # a false starter's real hand comes late, in the next race
        ("masks", 8457),  # a player is said to have left in mid-race, and a fresh press follows
        ("first", 13151),  # a race opens as an arm lifts, and a knock follows a late hand
        ("first", 36058),  # the same, after hands that were in time
        ("quiz", 13488),  # a lost press, and another hit just after its pin is read
        ("quiz", 18010),  # the same, with a glitch
        ("quiz", 16473),  # two early hits run together, and the lockout is from the second
        ("last", 16073),  # a press is still bouncing as a rematch is called
    ],
)
def test_a_rare_coincidence_gets_no_wrong_result(kind, seed):
    assert audited(KINDS[kind](seed)).wrong == []


@pytest.mark.parametrize("kind", KINDS)
def test_a_rowdy_table_on_pads_works_no_key_and_gets_no_wrong_result(kind):
    from tests.evenings.pads import OnPads

    tally = audited(KINDS[kind](0, ROWDY, OnPads, cards=6))
    assert tally.wrong == [] and tally.total("results")


def test_keys_beside_the_pads_are_noticed(monkeypatch):
    from tests.evenings.pads import OnPads
    from ui.games.referee import screen  # noqa: F401  (before the patches, as it copies a limit)
    from ui.kit import racing_hands
    from ui.kit.page import Page

    add_pad = Page.pad

    def add_pad_and_key(page, box, *station, **options):
        add_pad(page, box, *station, **options)
        page.target(box.inset(-30), "beside-a-pad", nothing)

    monkeypatch.setattr(Page, "pad", add_pad_and_key)
    monkeypatch.setattr(racing_hands, "NEAR_MISS", 0)
    monkeypatch.setattr(racing_hands, "WILD_MISS", 0)
    clumsy = replace(CALM, lands_beside=1, is_late=0.8)
    found = (audited(KINDS["quiz"](seed, clumsy, OnPads, cards=2)).wrong for seed in range(20))
    assert any("worked the key" in case.detail for wrong in found for case in wrong)


@pytest.mark.parametrize("kind", ["masks", "first", "quiz"])
def test_a_race_s_trace_gives_the_verdict_that_was_shown(kind):
    replayed = []

    class Replaying(KINDS[kind]):
        def see(self, ruling):
            super().see(ruling)
            if evidence := self.races.rulings.trace(ruling.id):
                again = trace.judge(trace.from_text(trace.write(evidence)))
                replayed.append((self.races.rulings.pending[-1].verdict, again))

    for seed in range(3):
        Replaying(seed).play()
    named = [each for each in replayed if each[0].outcome in (Finding.LOSER, Finding.WINNER)]
    assert len(named) > 50
    for verdict, again in named:
        assert (verdict.opened_us, verdict.seats) in [(v.opened_us, v.seats) for v in again]


def test_an_evening_goes_the_same_way_with_a_real_store(tmp_path):
    store = Store(tmp_path)
    stored = audited(KINDS["masks"](0, place=partial(wired.Wired, store=store)))
    store.close()
    assert stored == audited(KINDS["masks"](0))


# Sabotage. Each is what to patch, the kind of evening, and the habits that bring it out soonest.


def nothing(*_arguments):
    return set()


def no_doubt(heat, *reasons):
    doubts = heat._doubts
    return heat, "_doubts", lambda *of: (each for each in doubts(*of) if each[0] not in reasons)


def next_seat(function):
    """The function's second argument is a seat, and it gets another."""
    return lambda first, seat, *rest: function(first, int(not seat), *rest)


def next_loser(game, loss, *rest, penalties=masks.penalties):
    return penalties(game, msgspec.structs.replace(loss, seat=int(not loss.seat)), *rest)


def backwards(round, points=scores.points, **options):
    return points(round, **options)[::-1]


NO_TIES = wired, "SETTINGS", Settings(buttons=ButtonSettings(tie_ms=0))
NO_PIN_READ = RaceMonitor, "_read_pins", nothing
NO_TOUCHES = debounce, "TOUCH_US", 10**6
NO_FAULTS = Outages, "add", nothing
CLOSE, WORN = {"a_close_finish": 1}, {"worn_switches": 1, "a_close_finish": 1}
LOST, LEANING = {"a_lost_press": 0.5, "stays_down": 0.5}, {"a_leaning_arm": 0.9}
STRAGGLING = {"is_late": 0.3, "misses_the_card": 0.1, "a_false_race": 0.4}
CHANGES = {"a_change_of_players": 1}
SABOTAGE = {
    "the point goes to the wrong seat": (
        (Contest, "points_with", next_seat(Contest.points_with)),
        "first",
        {},
    ),
    "a quiz's point goes to the wrong seat": (
        (Contest, "points_with", next_seat(Contest.points_with)),
        "quiz",
        {},
    ),
    "the wrong seat is booked": ((ruling, "Loss", next_seat(ruling.Loss)), "last", {}),
    "the penalty goes to the wrong seat": ((masks, "penalties", next_loser), "masks", {}),
    "a round's points go to the wrong seats": ((scores, "points", backwards), "reaction", {}),
    "no tie for first": (NO_TIES, "first", CLOSE),
    "no tie for last": (NO_TIES, "masks", CLOSE),
    "no void for a lost first press": (NO_PIN_READ, "first", LOST),
    "no void for a lost press": (NO_PIN_READ, "last", LOST),
    "no doubt of a winner for a held button": (no_doubt(FirstHeat, "held"), "quiz", LEANING),
    "no doubt of a loser for a held button": (no_doubt(Heat, "held"), "last", LEANING),
    "no lockout": ((FirstRaces, "_is_locked_out", nothing), "quiz", {"jumps_the_cue": 0.5}),
    "no wait for late hands": (
        (Stillness, "_wait_for", nothing),
        "first",
        {"is_late": 0.3},
    ),
    "no guard against drumming": (
        [(Stillness, "hear", nothing), no_doubt(FirstHeat, "held")],
        "first",
        {"drums": 0.3, "is_late": 0.3},
    ),
    "no wait for the stragglers of a race in a pause": (
        (Stillness, "_may_be_a_race", nothing),
        "first",
        {"a_pause": 1, "is_late": 0.3},
    ),
    "no doubt of a straggler": ((Heat, "_stragglers", nothing), "last", STRAGGLING),
    "no doubt of a loser after a pause": (no_doubt(Heat, "ignored-press"), "masks", {"a_pause": 1}),
    "no doubt of a knock": (no_doubt(Heat, "pressed-again"), "masks", {"a_knock": 0.8}),
    "no glitch filter": (
        (glitches.GlitchFilter, "_sift", lambda _filter, press: [press]),
        "first",
        {"a_glitch": 1},
    ),
    "no debounce": (
        [(debounce, "COUNTS_US", 1), (debounce, "FIRM_US", 1)],
        "first",
        {"spikes": 1},
    ),
    "no doubt of a blurred press": (
        (contacts.Contacts, "latest_us", lambda _contacts, press: press.t_us),
        "first",
        {"a_glitch": 1, **CLOSE},
    ),
    "no touches for first": (NO_TOUCHES, "first", WORN),
    "no touches for last": (NO_TOUCHES, "masks", WORN),
    "no faults for first": (NO_FAULTS, "first", {"an_outage": 1}),
    "no faults for last": (NO_FAULTS, "last", {"an_outage": 1}),
    "seats that sit out still race": (
        (Match, "playing", property(lambda match: tuple(range(len(match.header.seats))))),
        "masks",
        CHANGES,
    ),
    "nobody asks who has left": ((absence, "SILENT_RACES", 99), "masks", CHANGES),
}


@pytest.mark.parametrize("sabotage", SABOTAGE)
def test_sabotage_gives_a_wrong_result_in_an_evening_that_otherwise_has_none(sabotage):
    patch, kind, habits = SABOTAGE[sabotage]
    evening = partial(KINDS[kind], habits=replace(CALM, **habits), cards=12)
    for seed in range(200):
        with pytest.MonkeyPatch.context() as sabotaged:
            for each in patch if isinstance(patch, list) else [patch]:
                sabotaged.setattr(*each)
            wrong = audited(evening(seed)).wrong
        if wrong and not audited(evening(seed)).wrong:
            return
    pytest.fail("The simulation did not notice.")


def test_a_referee_that_always_asks_fails_too(monkeypatch):
    monkeypatch.setattr(Heat, "_has_long_gap", lambda _heat: True)
    assert audited(KINDS["last"](0, CALM, cards=10)).question_share() > 0.5


def test_a_table_that_waits_out_the_rest_misses_clean_races(monkeypatch):
    monkeypatch.setattr(RaceMonitor, "move_on", nothing)
    assert audited(*(KINDS["masks"](seed, CALM) for seed in range(4))).question_share() > 0.01
