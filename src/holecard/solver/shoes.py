"""Shoes as users give them, and which are impossible."""

from collections.abc import Iterable

from holecard.engine.cards import OF_VALUE, VALUES, Card, Counts, count_values
from holecard.engine.errors import InputError, whole_number
from holecard.engine.rules import Rules
from holecard.engine.shoe import with_suits

TOO_FEW = "The shoe has too few cards to be sure of finishing"
_FORM = 'A shoe is ten counts, ace to ten, such as "4 4 4 4 4 4 4 4 4 16".'


def _check_within(counts: Counts, rules: Rules) -> None:
    for value, count, most in zip(VALUES, counts, rules.full_shoe, strict=True):
        if count > most:
            name = "cards that count 10" if value == 10 else f"{OF_VALUE[value].name}s"
            raise InputError(f"There are too many {name}: a {rules.decks}D shoe holds {most}.")


def read_shoe(shoe: Iterable[int] | str | None, rules: Rules) -> Counts:
    if shoe is None:
        return rules.full_shoe
    given: object = shoe
    if isinstance(shoe, str):
        words = shoe.strip("[]() ").replace(",", " ").replace(";", " ").split()
        given = [int(word) if word.isdecimal() and len(word) < 9 else word for word in words]
    if not isinstance(given, Iterable) or len(numbers := list(given)) != 10:
        raise InputError(_FORM)
    try:
        counts = tuple(whole_number(number, "A count", least=0) for number in numbers)
    except InputError as error:
        raise InputError(f"{error} {_FORM}") from None
    _check_within(counts, rules)
    return counts


def shoe_after(gone: list[Card], rules: Rules) -> Counts:
    """A full shoe less these cards. A bare T or 10 stands for any card that counts ten."""
    counts = count_values(gone)
    _check_within(counts, rules)
    with_suits([card for card in gone if card != OF_VALUE[10]], rules.decks)
    return tuple(full - count for full, count in zip(rules.full_shoe, counts, strict=True))
