"""A seat at a table: bets and moves go in, events and views come out."""

import random
from fractions import Fraction

from holecard.engine.actions import Action, read_action
from holecard.engine.cards import Cards, read_cards
from holecard.engine.errors import IllegalMove, InputError, whole_number
from holecard.engine.events import Event
from holecard.engine.money import MOST_CHIPS, chips_in_words
from holecard.engine.round import Round
from holecard.engine.rules import Rules
from holecard.engine.shoe import Shoe
from holecard.engine.view import View


class Table:
    """One player against the dealer. `cards` are dealt first; `seed` repeats the shuffles."""

    def __init__(
        self,
        rules: Rules | str = "classic",
        chips: int = 100,
        seed: int | None = None,
        cards: Cards | None = None,
    ) -> None:
        rules = Rules.parse(rules)
        chips = whole_number(chips, "The chips")
        if chips > MOST_CHIPS:
            raise InputError(f"A player starts with at most {chips_in_words(MOST_CHIPS)}.")
        chance = random.Random(None if seed is None else whole_number(seed, "The seed", least=0))
        shoe = Shoe.stacked(rules.decks, chance.shuffle, read_cards(cards or ()))
        self._sit(rules, Fraction(chips), shoe)

    @staticmethod
    def resume(rules: Rules, chips: Fraction, shoe: Shoe) -> "Table":
        """A table part of the way through a game, for replays."""
        table = Table.__new__(Table)
        table._sit(rules, chips, shoe)
        return table

    def _sit(self, rules: Rules, chips: Fraction, shoe: Shoe) -> None:
        self._shoe = shoe
        self._round: Round | None = None
        self._view = View(rules, chips, tuple(shoe.unseen), len(shoe.stock))

    @property
    def view(self) -> View:
        return self._view

    def bet(self, amount: int) -> tuple[Event, ...]:
        """Stake whole chips and deal a round."""
        amount, view = whole_number(amount, "A bet"), self.view
        if view.actions:
            raise IllegalMove("Finish this round before the next bet.")
        if view.over:
            raise IllegalMove(f"The game is over. {view.ending}")
        if amount > view.chips:
            raise IllegalMove(f"You have only {chips_in_words(view.chips)}.")
        self._round = Round(view.rules, self._shoe, view.chips, amount)
        return self._publish(self._round)

    def act(self, action: Action | str) -> tuple[Event, ...]:
        """Make a move, given as an `Action` or by its name."""
        action = read_action(action)
        if not self._round or self._round.over:
            raise IllegalMove("No hand is in play. Place a bet first.")
        if reason := self._round.refusal(action):
            raise IllegalMove(reason)
        self._round.act(action)
        return self._publish(self._round)

    def _publish(self, round_: Round) -> tuple[Event, ...]:
        self._view = View(
            round_.rules,
            round_.chips,
            tuple(self._shoe.unseen),
            len(self._shoe.stock),
            hands=tuple(round_.hands),
            active=None if round_.over else round_.active,
            dealer=round_.dealer,
            hole_down=round_.hole is not None,
            insurance=round_.insurance,
            actions=() if round_.over else tuple(a for a in Action if not round_.refusal(a)),
        )
        events, round_.events = round_.events, []
        return tuple(events)

    def __repr__(self) -> str:
        return f"<Table {self.view.rules}, {chips_in_words(self.view.chips)}>"
