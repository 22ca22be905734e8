"""One round, from the deal to the payout, at any table."""

from dataclasses import replace
from fractions import Fraction

from holecard.engine.actions import Action
from holecard.engine.cards import Card
from holecard.engine.events import (
    Dealt,
    Event,
    HandSettled,
    HoleShown,
    InsuranceSettled,
    Moved,
    Outcome,
    Peeked,
    RoundOver,
    Shuffled,
)
from holecard.engine.hands import Hand, PlayerHand
from holecard.engine.legality import refusal
from holecard.engine.rules import Rules
from holecard.engine.shoe import Shoe


class Round:
    """Deals as it is made, then takes legal moves until `over`."""

    def __init__(self, rules: Rules, shoe: Shoe, chips: Fraction, bet: int) -> None:
        self.rules, self.shoe, self.bet = rules, shoe, bet
        self.chips_before = chips
        self.chips = chips - bet
        self.hands = [PlayerHand((), bet)]
        self.active = 0
        self.dealer = Hand()  # the cards that are face up
        self.hole: Card | None = None  # only while it is face down
        self.insurance = Fraction(0)
        self.over = False
        self.events: list[Event] = []

        self._deal_to_player()
        self._deal_to_dealer()
        self._deal_to_player()
        if rules.has_hole_card:
            self.hole = self._draw()
            self.events.append(Dealt(None, None, self.dealer))
        self.insuring = rules.casino and self.dealer.pips == 1 and 2 * self.chips >= bet
        if not self.insuring:
            self._open_play()

    @property
    def hand(self) -> PlayerHand:
        return self.hands[self.active]

    def refusal(self, action: Action) -> str | None:
        return refusal(action, self.rules, self.hands, self.active, self.chips, self.insuring)

    def act(self, action: Action) -> None:
        self.events.append(Moved(self.active, action))
        match action:
            case Action.INSURE | Action.DECLINE:
                self.insuring = False
                if action is Action.INSURE:
                    self.insurance = Fraction(self.bet, 2)
                    self.chips -= self.insurance
                self._open_play()
                return
            case Action.HIT:
                self._deal_to_player()
            case Action.DOUBLE:
                self.chips -= self.bet
                self.hands[self.active] = replace(self.hand, bet=2 * self.bet, doubled=True)
                self._deal_to_player()
            case Action.SPLIT:
                self.chips -= self.bet
                halves = [PlayerHand((card,), self.bet, True) for card in self.hand.cards]
                self.hands[self.active : self.active + 1] = halves
                self._deal_to_player()
            case Action.SURRENDER:
                self.hands[self.active] = replace(self.hand, surrendered=True)
        self._move_on(stood=action is Action.STAND)

    @property
    def _out_of_cards(self) -> bool:
        return self.rules.runs_out and not self.shoe.stock

    def _draw(self) -> Card:
        if not self.shoe.stock:
            self.shoe.refill()
            self.events.append(Shuffled(mid_round=True))
        return self.shoe.draw()

    def _deal_to_player(self) -> None:
        card = self.shoe.show(self._draw())
        self.hands[self.active] = replace(self.hand, cards=(*self.hand.cards, card))
        self.events.append(Dealt(self.active, card, self.hand))

    def _deal_to_dealer(self) -> None:
        card = self.shoe.show(self._draw())
        self.dealer = Hand((*self.dealer.cards, card))
        self.events.append(Dealt(None, card, self.dealer))

    def _open_play(self) -> None:
        if self.rules.peek and self.hole and self.dealer.pips in (1, 10):
            natural = Hand((*self.dealer.cards, self.hole)).natural
            self.events.append(Peeked(natural))
            if natural:
                self._finish()
                return
            self._settle_insurance(won=False)
        self._move_on(stood=False)

    def _has_choice(self) -> bool:
        hand = self.hand
        if hand.bust or hand.doubled or hand.surrendered or self._out_of_cards:
            return False
        if hand.split_ace:
            return self.refusal(Action.SPLIT) is None
        return hand.total < 21 or not self.rules.casino

    def _move_on(self, stood: bool) -> None:
        """Go to the next hand that has a choice to make, or else end the round."""
        while stood or not self._has_choice():
            if self.active + 1 == len(self.hands):
                self._finish()
                return
            self.active += 1
            self._deal_to_player()
            stood = False

    def _play_dealer(self) -> None:
        live = any(not (h.bust or h.surrendered or self.rules.is_natural(h)) for h in self.hands)
        if self.rules.runs_out and not live:
            return  # the hole card goes to the discards unseen
        if self.hole:
            card, self.hole = self.shoe.show(self.hole), None
            self.dealer = Hand((*self.dealer.cards, card))
            self.events.append(HoleShown(card, self.dealer))
        else:
            self._deal_to_dealer()
        while (
            (live or not self.rules.casino)
            and self.rules.dealer_draws(self.dealer.total, self.dealer.soft)
            and not self._out_of_cards
        ):
            self._deal_to_dealer()

    def _settle_insurance(self, won: bool) -> None:
        if self.insurance:
            self.chips += 3 * self.insurance * won
            self.events.append(InsuranceSettled(2 * self.insurance if won else -self.insurance))
            self.insurance = Fraction(0)

    def _outcome(self, hand: PlayerHand) -> tuple[Outcome, Fraction | int]:
        """How the hand ends, and what it wins for each chip on it."""
        dealer_natural = self.rules.is_natural(self.dealer)
        if hand.surrendered:
            return Outcome.SURRENDERED, Fraction(-1, 2)
        if hand.bust:
            return Outcome.BUST, -1
        if self.rules.is_natural(hand):
            return (
                (Outcome.PUSH, 0) if dealer_natural else (Outcome.NATURAL, self.rules.natural_pays)
            )
        if dealer_natural:
            return Outcome.DEALER_NATURAL, -1
        if self.dealer.bust:
            return Outcome.DEALER_BUST, 1
        if hand.total == self.dealer.total:
            return Outcome.PUSH, 0
        return (Outcome.HIGHER, 1) if hand.total > self.dealer.total else (Outcome.LOWER, -1)

    def _finish(self) -> None:
        self._play_dealer()
        self._settle_insurance(won=self.dealer.natural)
        for seat, hand in enumerate(self.hands):
            outcome, rate = self._outcome(hand)
            net = Fraction(rate * hand.bet)
            self.chips += hand.bet + net
            self.events.append(HandSettled(seat, outcome, net))
        self.over = True
        self.events.append(RoundOver(self.chips - self.chips_before))

        # Shuffling now, not at the next deal, lets the player know before the next bet.
        shoe = self.shoe
        shoe.clear_table()
        if not self.rules.runs_out and (shoe.refilled or len(shoe.discards) >= self.rules.cut):
            shoe.reshuffle()
            self.events.append(Shuffled(mid_round=False))
