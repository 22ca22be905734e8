"""One value that says how a table plays."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

from holecard.drawing.blocks import Block, Text
from holecard.drawing.html import blocks_html
from holecard.engine.cards import DECK, Counts, count_values
from holecard.engine.errors import InputError, quoted
from holecard.engine.hands import Hand
from holecard.engine.notation import read_tokens, token

_DOUBLING_TOTALS = {"D9": (9, 10, 11), "D10": (10, 11)}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A table's rules. Make one with `Rules.parse`; `str(rules)` parses back."""

    game: str = "casino"
    decks: int = 6
    hits_soft_17: bool = False
    double_on: str = "DA2"
    double_after_split: bool = True
    max_hands: int = 4
    resplit_aces: bool = False
    surrender: bool = False
    peek: bool = True
    natural_pays: Fraction = Fraction(3, 2)
    penetration: Fraction = Fraction(3, 4)  # 0 shuffles after every round

    def __post_init__(self) -> None:
        if self.surrender and not self.peek:
            raise InputError(
                "LS and ENHC contradict each other: late surrender comes after the dealer's peek,"
                ' and ENHC has none. Keep one, as in "6D S17 LS".'
            )

    @staticmethod
    def parse(text: "Rules | str") -> "Rules":
        """Read a table's name, or casino rules as players write them: "6D H17 DAS LS"."""
        if isinstance(text, Rules):
            return text
        if not isinstance(text, str):
            raise InputError(f'Rules are text such as "6D H17", not {quoted(text)}.')
        settings = read_tokens(text)
        game = settings.pop("game", "casino")
        if game == "casino":
            return Rules(**settings)
        if settings:
            others = " ".join(token(*setting) for setting in settings.items())
            raise InputError(
                f"The {game} table has fixed rules, so {others} cannot be added."
                f' Write either "{game}" or "{others}".'
            )
        return CLASSIC if game == "classic" else FRESH_DECK

    @property
    def casino(self) -> bool:
        """Whether there are naturals, insurance, doubles and splits."""
        return self.game == "casino"

    @property
    def runs_out(self) -> bool:
        """Whether the deck is dealt to its last card and never shuffled again."""
        return self.game == "classic"

    @property
    def has_hole_card(self) -> bool:
        return self.peek or not self.casino

    @property
    def full_shoe(self) -> Counts:
        return tuple(count * self.decks for count in count_values(DECK))

    @property
    def cut(self) -> int:
        """The shuffle follows the round in which this many cards have been dealt."""
        return max(1, math.ceil(self.penetration * self.decks * len(DECK)))

    def is_natural(self, hand: Hand) -> bool:
        return self.casino and hand.natural

    def dealer_draws(self, total: int, soft: bool) -> bool:
        return total < 17 or (total == 17 and soft and self.hits_soft_17)

    def doubles_on(self, total: int, soft: bool) -> bool:
        """Whether two cards with this total may double."""
        if not self.casino or total == 21:
            return False
        return self.double_on == "DA2" or (not soft and total in _DOUBLING_TOTALS[self.double_on])

    def most_hands(self, pair: int) -> int:
        """How many hands a pair of this value can become."""
        return min(self.max_hands, 2) if pair == 1 and not self.resplit_aces else self.max_hands

    def tokens(self) -> dict[str, str]:
        """Each casino rule as it is written, by the name of its field."""
        return {name: token(name, value) for name, value in vars(self).items() if name != "game"}

    def explained(self) -> list[Block]:
        """The rules, for someone who has never played."""
        return [Text(f"This table: {self}", "strong"), *(f"- {line}" for line in self._in_words())]

    def _in_words(self) -> list[str]:
        dealer = "The dealer must hit below 17" + (
            " and on a soft 17, and must otherwise stand."
            if self.hits_soft_17
            else ", and must stand on 17 or more."
        )
        if not self.casino:
            deck = (
                "One deck, shuffled once: the game ends when it runs out."
                if self.runs_out
                else "One deck, shuffled before every round. The dealer always plays the hand out."
            )
            return [deck, dealer, "A win pays what you bet, and a tie returns your bet."]
        return [self._shoe_in_words(), dealer, *self._stakes_in_words()]

    def _shoe_in_words(self) -> str:
        decks = "One deck" if self.decks == 1 else f"{self.decks} decks"
        if not self.penetration:
            return f"{decks}, shuffled before every round."
        return f"{decks}, shuffled once {float(self.penetration):.0%} of the cards are dealt."

    def _stakes_in_words(self) -> list[str]:
        totals = {"DA2": "any two cards", "D9": "a hard 9, 10 or 11", "D10": "a hard 10 or 11"}
        return [
            "A win pays what you bet; blackjack (21 on your first two cards) pays"
            f" {self.tokens()['natural_pays']}.",
            "Under an ace or a ten, the dealer checks for blackjack before you play."
            if self.peek
            else "The dealer's second card comes last; a blackjack then takes all you staked.",
            f"You may double on {totals[self.double_on]},"
            f" {'also' if self.double_after_split else 'but not'} after a split.",
            f"Pairs split into at most {self.max_hands} hands. Split aces get one card each"
            f"{' and may split again' if self.most_hands(1) > 2 else ''}.",
            "Insurance is offered against an ace. "
            + ("You may surrender as a first move." if self.surrender else "No surrender."),
        ]

    def __str__(self) -> str:
        return " ".join(self.tokens().values()) if self.casino else self.game

    def __repr__(self) -> str:
        return f"Rules.parse({str(self)!r})"

    def _repr_html_(self) -> str:
        return blocks_html(self.explained())


CASINO = Rules()
CLASSIC = Rules(
    game="classic",
    decks=1,
    double_after_split=False,
    max_hands=1,
    peek=False,
    natural_pays=Fraction(1),
    penetration=Fraction(1),
)
FRESH_DECK = replace(CLASSIC, game="fresh-deck", penetration=Fraction(0))
