"""Drill progress, kept in SQLite."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from platformdirs import user_data_path

from holecard.drawing.blocks import Block, Grid, Heading, Text
from holecard.drawing.report import Reportable
from holecard.engine.errors import InputError
from holecard.engine.rules import Rules
from holecard.strategy.chart import Cell, Row

VERSION = 1
RETIRES_AFTER = 3  # right answers in a row
_SCHEMA = (
    """CREATE TABLE strategy (
        rules TEXT, kind TEXT, number INTEGER, upcard INTEGER,
        asked INTEGER NOT NULL, missed INTEGER NOT NULL,
        cost REAL NOT NULL,  -- of the wrong answers, in bets
        streak INTEGER NOT NULL,  -- right answers since the last wrong one
        PRIMARY KEY (rules, kind, number, upcard))""",
    """CREATE TABLE counting (
        system TEXT PRIMARY KEY, asked INTEGER NOT NULL, missed INTEGER NOT NULL)""",
    f"PRAGMA user_version = {VERSION}",
)


class StoreError(InputError):
    """The store cannot be used. It has been left as it was."""


class Progress(Reportable):
    """Each call is one transaction that adds to what is there, so drills can run side by side."""

    def __init__(self) -> None:
        folder = os.environ.get("HOLECARD_DATA") or user_data_path("holecard", appauthor=False)
        self.path = Path(folder).expanduser() / "drills.sqlite3"

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=30, isolation_level=None)) as store:
                store.execute("BEGIN IMMEDIATE")
                self._prepare(store)
                yield store
                store.execute("COMMIT")
        except (sqlite3.Error, OSError) as cause:
            raise StoreError(
                f"Cannot use the drill progress in {self.path}: {cause}. It is left as it is; move"
                " it away, or set HOLECARD_DATA to another folder."
            ) from None

    def _prepare(self, store: sqlite3.Connection) -> None:
        (version,) = store.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise sqlite3.DatabaseError("it is from a newer holecard")
        if store.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it is damaged")
        if version < VERSION:
            # SQLite takes a file of one byte for an empty one.
            if self.path.stat().st_size:
                raise sqlite3.DatabaseError("it is not holecard's")
            for statement in _SCHEMA:
                store.execute(statement)

    def note_move(self, rules: Rules, cell: Cell, cost: float) -> None:
        """An answer in the strategy drill. A right one costs 0."""
        missed = cost > 0
        with self._open() as store:
            store.execute(
                """INSERT INTO strategy VALUES (?, ?, ?, ?, 1, ?, ?, ?) ON CONFLICT DO UPDATE SET
                asked = asked + 1, missed = missed + excluded.missed, cost = cost + excluded.cost,
                streak = (streak + 1) * excluded.streak""",
                (str(rules), *cell.row, cell.upcard, missed, cost, not missed),
            )

    def note_count(self, system: str, right: bool) -> None:
        with self._open() as store:
            store.execute(
                """INSERT INTO counting VALUES (?, 1, ?) ON CONFLICT DO UPDATE SET
                asked = asked + 1, missed = missed + excluded.missed""",
                (system, not right),
            )

    def weak_spots(self, rules: Rules | str) -> dict[Cell, float]:
        """The cells that were missed and have not retired, with their cost, costliest first."""
        with self._open() as store:
            rows = store.execute(
                """SELECT kind, number, upcard, cost FROM strategy
                WHERE rules = ? AND missed AND streak < ? ORDER BY cost DESC""",
                (str(rules), RETIRES_AFTER),
            )
            return {Cell(Row(kind, number), upcard): cost for kind, number, upcard, cost in rows}

    def reset(self) -> None:
        with self._open() as store:
            store.execute("DELETE FROM strategy")
            store.execute("DELETE FROM counting")

    def report(self) -> list[Block]:
        with self._open() as store:
            tables = store.execute(
                "SELECT rules, SUM(asked), SUM(missed) FROM strategy GROUP BY rules"
            ).fetchall()
            counts = store.execute("SELECT system, asked, missed FROM counting").fetchall()
        blocks: list[Block] = [Heading("Drill progress"), Text(f"Kept in {self.path}", "command")]
        for rules, asked, missed in tables:
            blocks.append(f"Strategy at {rules}: {asked - missed:,} of {asked:,} right.")
            if weak := list(self.weak_spots(rules).items())[:10]:
                rows = [[str(cell), f"{cost:.3f}"] for cell, cost in weak]
                blocks.append(Grid("<>", rows, ["weak spot", "cost so far, in bets"]))
        blocks += [f"Counting {name}: {n - missed:,} of {n:,} right." for name, n, missed in counts]
        return blocks if tables or counts else [*blocks, "None yet. Try: holecard drill strategy"]
