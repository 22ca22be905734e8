"""Every hand's values against one upcard."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from holecard.engine.actions import Action
from holecard.engine.cards import VALUES, Counts
from holecard.engine.rules import Rules
from holecard.solver import kernels
from holecard.solver.enumeration import SOFT, TREE, Array, dealer_finishes
from holecard.solver.splits import split_terms

# With this many pips in the shoe, a hand of 21 leaves the dealer enough to reach 17.
ENOUGH_PIPS = 21 + 17


def pips_in(shoe: Counts) -> int:
    return sum(value * count for value, count in zip(VALUES, shoe, strict=True))


def without(shoe: Counts, value: int) -> Counts:
    return (*shoe[: value - 1], shoe[value - 1] - 1, *shoe[value:])


@lru_cache(maxsize=64)
def may_double(rules: Rules) -> Array:
    """For each hand, whether it is two cards that the table doubles on."""
    by_total = np.array([[rules.doubles_on(t, soft) for t in range(22)] for soft in (False, True)])
    return np.asarray(by_total[SOFT.astype(int), TREE.total] & (TREE.size == 2))


class Play(NamedTuple):
    """A way of playing, and each move's joint value for each hand if play goes on that way."""

    values: Mapping[Action, Array]
    hits: Array
    doubles: Array  # after a split


class Upcard:
    """Values are joint: divide by `risked` for the value of a hand that is already held."""

    def __init__(self, rules: Rules, shoe: Counts, upcard: int) -> None:
        """`shoe` still holds the player's cards, but not the upcard."""
        self.rules, self.upcard, self.counts = rules, upcard, shoe
        counts, dealer = np.array(shoe, float), dealer_finishes(rules, upcard)
        self._cards = (
            counts,
            float(sum(shoe)),
            TREE,
            dealer,
            kernels.finish_tables(counts, dealer),
        )
        self.chance, self._stand = kernels.stand_paybacks(*self._cards)

        # The chance of each hand beside a dealer's natural.
        self._hole = {1: 9, 10: 0}.get(upcard, -1) if rules.casino else -1
        self.natural = np.zeros_like(self.chance)
        if self._hole >= 0:
            spare = float(shoe[self._hole]) - TREE.counts[:, self._hole]
            self.natural = self.chance * (spare / np.maximum(float(sum(shoe)) - TREE.size, 1))
        self.risked = self.chance - self.natural if rules.peek else self.chance

    def play(self, hits: Array | None = None, doubles: Array | None = None) -> Play:
        """Play that hits and doubles on the hands given; by default, wherever that is best."""
        rules = self.rules
        policy = np.full(len(SOFT), kernels.BEST, np.int8) if hits is None else hits.astype(np.int8)
        if rules.casino:
            policy[TREE.total == 21] = 0
        hit, one_card, hits = kernels.draw_paybacks(self._stand, self.chance, policy, TREE)
        values = {
            Action.STAND: self._stand - self.risked,
            Action.HIT: hit - self.risked,
            Action.DOUBLE: 2 * (one_card - self.risked),
            Action.SURRENDER: -0.5 * self.risked,
        }
        if doubles is None:
            otherwise = np.where(hits, values[Action.HIT], values[Action.STAND])
            doubles = values[Action.DOUBLE] > otherwise + kernels.TIE * self.chance
        return Play(values, hits, doubles & may_double(rules) & rules.double_after_split)

    def split(self, play: Play, pair: int, splits: int, waiting: int = 0) -> float:
        """The joint value of a split, with so many allowed and so many hands still waiting."""
        terms, peeked = split_terms(splits, waiting), self._hole if self.rules.peek else -1
        return kernels.split_value(*self._cards, pair - 1, terms, play.hits, play.doubles, peeked)

    def split_can_finish(self, play: Play, pair: int) -> bool:
        """Whether the shoe is sure to last if every split hand takes as many pips as it can."""
        hands = min(self.rules.most_hands(pair), self.counts[pair - 1])
        spare = pips_in(self.counts) + self.upcard - 17
        if spare >= 31 * hands:
            return True
        paths = ((TREE.size == 2) & (TREE.counts[:, pair - 1] > 0)).astype(np.int32)
        kernels.follow_hits(paths, play.hits, TREE)
        draws = (paths > 0) & (play.hits | play.doubles) & (self.chance > 0) & (pair > 1)
        highest = max(value for value in VALUES if self.counts[value - 1])
        most = int(TREE.pips[draws].max(initial=pair)) + highest
        return spare >= most * (hands - 1) + min(most, 21)
