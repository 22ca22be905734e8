"""The screen for a Jupyter notebook. It only appends: clearing output can remove the prompt box."""

import sys
import time
from collections.abc import Sequence

from IPython.core.error import StdinNotImplementedError
from IPython.display import display

from holecard.drawing.blocks import Block, Text
from holecard.drawing.html import blocks_html, felt_html
from holecard.drawing.text import plain
from holecard.engine.events import Event
from holecard.engine.view import View
from holecard.ui.screen import Screen
from holecard.ui.words import narrate

NO_INPUT = (
    "Nothing can be typed here. To play, open this notebook in JupyterLab (the command is"
    " holecard notebook) and choose Run > Run All Cells."
)


class NotebookScreen(Screen):
    def say(self, *blocks: Block) -> None:
        if blocks:
            display({"text/html": blocks_html(blocks), "text/plain": plain(blocks)}, raw=True)

    def show(self, events: Sequence[Event], view: View) -> None:
        html = felt_html(view.seats()) + blocks_html(narrate(events, view, deal=False))
        text = plain(narrate(events, view, deal=True))
        display({"text/html": html, "text/plain": text}, raw=True)

    def ask(self, prompt: str) -> str:
        # The prompt travels apart from the output. Past 50 outputs, JupyterLab folds away any that
        # the prompt overtakes, so the cards get a head start.
        sys.stdout.flush()
        time.sleep(0.15)
        try:
            return input(prompt)
        except StdinNotImplementedError:
            self.say(Text(NO_INPUT, "strong"))
            raise EOFError from None
