"""How much to bet at each count."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from holecard.engine.errors import InputError, quoted
from holecard.strategy.counting import FARTHEST_COUNT, read_whole

LARGEST_BET = 10_000


class Spread(NamedTuple):
    steps: tuple[tuple[int, int], ...] = ((0, 1),)  # (count, bet), by count

    def bet(self, count: int) -> int:
        """The first bet also holds below its count, and each holds up to the next."""
        return next((bet for at, bet in reversed(self.steps) if count >= at), self.steps[0][1])

    def __str__(self) -> str:
        return ",".join(f"{count}:{bet}" for count, bet in self.steps)


def read_spread(given: str | Mapping[int, int]) -> Spread:
    text = given if isinstance(given, str) else ",".join(f"{c}:{b}" for c, b in given.items())
    example = 'A spread is count:bet pairs, such as "1:1,2:4,3:8,4:12".'
    bets: dict[int, int] = {}
    for step in re.split(r"[\s,;]+", re.sub(r"\s*[:=]\s*\$?", ":", text).strip(" ,;{}")):
        before, _, after = step.partition(":")
        count, bet = read_whole(before.removesuffix("+")), read_whole(after)
        if count is None or bet is None:
            raise InputError(f"{quoted(step)} is not a whole count and a whole bet. {example}")
        if abs(count) > FARTHEST_COUNT or not 0 <= bet <= LARGEST_BET:
            raise InputError(
                f"{step} is out of range: counts go to {FARTHEST_COUNT} either way, and bets from"
                f" 0 to {LARGEST_BET:,}. {example}"
            )
        if bets.setdefault(count, bet) != bet:
            raise InputError(f"The spread has two bets for a count of {count}. {example}")
    if not any(bets.values()):
        raise InputError(f"The spread never bets. {example}")
    return Spread(tuple(sorted(bets.items())))
