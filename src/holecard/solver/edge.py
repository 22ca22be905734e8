"""The player's return on a whole round."""

from collections.abc import Iterable, Iterator
from os import PathLike

import numpy as np

from holecard.engine.actions import Action
from holecard.engine.cards import VALUES, Counts
from holecard.engine.errors import InputError
from holecard.engine.rules import Rules
from holecard.solver.deals import (
    DEAL_ROWS,
    DEALT,
    MOVES,
    ORDERS,
    chart_moves,
    first_values,
    follow_chart,
)
from holecard.solver.shoes import TOO_FEW, read_shoe
from holecard.solver.upcard import ENOUGH_PIPS, Upcard, pips_in, without
from holecard.strategy.chart import Cell, Chart, Row
from holecard.strategy.chart_reader import read_chart

_NATURAL = DEAL_ROWS.index(Row("soft", 21))


def upcards(rules: Rules, shoe: Counts) -> Iterator[tuple[float, Upcard]]:
    """Each upcard that the shoe can give, with its chance."""
    if pips_in(shoe) < ENOUGH_PIPS or sum(shoe) < 4:
        raise InputError(f"{TOO_FEW} a round.")
    for value in VALUES:
        if shoe[value - 1]:
            yield shoe[value - 1] / sum(shoe), Upcard(rules, without(shoe, value), value)


def return_against(against: Upcard, chart: Chart | None) -> float:
    """The return given this upcard: by the chart, or else by the best play for the cards held."""
    rules = against.rules
    play = follow_chart(against, chart) if chart else against.play()
    values = first_values(against, play)
    moves = chart_moves(chart, against) if chart else values.argmax(axis=0)
    chance, natural = against.chance[DEALT], against.natural[DEALT]
    for deal in np.flatnonzero((moves == MOVES.index(Action.SPLIT)) & (chance > 0)):
        if not against.split_can_finish(play, DEAL_ROWS[deal].number):
            raise InputError(f"{TOO_FEW} a split of {Cell(DEAL_ROWS[deal], against.upcard)}.")

    worth = values[moves, np.arange(len(DEALT))] - natural * rules.peek
    if rules.casino:
        worth[_NATURAL] = float(rules.natural_pays) * (chance - natural)[_NATURAL]
    return float(ORDERS @ worth)


def expected_value(
    rules: Rules | str = "casino",
    shoe: Iterable[int] | str | None = None,
    chart: Chart | str | PathLike[str] | None = None,
) -> float:
    """The player's return per unit bet on the next round, never insuring.

    `shoe` is ten counts, ace to ten. Without a `chart`, each hand gets the best play for its cards.
    """
    rules = Rules.parse(rules)
    counts, played = read_shoe(shoe, rules), None if chart is None else read_chart(chart)
    return sum(
        chance * return_against(against, played) for chance, against in upcards(rules, counts)
    )
