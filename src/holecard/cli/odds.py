from typing import Annotated

from typer import Argument, Option

from holecard.cli.options import JsonOption, TableOption
from holecard.cli.output import print_json
from holecard.ui.screens import open_screen
from holecard.ui.spinner import working


def odds(
    hand: Annotated[str, Argument(metavar="HAND", help='Your cards, in quotes: "10 6".')],
    upcard: Annotated[str, Argument(metavar="UPCARD", help="The dealer's face-up card.")],
    table: TableOption = "casino",
    seen: Annotated[str, Option(metavar="CARDS", help="Other cards gone from the shoe.")] = "",
    as_json: JsonOption = False,
) -> None:
    """The exact value of each move for a hand, as in: holecard odds "10 6" 10"""
    with working():
        from holecard.solver.hand import odds

        result = odds(hand, upcard, table, seen)
    if as_json:
        print_json(
            rules=str(result.rules),
            values=result.values,
            best=result.best,
            dealer=result.dealer,
            bust=result.bust,
            insurance=result.insurance,
        )
    else:
        open_screen().say(*result.report())
