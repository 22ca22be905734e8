"""Card-counting systems."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from holecard.engine.cards import DECK, Counts, count_values
from holecard.engine.errors import InputError, quoted
from holecard.engine.rules import Rules

LARGEST_TAG = 20
FARTHEST_COUNT = 99  # that a bet or an index play can depend on


class System(NamedTuple):
    name: str
    tags: tuple[int, ...]  # ace to ten

    def sum_of(self, counts: Counts) -> int:
        return sum(tag * count for tag, count in zip(self.tags, counts, strict=True))

    @property
    def imbalance(self) -> int:
        """What one whole deck adds up to."""
        return self.sum_of(count_values(DECK))

    def start(self, rules: Rules) -> int:
        """The running count after a shuffle: 0, or for KO the usual 4 - 4 x decks."""
        return self.imbalance * (1 - rules.decks)

    def running(self, rules: Rules, unseen: Counts) -> int:
        return self.start(rules) + self.sum_of(rules.full_shoe) - self.sum_of(unseen)

    def acting(self, rules: Rules, unseen: Counts) -> int:
        """The count to act on: the true count, rounded down; if unbalanced, the running count."""
        running = self.running(rules, unseen)
        return running if self.imbalance else running * len(DECK) // max(sum(unseen), 1)


HI_LO = System("Hi-Lo", (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1))
SYSTEMS = (
    HI_LO,
    System("KO", (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1)),
    System("Hi-Opt II", (0, 1, 1, 2, 2, 1, 1, 0, 0, -2)),
    System("Omega II", (0, 1, 1, 2, 2, 2, 1, 0, -1, -2)),
    System("Zen", (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2)),
)


def signed(count: int) -> str:
    return f"{count:+}" if count else "0"


def read_whole(text: str) -> int | None:
    """A small signed number such as +3 or -12, or None."""
    match = re.fullmatch(r"([-+]?) ?(\d{1,6})", text.strip().replace("\u2212", "-"))
    return int(match[1] + match[2]) if match else None


def _key(name: str) -> str:
    name = re.sub(r"[\W_]", "", name.lower()).replace("ii", "2").removesuffix("count")
    return name.replace("high", "hi").replace("low", "lo").replace("knockout", "ko")


def read_system(given: str | Iterable[int]) -> System:
    """A system by its name, or from ten tags, ace to ten."""
    text = given if isinstance(given, str) else " ".join(map(str, given))
    for system in SYSTEMS:
        if _key(text) == _key(system.name):
            return system
    words = re.split(r"[\s,;]+", text.strip("[]() "))
    tags = tuple(tag for tag in map(read_whole, words) if tag is not None)
    if len(words) == len(tags) == 10 and max(map(abs, tags)) <= LARGEST_TAG:
        return System(" ".join(map(str, tags)), tags)
    raise InputError(
        f"{quoted(text)} is not a count. Give one of {', '.join(s.name for s in SYSTEMS)}; or ten"
        f' whole tags, ace to ten, from -{LARGEST_TAG} to {LARGEST_TAG}: "-1 1 1 1 1 1 0 0 0 -1".'
    )
