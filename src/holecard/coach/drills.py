"""The questions of the two drills."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import accumulate, product
from typing import NamedTuple

from holecard.drawing.blocks import Block, Grid, Text
from holecard.engine.actions import Action
from holecard.engine.cards import DECK, OF_VALUE, VALUES, Card
from holecard.engine.events import Dealt, Event
from holecard.engine.hands import Hand
from holecard.engine.rules import Rules
from holecard.engine.shoe import Shoe
from holecard.engine.table import Table
from holecard.strategy.chart import Cell, Row
from holecard.strategy.counting import System, signed

WEAK_SHARE = 0.4  # of the questions, while there are weak spots
BATCH = 10


class Hands:
    """Opening hands for the strategy drill."""

    def __init__(self, rules: Rules, chance: random.Random) -> None:
        self.rules, self.chance = rules, chance
        self.ways: dict[Cell, Counter[tuple[int, ...]]] = {}
        self._last: Cell | None = None
        for deal in product(VALUES, repeat=3):
            hand = Hand([OF_VALUE[deal[0]], OF_VALUE[deal[2]]])
            if hand.total < 21:
                ways = 1
                for place, value in enumerate(deal):
                    ways *= rules.full_shoe[value - 1] - deal[:place].count(value)
                self.ways.setdefault(Cell(Row.of(hand), deal[1]), Counter())[deal] = ways

    def pick(self, weak: Mapping[Cell, float]) -> Cell:
        """A cell, as often as it is dealt; or a weak spot, by that times what it has cost."""
        often = {cell: ways.total() for cell, ways in self.ways.items() if cell != self._last}
        costly = {cell: often[cell] * cost for cell, cost in weak.items() if cell in often}
        weights = costly if costly and self.chance.random() < WEAK_SHARE else often
        (self._last,) = self.chance.choices(list(weights), list(weights.values()))
        return self._last

    def deal(self, cell: Cell) -> tuple[Table, list[Event]]:
        """A table at which that hand must move, and the events of its deal."""
        (values,) = self.chance.choices(list(self.ways[cell]), list(self.ways[cell].values()))
        deck = self.chance.sample(DECK, len(DECK))
        cards: list[Card] = []
        for value in (*values, 2):  # a hole card of 2 never makes a natural
            cards.append(next(card for card in deck if card.value == value and card not in cards))
        table = Table(self.rules, seed=0, cards=cards)
        events: list[Event] = [event for event in table.bet(10) if isinstance(event, Dealt)]
        if Action.DECLINE in table.view.actions:
            table.act(Action.DECLINE)
        return table, events


class Batch(NamedTuple):
    """Cards to count, all of them shown."""

    cards: list[Card]
    tags: list[int]
    before: int
    decks_left: float  # to the nearest quarter, as a player would judge it
    shuffled: bool

    @property
    def running(self) -> int:
        return self.before + sum(self.tags)

    @property
    def true(self) -> float:
        return self.running / self.decks_left

    def trail(self, answer: int) -> list[Block]:
        """The count card by card, marking each single slip that would give the wrong answer."""
        slips = {-1: "missed?", -2: "wrong sign?", 1: "counted twice?"}
        off, rows = answer - self.running, []
        counts = accumulate(self.tags, initial=self.before)
        for card, tag, count in zip(self.cards, self.tags, list(counts)[1:], strict=True):
            slip = slips.get(off // tag, "") if tag and off % tag == 0 else ""
            rows.append(
                [Text(card.rank), Text(signed(tag)), Text(signed(count)), Text(slip, "bad")]
            )
        grid = Grid(">>><", rows, ["card", "tag", "count", ""])
        return [
            f"You were {abs(off)} too {'high' if off > 0 else 'low'}. From {signed(self.before)}:",
            grid,
        ]


def batches(rules: Rules, system: System, chance: random.Random) -> Iterator[Batch]:
    """Shoe after shoe, each dealt as deep as the table deals it, but for at least one batch."""
    while True:
        shoe, count = Shoe.stacked(rules.decks, chance.shuffle), system.start(rules)
        while not shoe.on_table or (len(shoe.on_table) < rules.cut and len(shoe.stock) > 2 * BATCH):
            cards = [shoe.draw() for _ in range(BATCH)]
            tags = [system.tags[card.value - 1] for card in cards]
            decks = round(4 * len(shoe.stock) / len(DECK)) / 4
            yield Batch(cards, tags, count, decks, shuffled=len(shoe.on_table) == BATCH)
            count += sum(tags)
