"""A way of playing at a table."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from os import PathLike

from holecard.engine.actions import Action
from holecard.engine.errors import InputError
from holecard.engine.rules import Rules
from holecard.engine.view import View
from holecard.solver.basic_strategy import basic_strategy
from holecard.strategy.chart import Cell, Chart, Row
from holecard.strategy.chart_reader import read_chart
from holecard.strategy.counting import HI_LO, System, read_system
from holecard.strategy.indices import I18, Index, indexed_move, insures, read_indices
from holecard.strategy.spread import Spread, read_spread

Strategy = Callable[[View], Action | str]
FLAT = Spread()


@dataclass(frozen=True)
class Plan:
    rules: Rules
    strategy: Chart | Strategy
    system: System | None = None
    spread: Spread = FLAT
    indices: tuple[Index, ...] = ()

    @property
    def compiled(self) -> bool:
        """Whether the kernel can play it. If not, the engine does."""
        return isinstance(self.strategy, Chart) and not self.rules.runs_out

    def count(self, view: View) -> int:
        return self.system.acting(self.rules, view.unseen) if self.system else 0

    def move(self, view: View) -> Action | str:
        if not (self.indices and isinstance(self.strategy, Chart)):
            return self.strategy(view)
        count = self.count(view)
        if Action.INSURE in view.actions:
            return Action.INSURE if insures(self.indices, count) else Action.DECLINE
        cell = Cell(Row.of(view.hand), view.upcard.value)
        return indexed_move(self.strategy, self.indices, cell, view.actions, self.rules, count)

    def in_words(self) -> str:
        title = self.strategy.title if isinstance(self.strategy, Chart) else "Your function"
        words = title.removesuffix(f" for {self.rules}")
        if self.indices:
            words += f", with {len(self.indices)} index play{'s' * (len(self.indices) > 1)}"
        words += ". Flat bets of 1." if self.spread == FLAT else f". Bets by count: {self.spread}."
        if self.system and self.system.imbalance:
            start = self.system.start(self.rules)
            return f"{words} Count: {self.system.name}, as the running count from {start}."
        if self.system:
            return f"{words} Count: {self.system.name}, as the true count rounded down."
        return words


def make_plan(
    rules: Rules | str,
    chart: Chart | str | PathLike[str] | None = None,
    strategy: Strategy | None = None,
    count: str | Iterable[int] | None = None,
    spread: str | Mapping[int, int] | None = None,
    indices: str | PathLike[str] | None = None,
) -> Plan:
    """Read and check every choice. A spread or indices with no count use Hi-Lo."""
    rules = Rules.parse(rules)
    if strategy is not None and not callable(strategy):
        raise InputError(
            "A strategy is a function from a View to an Action. A file goes in chart=."
        )
    if strategy is not None and (chart is not None or indices is not None):
        raise InputError("A strategy function makes every move, so it takes no chart or indices.")
    bets = FLAT if spread is None else read_spread(spread)
    plays = () if indices is None else read_indices(indices)
    system = read_system(count) if count is not None else None
    if not system and (spread is not None or plays):
        system = HI_LO
    if system and plays is I18 and system.tags != HI_LO.tags:
        raise InputError(
            f"The i18 indices are Hi-Lo's, and would mislead with {system.name}. Count with Hi-Lo,"
            " or give a file of indices."
        )
    if strategy is None:
        strategy = basic_strategy(rules) if chart is None else read_chart(chart)
    return Plan(rules, strategy, system, bets, plays)
