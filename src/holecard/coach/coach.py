"""The coach of one game. The solver is slow to load, so nothing here imports it until asked."""

from collections import deque
from contextlib import suppress
from threading import Thread
from typing import TYPE_CHECKING

from holecard.coach.played import PlayedRound
from holecard.engine.table import Table
from holecard.engine.view import View

if TYPE_CHECKING:
    from holecard.coach.hint import Hint
    from holecard.coach.review import Review

MOST_UNREVIEWED = 1000


def _load() -> None:
    with suppress(Exception):  # the first real use meets the same error, and reports it
        from holecard.coach.hint import hint

        table = Table("casino", cards="8 6 8")
        table.bet(1)
        hint(table.view)


_loader = Thread(target=_load, daemon=True)


def warm_up() -> None:
    """Start loading the solver in the background."""
    with suppress(RuntimeError):  # it has been started before
        _loader.start()


def wait_until_warm() -> None:
    """Two threads must not import the solver at once, nor Python exit while it compiles."""
    if _loader.is_alive():
        _loader.join()


class Coach:
    def __init__(self) -> None:
        self._unreviewed: deque[PlayedRound] = deque(maxlen=MOST_UNREVIEWED)
        self._review: Review | None = None

    def hint(self, view: View) -> "Hint":
        wait_until_warm()
        from holecard.coach.hint import hint

        return hint(view)

    def note(self, played: PlayedRound) -> None:
        self._unreviewed.append(played)

    def review(self) -> "Review":
        """The review, brought up to date."""
        wait_until_warm()
        from holecard.coach.review import Review

        self._review = self._review or Review()
        while self._unreviewed:
            self._review.add(self._unreviewed.popleft())
        return self._review
