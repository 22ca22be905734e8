"""Where a result came from: net = expected - mistakes + luck."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from holecard.coach.hint import VERDICTS, Grade, hint
from holecard.coach.played import PlayedRound
from holecard.coach.record import at_line, open_record, read_rounds
from holecard.drawing.blocks import Block, Grid, Heading, Plot, Text, listed
from holecard.drawing.report import Reportable
from holecard.engine.money import chips_in_words, money
from holecard.engine.rules import Rules
from holecard.engine.view import View
from holecard.solver.edge import expected_value

_SHOWN, _POINTS = 5, 240  # all that is kept is bounded, however long the record
_table_return: Callable[[Rules], float] = lru_cache(maxsize=64)(expected_value)


class Mistake(NamedTuple):
    grade: Grade
    number: int
    view: View
    played: PlayedRound

    def report(self) -> list[Block]:
        grade, view = self.grade, self.view
        return [
            f"- Round {self.number}, bet {money(self.played.bet)}:"
            f" {view.hand.against(view.upcard)}. You chose {grade.move}; {grade.better} was better"
            f" by {chips_in_words(round(grade.cost, 2))}.",
            Text(f"  {self.played.command}", "command"),
        ]


class Review(Reportable):
    """A running account of rounds, in chips."""

    def __init__(self) -> None:
        self.rounds = 0
        self.net = Fraction(0)
        self.expected = self.mistakes = 0.0
        self.torn: list[int] = []  # the first few lines skipped
        self.skipped = 0
        self._verdicts: Counter[str] = Counter()
        self._costliest: list[Mistake] = []
        self._tables: dict[Rules, None] = {}
        self._trail, self._stride = [0.0], 1

    @property
    def luck(self) -> float:
        return self.net - self.expected + self.mistakes

    def __repr__(self) -> str:
        return f"<Review: {self.rounds:,} rounds, net {money(self.net, signed=True)}>"

    def add(self, played: PlayedRound) -> None:
        moves = list(played.replay())
        self.rounds += 1
        self.net += played.net
        self.expected += played.bet * _table_return(played.rules)
        if len(self._tables) <= _SHOWN:
            self._tables[played.rules] = None
        for view, move in moves:
            grade = hint(view).grade(move)
            self._verdicts[grade.verdict] += 1
            if grade.better:
                self.mistakes += grade.cost
                self._costliest.append(Mistake(grade, self.rounds, view, played))
                self._costliest.sort(key=lambda mistake: -mistake.grade.cost)
                del self._costliest[_SHOWN:]
        if self.rounds % self._stride == 0:
            self._trail.append(float(self.net))
            if len(self._trail) > _POINTS:
                self._trail, self._stride = self._trail[::2], 2 * self._stride

    def skip(self, line: int) -> None:
        self.skipped += 1
        self.torn = [*self.torn, line][:_SHOWN]

    @property
    def warnings(self) -> list[str]:
        lines = [f"Line {line} was cut short, and is skipped." for line in self.torn]
        more = self.skipped - len(self.torn)
        return lines + [f"So are {more} more lines."] * bool(more)

    def _accuracy(self) -> str:
        moves, right = self._verdicts.total(), self._verdicts["right"]
        if not moves:
            return "You had no move to choose."
        wrong = [
            f"{count:,} {name}{'s' * (count > 1)}"
            for _, name in reversed(VERDICTS)
            if (count := self._verdicts[name])
        ]
        rest = f", with {listed(wrong)}" if wrong else ""
        return f"Accuracy: {right:,} of {moves:,} moves right ({100 * right // moves}%){rest}."

    def report(self) -> list[Block]:
        if not self.rounds:
            return [Heading("Review"), *self.warnings, "There is no finished round to review."]
        parts = [
            ("expected", self.expected, "what the best play averages on these bets"),
            ("mistakes", -self.mistakes, "what your wrong moves cost on average"),
            ("luck", self.luck, "how the cards fell"),
        ]
        rows: list[list[str | Text]] = [
            [n, f"{round(x, 2) + 0.0:+,.2f}", why] for n, x, why in parts
        ]
        rows.append([Text("net", "strong"), Text(f"{float(self.net):+,.2f}", "strong"), "chips"])
        tables = [str(rules) for rules in self._tables]
        tables[_SHOWN:] = ["others"] * (len(tables) > _SHOWN)
        trail = self._trail + [float(self.net)] * bool(self.rounds % self._stride)
        blocks: list[Block] = [
            Heading("Review", f"{self.rounds:,} round{'s' * (self.rounds > 1)}"),
            Text(f"Table: {'; '.join(tables)}", "quiet"),
            *self.warnings,
            Grid("<><", rows),
            self._accuracy(),
            "",
            Plot("Chips won or lost, from the first round to the last", trail),
        ]
        if self._costliest:
            blocks += ["", Text("Your costliest moves, and how to deal them again:", "strong")]
        return blocks + [block for mistake in self._costliest for block in mistake.report()]


def review_file(path: Path, progress: Callable[[int], object]) -> Review:
    """`progress` is told how many bytes have been read."""
    result = Review()
    with open_record(path) as file:
        for number, played in read_rounds(file, path):
            if played is None:
                result.skip(number)
                continue
            with at_line(path, number):
                result.add(played)
            progress(file.buffer.tell() if file.seekable() else 0)
    return result


def review(path: str | PathLike[str]) -> Review:
    """Split the result of the rounds in a record into what was expected, mistakes and luck."""
    return review_file(Path(path).expanduser(), lambda _: None)
