"""Which moves are legal, and why the others are not."""

from collections.abc import Sequence
from fractions import Fraction

from holecard.engine.actions import Action
from holecard.engine.hands import Hand, PlayerHand
from holecard.engine.money import money
from holecard.engine.rules import Rules


def refusal(
    action: Action,
    rules: Rules,
    hands: Sequence[PlayerHand],
    active: int,
    chips: Fraction,
    insuring: bool = False,
) -> str | None:
    """Why the active hand may not make this move, or None if it may."""
    hand = hands[active]
    if not rules.casino and action not in (Action.HIT, Action.STAND):
        return "At this table you can only hit or stand."
    if action in (Action.INSURE, Action.DECLINE):
        return None if insuring else "Insurance is not on offer now."
    if insuring:
        return "Insurance comes first: say yes or no."
    if action in (Action.HIT, Action.DOUBLE) and hand.split_ace:
        return "A split ace gets one card only."
    if action in (Action.HIT, Action.STAND):
        return None
    if action is Action.SURRENDER and not rules.surrender:
        return "This table has no surrender."
    if len(hand.cards) > 2:
        return f"You can {action} only with your first two cards."
    if action is Action.SURRENDER:
        return "You cannot surrender after a split." if hand.from_split else None

    if action is Action.DOUBLE:
        if hand.from_split and not rules.double_after_split:
            return "This table allows no double after a split."
        if not rules.doubles_on(hand.total, hand.soft):
            return f"This table doubles only on a hard {rules.double_on[1:]} to 11."
    elif not hand.pair:
        return "You can split only two cards of the same value."
    elif len(hands) >= rules.max_hands:
        return f"This table allows at most {rules.max_hands} hands."
    elif hand.split_ace and not rules.resplit_aces:
        return "This table does not split aces again."
    if chips < hand.bet:
        return f"To {action} takes {money(hand.bet)} more in chips, and you have {money(chips)}."
    return None


def first_moves(hand: Hand, rules: Rules) -> tuple[Action, ...]:
    """The legal moves for a hand that was not split, with chips to spare."""
    if rules.casino and hand.total == 21:
        return (Action.STAND,)
    held = [PlayerHand(hand.cards, 1)]
    return tuple(move for move in Action if not refusal(move, rules, held, 0, Fraction(1)))
