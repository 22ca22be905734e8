"""A strategy chart: one code for each kind of hand against each upcard."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from holecard.drawing.blocks import Block, Grid, Heading, Text
from holecard.drawing.report import Reportable
from holecard.engine.actions import Action
from holecard.engine.cards import OF_VALUE
from holecard.engine.hands import Hand
from holecard.engine.rules import Rules
from holecard.engine.view import View


class Row(NamedTuple):
    kind: str  # hard, soft or pair
    number: int  # the total; or the value of each card of a pair

    def __str__(self) -> str:
        return f"{self.kind} {'A' if self.number == 1 else self.number}"

    @property
    def unsplit(self) -> "Row":
        """The total that a pair makes. Any other row is its own."""
        if self.kind != "pair":
            return self
        return Row("soft", 12) if self.number == 1 else Row("hard", 2 * self.number)

    @staticmethod
    def of(hand: Hand) -> "Row":
        if hand.pair:
            return Row("pair", hand.cards[0].value)
        return Row("soft" if hand.soft else "hard", hand.total)


class Cell(NamedTuple):
    row: Row
    upcard: int

    def __str__(self) -> str:
        return f"{self.row} v {OF_VALUE[self.upcard]}"


UPCARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)
ROWS = (
    *(Row("hard", total) for total in range(5, 21)),
    *(Row("soft", total) for total in range(13, 21)),
    *(Row("pair", value) for value in UPCARDS),
)
CELLS = tuple(Cell(row, upcard) for row in ROWS for upcard in UPCARDS)
_PLACES = {cell: place for place, cell in enumerate(CELLS)}

# A code is a move's letter, then the move to make where the first is not allowed.
LETTERS = {
    "H": Action.HIT,
    "S": Action.STAND,
    "D": Action.DOUBLE,
    "P": Action.SPLIT,
    "R": Action.SURRENDER,
}
LETTER_OF = {action: letter for letter, action in LETTERS.items()}


def meaning(code: str) -> str:
    first, *fallback = (LETTERS[letter] for letter in code.upper())
    condition = "DAS" if first is Action.SPLIT else "allowed"
    return f"{first} if {condition}, else {fallback[0]}" if fallback else str(first)


@dataclass(frozen=True)
class Chart(Reportable):
    """Two charts are equal if their codes are."""

    codes: tuple[str, ...] = field(repr=False)  # in the order of CELLS
    title: str = field(default="Chart", compare=False)
    notes: tuple[str, ...] = field(default=(), compare=False, repr=False)

    def __getitem__(self, cell: Cell) -> str:
        if cell in _PLACES:
            return self.codes[_PLACES[cell]]
        return "S" if cell.row.number == 21 else "H"  # hard 4 and soft 12 are unsplit pairs

    def with_code(self, cell: Cell, code: str) -> "Chart":
        place = _PLACES[cell]
        return replace(self, codes=(*self.codes[:place], code, *self.codes[place + 1 :]))

    def _wishes(self, cell: Cell, rules: Rules) -> Iterator[Action]:
        code = self[cell]
        if code in ("Ph", "Ps", "Pd") and not rules.double_after_split:
            code = code[1:]
        elif code[0] == "P":
            code = "P"
        yield from (LETTERS[letter] for letter in code.upper())
        if cell.row.kind == "pair":
            yield from self._wishes(Cell(cell.row.unsplit, cell.upcard), rules)

    def choose(self, cell: Cell, legal: Collection[Action], rules: Rules) -> Action:
        """The first legal move that the cell asks for. A pair that cannot split is its total."""
        return next((move for move in self._wishes(cell, rules) if move in legal), Action.STAND)

    def __call__(self, view: View) -> Action:
        """The chart's move at the table. A chart never insures."""
        if Action.DECLINE in view.actions:
            return Action.DECLINE
        return self.choose(Cell(Row.of(view.hand), view.upcard.value), view.actions, view.rules)

    def grid(self, marked: Collection[Cell] = ()) -> Grid:
        def drawn(cell: Cell) -> Text:
            code = self[cell]
            if cell in marked:
                return Text(f"[{code}]", "marked")
            return Text(code.center(4), LETTERS[code[0]])

        rows = [[Text(str(row)), *(drawn(Cell(row, up)) for up in UPCARDS)] for row in ROWS]
        return Grid("<" + "^" * 10, rows, ["dealer", *(str(OF_VALUE[up]) for up in UPCARDS)])

    def legend(self) -> Grid:
        used = sorted(set(self.codes), key=lambda code: (list(LETTERS).index(code[0]), code))
        return Grid(
            "^<", [[Text(code.center(4), LETTERS[code[0]]), meaning(code)] for code in used]
        )

    def report(self) -> list[Block]:
        return [Heading(self.title), self.grid(), "", self.legend(), *self.notes]

    def compared(self, other: "Chart", table: str) -> list[Block]:
        """The report, with the cells marked where another table's chart differs."""
        differ = [cell for cell in CELLS if self[cell] != other[cell]]
        blocks: list[Block] = [
            Heading(self.title),
            self.grid(differ),
            "",
            self.legend(),
            *self.notes,
            "",
        ]
        if not differ:
            return [*blocks, f"No cell differs at {table}."]
        there = [f"{cell}: {other[cell]}" for cell in differ] + [""] * (-len(differ) % 4)
        rows = [there[start : start + 4] for start in range(0, len(there), 4)]
        return [*blocks, f"Cells in [brackets] differ. At {table}:", Grid("<<<<", rows)]
