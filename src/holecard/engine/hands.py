"""Hands and their totals."""

from dataclasses import dataclass

from holecard.drawing.blocks import Seat
from holecard.drawing.html import felt_html
from holecard.engine.cards import Card, Cards, read_cards


def best_total(pips: int, has_ace: bool) -> int:
    """The total of cards that add up to `pips` with aces as 1. Only one ace can ever be 11."""
    return pips + 10 if has_ace and pips <= 11 else pips


@dataclass(frozen=True, init=False)
class Hand:
    """Some cards and what they add up to: `Hand("A A A 8").total` is 21."""

    cards: tuple[Card, ...]

    def __init__(self, cards: Cards = ()) -> None:
        object.__setattr__(self, "cards", read_cards(cards))

    @property
    def pips(self) -> int:
        return sum(card.value for card in self.cards)

    @property
    def total(self) -> int:
        return best_total(self.pips, any(card.value == 1 for card in self.cards))

    @property
    def soft(self) -> bool:
        """Whether an ace is counting 11."""
        return self.total != self.pips

    @property
    def bust(self) -> bool:
        return self.pips > 21

    @property
    def pair(self) -> bool:
        return len(self.cards) == 2 and self.cards[0].value == self.cards[1].value

    @property
    def natural(self) -> bool:
        """21 in two cards. It counts for something only at a casino table."""
        return len(self.cards) == 2 and self.total == 21

    @property
    def score(self) -> str:
        """The total as it is called out: "16", "soft 17", "24, bust"."""
        return f"{'soft ' * self.soft}{self.total}{', bust' * self.bust}"

    def against(self, upcard: Card) -> str:
        """The spot in a few words: 10 6 (16) against 9."""
        return f"{' '.join(card.rank for card in self.cards)} ({self.score}) against {upcard.rank}"

    def __str__(self) -> str:
        return f"{' '.join(map(str, self.cards))} ({self.score})"

    def __repr__(self) -> str:
        return f"Hand({' '.join(card.code for card in self.cards)!r})"

    def _repr_html_(self) -> str:
        return felt_html([Seat(self.score, [card.face for card in self.cards])])


@dataclass(frozen=True)
class PlayerHand(Hand):
    """A hand with chips on it. `bet` includes a double."""

    bet: int
    from_split: bool = False
    doubled: bool = False
    surrendered: bool = False

    @property
    def split_ace(self) -> bool:
        return self.from_split and self.cards[0].value == 1

    @property
    def natural(self) -> bool:
        return super().natural and not self.from_split
