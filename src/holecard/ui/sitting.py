"""One player's stay at a table, whichever front end shows it."""

from collections import Counter

from holecard.drawing.blocks import Block, Heading, Text
from holecard.engine.actions import Action
from holecard.engine.events import Event, RoundOver
from holecard.engine.money import chips_in_words, money
from holecard.engine.table import Table
from holecard.engine.view import View


class Sitting:
    """A table, and the score of its finished rounds."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.start = self.chips = table.view.chips  # `chips` leaves out an unfinished round
        self.score: Counter[str] = Counter()
        self.last_bet: int | None = None

    @property
    def view(self) -> View:
        return self.table.view

    def bet(self, amount: int) -> tuple[Event, ...]:
        events = self.table.bet(amount)
        self.last_bet = amount
        return self._note(events)

    def act(self, action: Action) -> tuple[Event, ...]:
        return self._note(self.table.act(action))

    def _note(self, events: tuple[Event, ...]) -> tuple[Event, ...]:
        for event in events:
            if isinstance(event, RoundOver):
                self.score["won" if event.net > 0 else "lost" if event.net else "tied"] += 1
                self.chips += event.net
        return events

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
