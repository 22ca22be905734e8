"""One player's stay at a table, whichever front end shows it."""

from collections import Counter
from os import PathLike
from typing import TYPE_CHECKING

from holecard.coach.coach import Coach, warm_up
from holecard.coach.played import PlayedRound
from holecard.drawing.blocks import Block, Heading, Text
from holecard.engine.actions import Action
from holecard.engine.errors import InputError
from holecard.engine.events import Event
from holecard.engine.money import chips_in_words, money
from holecard.engine.table import Table
from holecard.engine.view import View

if TYPE_CHECKING:
    from holecard.coach.record import Recorder


class Sitting:
    """A table, the score of its finished rounds, its coach and its record."""

    def __init__(
        self, table: Table, coached: bool = False, record: str | PathLike[str] | None = None
    ) -> None:
        self.table, self.coached, self.coach = table, coached, Coach()
        self.start = self.chips = table.view.chips  # `chips` leaves out an unfinished round
        self.score: Counter[str] = Counter()
        self.last_bet = 0
        self.grade: Text | None = None  # of the last move
        self.trouble: Text | None = None  # with recording the last round
        self._before = table.view
        self._events: list[Event] = []
        self._recorder: Recorder | None = None
        if record is not None:
            from holecard.coach import record as records

            self._recorder = records.Recorder(record)
        if coached:
            warm_up()

    @property
    def view(self) -> View:
        return self.table.view

    def bet(self, amount: int) -> tuple[Event, ...]:
        before, events = self.view, self.table.bet(amount)
        self._before, self._events, self.last_bet = before, [], amount
        self.grade = self.trouble = None
        return self._note(events)

    def act(self, action: Action) -> tuple[Event, ...]:
        graded = self.coached and action in self.view.actions
        grade = self.coach.hint(self.view).grade(action).line if graded else None
        events = self.table.act(action)
        self.grade = grade
        return self._note(events)

    def _note(self, events: tuple[Event, ...]) -> tuple[Event, ...]:
        self._events += events
        if not self.view.actions:
            self._finish(PlayedRound.of(self._before, self.last_bet, self._events))
        return events

    def _finish(self, played: PlayedRound) -> None:
        self.score["won" if played.net > 0 else "lost" if played.net else "tied"] += 1
        self.chips += played.net
        if self._recorder:
            try:
                self._recorder.append(played)
            except InputError as cause:
                self.trouble = Text(f"This round was not recorded. {cause}", "bad")
        self.coach.note(played)
        if self.coached and played.moves:  # so the solver is loaded, and this takes no time
            self.coach.review()

    def summary(self, why: str) -> list[Block]:
        change, score = self.chips - self.start, self.score
        trend = f"{'up' if change > 0 else 'down'} {money(abs(change))}" if change else "even"
        return [
            Heading("Game over"),
            why + " The unfinished round is not counted." * bool(self.view.actions),
            f"Rounds: {score['won']} won, {score['lost']} lost, {score['tied']} tied.",
            Text(
                f"You started with {chips_in_words(self.start)} and end with"
                f" {money(self.chips)}: {trend}.",
                "strong",
            ),
        ]
