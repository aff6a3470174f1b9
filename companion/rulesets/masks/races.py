"""What a lost race costs, whether the buttons or the table named the loser."""

from functools import partial

from companion.game import CardRaces, Draft, Loss, Penalty, Position, RaceRemark
from companion.race.edges import Input
from companion.rules import Mode
from companion.rulesets.masks import claims, remarks, turns
from companion.rulesets.masks.actions import Keep, Paid, Race, Special
from companion.rulesets.masks.narration import SPECIALS
from companion.rulesets.masks.state import Game
from companion.words import N_, Message

CARDS = {Input.SOAP: Special.WASH, Input.FOREHEAD: Special.TEMPERATURE}


class Turned(Draft, frozen=True, tag="turned"):
    """The item cards counted so far in this turn."""

    cards: int = 0
    whole: bool = False  # the turn before was entered with all its cards


def in_play(game: Game) -> bool:
    """Whether play is still on, which it is until scoring begins."""
    return not (game.ended or any(game.scores))


def penalties(game: Game, loss: Loss, flips: int = 0) -> list[Penalty]:
    race = partial(
        Race,
        CARDS[loss.input],
        loss.seat,
        flips=flips,
        uncounted=_uncounted(game),
        judged=loss.judged,
        margin_us=loss.margin_us,
        timing=loss.timing,
        wrong=loss.wrong,
        overlapped=loss.overlapped,
    )
    if loss.input is Input.FOREHEAD:
        return [Penalty("temperature", Message(N_("Lays it down: −1")), race())]
    return [
        Penalty("cards", Message(N_("Discards item + character")), race(paid=Paid.CARDS)),
        Penalty("points", Message(N_("Lays it down: −2")), race(paid=Paid.POINTS)),
    ]


def remark(game: Game, loss: Loss | None, game_id: str) -> RaceRemark:
    """What to say of a loss that is still to be paid for, or else of the last one booked."""
    owed = [turns.as_booked(game, penalties(game, loss)[0].action)] if loss else []
    races = [*game.races, *owed]
    return remarks.remark(races, game.seats, game_id, is_whole=claims.is_whole(game))


def kept_instead(game: Game, card: Special, flips: int) -> Penalty:
    label = Message(N_("No race: taken into hand"))
    return Penalty("kept", label, Keep(card, flips, _uncounted(game)))


def _uncounted(game: Game) -> bool:
    """Whether a card turned up from an item deck counted as empty. The race proves it did."""
    return game.mode is Mode.FULL and not game.items


def _masks_turned(at: Position) -> int:
    """How many masks were turned before this race.

    Nobody taps between a race card and the slap, so every card already counted was a mask.
    """
    game: Game = at.state
    return min(at.draft(Turned).cards, max(game.items - 1, 0))


RACES = CardRaces(
    cards={input: SPECIALS[card] for input, card in CARDS.items()},
    can_happen=in_play,
    penalties=lambda at, loss: penalties(at.state, loss, _masks_turned(at)),
    alternatives=lambda at, input: [kept_instead(at.state, CARDS[input], _masks_turned(at))],
    remark=remark,
)
