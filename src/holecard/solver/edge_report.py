"""A table's edge, and where it comes from."""

from collections.abc import Iterator
from dataclasses import replace

from holecard.drawing.blocks import Block, Grid, Heading, Text
from holecard.engine.cards import Counts
from holecard.engine.money import chips_in_words
from holecard.engine.rules import CASINO, Rules
from holecard.solver.basic_strategy import basic_strategy
from holecard.solver.edge import expected_value, return_against, upcards
from holecard.strategy.chart import ROWS, Cell, Chart

_BET, _ROUNDS, _CELLS_SHOWN = 10, 100, 8


def rule_effects(rules: Rules, shoe: Counts | None) -> Iterator[tuple[str, float]]:
    """The return at `casino`, then what each differing rule adds to those before it."""
    table = replace(CASINO, decks=rules.decks) if shoe else CASINO
    before = expected_value(table, shoe)
    yield "casino rules", before
    for field, token in rules.tokens().items():
        if field != "penetration" and (was := table.tokens()[field]) != token:
            table = replace(table, **{field: getattr(rules, field)})
            after = expected_value(table, shoe)
            yield f"{token} in place of {was}", after - before
            before = after


def costly_cells(rules: Rules, shoe: Counts, chart: Chart) -> list[tuple[float, Cell, str]]:
    """What putting basic strategy's code in each cell would gain by itself, largest first."""
    basic, gains = basic_strategy(rules), []
    for chance, against in upcards(rules, shoe):
        as_is = return_against(against, chart)
        for cell in (Cell(row, against.upcard) for row in ROWS):
            if chart[cell] != basic[cell]:
                mended = return_against(against, chart.with_code(cell, basic[cell]))
                gains.append((chance * (mended - as_is), cell, basic[cell]))
    return sorted((gain for gain in gains if gain[0] > 1e-9), reverse=True)


def _chart_costs(rules: Rules, shoe: Counts, chart: Chart, ev: float) -> list[Block]:
    cost = expected_value(rules, shoe) - ev
    blocks: list[Block] = [
        "",
        *chart.notes,
        f"The chart gives up {cost:.3%} against the best play.",
    ]
    if cells := costly_cells(rules, shoe, chart)[:_CELLS_SHOWN]:
        rows = [[str(cell), chart[cell], code, f"{gain:.4%}"] for gain, cell, code in cells]
        return [*blocks, Grid("<^^>", rows, ["costliest cells", "yours", "basic", "cost"])]
    return [*blocks, "No cell would gain from basic strategy's move."]


def edge_report(rules: Rules, shoe: Counts | None, chart: Chart | None, ev: float) -> list[Block]:
    cards = f"the shoe {' '.join(map(str, shoe))}" if shoe else "a full shoe"
    play = "by the chart" if chart else "as well as possible"
    blocks: list[Block] = [
        Heading(f"{'Player' if ev > 0 else 'House'} edge: {abs(ev):.3%}"),
        Text(f"Table: {rules}", "quiet"),
        Text(f"For a round from {cards}, played {play}, never insuring.", "quiet"),
        f"On average, {_ROUNDS} rounds at {_BET} chips {'win' if ev > 0 else 'cost'} you"
        f" {chips_in_words(abs(ev) * _BET * _ROUNDS)}.",
    ]
    if rules.casino and len(effects := list(rule_effects(rules, shoe))) > 1:
        effects.append(("this table", sum(effect for _, effect in effects)))
        rows = [[name, f"{-effect + 0.0:+.3%}"] for name, effect in effects]
        blocks += ["", Grid("<>", rows, ["with the best play", "house edge"])]
    if chart:
        blocks += _chart_costs(rules, shoe or rules.full_shoe, chart, ev)
    return blocks
