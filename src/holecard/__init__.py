"""Blackjack that you can play, learn from and analyse. These names are the public API."""

from holecard.engine.actions import Action
from holecard.engine.cards import Card
from holecard.engine.errors import IllegalMove, InputError
from holecard.engine.hands import Hand
from holecard.engine.rules import Rules
from holecard.engine.table import Table
from holecard.engine.view import View
from holecard.ui.play import play

__version__ = "0.1.0"
__all__ = ["Action", "Card", "Hand", "IllegalMove", "InputError", "Rules", "Table", "View", "play"]
