"""What happened, in order. Every front end draws these."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from holecard.engine.actions import Action
from holecard.engine.cards import Card
from holecard.engine.hands import Hand


class Outcome(StrEnum):
    """Why a hand won, lost or tied."""

    NATURAL = "natural"
    DEALER_BUST = "dealer bust"
    HIGHER = "higher"
    PUSH = "push"
    LOWER = "lower"
    BUST = "bust"
    DEALER_NATURAL = "dealer natural"
    SURRENDERED = "surrendered"


@dataclass(frozen=True)
class Dealt:
    """A card to the player's hand number `seat`, from 0, or to the dealer if that is None."""

    seat: int | None
    card: Card | None  # None is the hole card
    hand: Hand  # what now shows in that seat


@dataclass(frozen=True)
class HoleShown:
    card: Card
    hand: Hand


@dataclass(frozen=True)
class Moved:
    seat: int
    action: Action


@dataclass(frozen=True)
class Peeked:
    natural: bool


@dataclass(frozen=True)
class InsuranceSettled:
    net: Fraction


@dataclass(frozen=True)
class HandSettled:
    seat: int
    outcome: Outcome
    net: Fraction


@dataclass(frozen=True)
class RoundOver:
    net: Fraction


@dataclass(frozen=True)
class Shuffled:
    mid_round: bool


Event = Dealt | HoleShown | Moved | Peeked | InsuranceSettled | HandSettled | RoundOver | Shuffled
