from holecard.cli.options import (
    CardsOption,
    ChipsOption,
    SeedOption,
    TableOption,
    number,
    read_seed,
)
from holecard.engine.money import MOST_CHIPS
from holecard.engine.table import Table
from holecard.ui.game import Game
from holecard.ui.screens import open_screen
from holecard.ui.sitting import Sitting


def play(
    table: TableOption = "classic",
    chips: ChipsOption = "100",
    seed: SeedOption = None,
    cards: CardsOption = "",
) -> None:
    """Play in the terminal. This is what plain `holecard` does."""
    start = number(chips, "--chips", "500", most=MOST_CHIPS)
    Game(Sitting(Table(table, start, read_seed(seed), cards)), open_screen()).run()
