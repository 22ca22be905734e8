"""What a player at the table can know."""

from dataclasses import dataclass
from fractions import Fraction

from holecard.drawing.blocks import Face, Seat
from holecard.drawing.html import blocks_html, felt_html
from holecard.engine.actions import Action
from holecard.engine.cards import Card, Counts
from holecard.engine.errors import IllegalMove
from holecard.engine.hands import Hand, PlayerHand
from holecard.engine.money import chips_in_words, money
from holecard.engine.rules import Rules

FEWEST_CARDS = 4
NO_CARDS = Hand()


@dataclass(frozen=True)
class View:
    """The table at one moment. Between rounds, the last round's cards are still on it."""

    rules: Rules
    chips: Fraction  # not counting those staked on this round
    unseen: Counts  # the shoe's cards and any dealt face down, by value
    cards_left: int  # in the shoe
    hands: tuple[PlayerHand, ...] = ()
    active: int | None = None
    dealer: Hand = NO_CARDS  # the cards that are face up
    hole_down: bool = False
    insurance: Fraction = Fraction(0)
    actions: tuple[Action, ...] = ()

    @property
    def hand(self) -> PlayerHand:
        """The hand whose turn it is."""
        if self.active is None:
            raise IllegalMove("No hand is in play. Place a bet first.")
        return self.hands[self.active]

    @property
    def upcard(self) -> Card:
        if not self.dealer.cards:
            raise IllegalMove("No cards are dealt yet. Place a bet first.")
        return self.dealer.cards[0]

    @property
    def ending(self) -> str | None:
        """Why no further round can be dealt, if that is so."""
        if self.actions:
            return None
        if self.chips < 1:
            return "You have less than 1 chip left." if self.chips else "You are out of chips."
        if self.rules.runs_out and self.cards_left < FEWEST_CARDS:
            if self.cards_left:
                return f"The deck has too few cards for another round ({self.cards_left} left)."
            return "The deck has run out."
        return None

    @property
    def over(self) -> bool:
        return self.ending is not None

    def _score(self, hand: Hand) -> str:
        return "blackjack" if self.rules.is_natural(hand) else hand.score

    def seats(self) -> list[Seat]:
        """The dealer's hand, then the player's, ready to draw."""
        if not self.hands:
            return []
        alone = len(self.dealer.cards) == 1
        shown = "an ace" if self.dealer.pips == 1 else self.dealer.total
        title = f"Dealer shows {shown}" if alone else f"Dealer: {self._score(self.dealer)}"
        faces = [card.face for card in self.dealer.cards] + [Face()] * self.hole_down
        seats = [Seat(title, faces)]
        for place, hand in enumerate(self.hands):
            title = f"Hand {place + 1}" if hand.from_split else "You"
            note = f"bet {money(hand.bet)}{', doubled' * hand.doubled}"
            note += f"{', surrendered' * hand.surrendered}{', insured' * bool(self.insurance)}"
            faces = [card.face for card in hand.cards]
            active = hand.from_split and place == self.active
            seats.append(Seat(f"{title}: {self._score(hand)}", faces, note, active))
        return seats

    @property
    def status(self) -> str:
        return f"{chips_in_words(self.chips)}, {self.cards_left} cards left"

    def __str__(self) -> str:
        hands = [
            f"{seat.title} ({', '.join(face.name for face in seat.faces)})" for seat in self.seats()
        ]
        return ". ".join([*hands, self.status])

    def _repr_html_(self) -> str:
        return (felt_html(self.seats()) if self.hands else "") + blocks_html([self.status])
