"""The line and the sound that follow a lost race. They tease the race, and never the player."""

from collections.abc import Sequence
from zlib import crc32

from companion.game import RaceRemark, Tone
from companion.race.wording import duration
from companion.rulesets.masks import claims
from companion.rulesets.masks.claims import Topic
from companion.rulesets.masks.state import Lost
from companion.words import N_

# {count} is never below 2, so no line needs a singular.
LINES = {
    Topic.WRONG_AGAIN: (
        N_("{name} has found the wrong button again."),
        N_("{name} and the wrong button meet again."),
        N_("The wrong button has fooled {name} before."),
    ),
    Topic.WRONG_BUTTON: (
        N_("That was a fine press, on the wrong button."),
        N_("There were two buttons. It was the other one."),
        N_("{name} gave the right answer to the other card."),
        N_("The other button thanks {name} for the visit."),
    ),
    Topic.STREAK: (
        N_("{name} has lost the last {count} races."),
        N_("The last {count} races were unkind to {name}."),
        N_("{name} is reliable, and lost the last {count} races."),
        N_("The last {count} races had the same loser. Be kind."),
    ),
    Topic.FIRST_LOSS: (
        N_("{name} survived {count} races before this one."),
        N_("After {count} safe races, {name} is human after all."),
        N_("{name} had never lost a race in this game."),
    ),
    Topic.NEAR_MISS: (
        N_("A blink takes longer than those {time}."),
        N_("{name} will remember those {time}."),
        N_("Nobody could see {time}, but the table could."),
        N_("Only {time} stood between {name} and safety."),
    ),
    Topic.NO_PRESS: (
        N_("{name} let this race go by."),
        N_("The button waited for {name} in vain."),
        N_("Everyone raced except {name}."),
    ),
    Topic.RIVALRY: (
        N_("{name} and {other} were the last two again."),
        N_("Once more, it came down to {name} and {other}."),
        N_("{name} and {other} meet at the back again."),
        N_("The rivalry goes on, and this time {other} escapes."),
    ),
    Topic.LEVEL: (
        N_("{name} and {other} have lost {count} races each."),
        N_("You have lost {count} races each. The duel goes on."),
    ),
    Topic.FAR_BEHIND: (
        N_("{name} saw no reason to hurry."),
        N_("{name} let everyone else go first. How polite!"),
        N_("The table waited {time} for {name}."),
    ),
    Topic.FIRST_TO_LAST: (
        N_("{name} was the quickest only one race ago."),
        N_("{name} went from first to last in one race."),
    ),
    Topic.TALLY: (
        N_("That makes {count} lost races for {name}."),
        N_("{name} now has a collection of {count} lost races."),
        N_("{name} has lost {count} races, and is still here."),
    ),
    Topic.OPENER: (
        N_("Somebody had to lose the first race."),
        N_("{name} kindly shows everyone how a race is lost."),
        N_("The first race is only a warm-up, but it counts."),
    ),
    Topic.NOTHING: (
        N_("Somebody has to be last. Thank you, {name}."),
        N_("{name} takes this one for the whole table."),
        N_("{name} may blame the chair."),
        N_("Let us say that {name} was being careful."),
        N_("{name} deserves a little sympathy."),
        N_("This would be a good time to stretch those fingers."),
        N_("Please do not smile at {name} like that."),
        N_("Speed is not everything, except in a race."),
    ),
}
TONES = {
    Topic.WRONG_AGAIN: Tone.WRONG_BUTTON,
    Topic.WRONG_BUTTON: Tone.WRONG_BUTTON,
    Topic.STREAK: Tone.STREAK,
    Topic.TALLY: Tone.STREAK,
    Topic.FIRST_LOSS: Tone.FIRST_LOSS,
    Topic.FIRST_TO_LAST: Tone.FIRST_LOSS,
    Topic.NEAR_MISS: Tone.NEAR_MISS,
    Topic.NO_PRESS: Tone.FAR_BEHIND,
    Topic.FAR_BEHIND: Tone.FAR_BEHIND,
    Topic.RIVALRY: Tone.RIVALRY,
    Topic.LEVEL: Tone.RIVALRY,
}


def remark(races: Sequence[Lost], seats: int, game_id: str, *, is_whole: bool) -> RaceRemark:
    """The remark on the last of these races.

    A game goes through a topic's lines in turn, from a place that differs between games.
    """
    race = races[-1]
    if is_whole:
        claim, turn = claims.choose(races, seats)
    else:
        claim, turn = claims.claims(race, None, seats)[0], len(races)
    lines = LINES[claim.topic]
    return RaceRemark(
        TONES.get(claim.topic, Tone.SETBACK),
        lines[(crc32(f"{game_id} {claim.topic}".encode()) + turn) % len(lines)],
        {"name": race.loser} | ({} if claim.other is None else {"other": claim.other}),
        {"count": str(claim.races), "time": duration(race.margin_us or 0)},
    )
