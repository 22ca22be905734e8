"""Results that show themselves."""

from abc import ABC, abstractmethod

from holecard.drawing.blocks import Block
from holecard.drawing.html import blocks_html
from holecard.drawing.text import plain


class Reportable(ABC):
    """Prints as text and appears in a notebook as HTML, from one list of blocks."""

    @abstractmethod
    def report(self) -> list[Block]: ...

    def __str__(self) -> str:
        return plain(self.report()).strip("\n")

    def _repr_html_(self) -> str:
        return blocks_html(self.report())
