"""The prompt loop."""

from collections.abc import Callable
from typing import TypeVar

from holecard.drawing.blocks import Heading
from holecard.engine.events import Event
from holecard.engine.money import chips_in_words, money
from holecard.ui import prompts, words
from holecard.ui.screen import Screen
from holecard.ui.sitting import Sitting

T = TypeVar("T")


class Game:
    def __init__(self, sitting: Sitting, screen: Screen) -> None:
        self.sitting, self.screen = sitting, screen

    def run(self) -> None:
        """Play to the end and give the summary. Ctrl-C is passed on after it."""
        try:
            self.screen.say(*words.welcome(self.sitting.view.rules))
            why = self._play_rounds()
        except (prompts.Quit, EOFError) as leaving:
            why = prompts.LEAVING[type(leaving)]
        except KeyboardInterrupt:
            self.screen.say(*self.sitting.summary(prompts.LEAVING[KeyboardInterrupt]))
            raise
        self.screen.say(*self.sitting.summary(why))

    def _ask(self, prompt: str, answer: Callable[[str], T]) -> T:
        return prompts.ask(self.screen, self.sitting.view.rules, prompt, answer)

    def _play_rounds(self) -> str:
        while True:
            self._take_bet()
            self.play_hands()
            view = self.sitting.view
            self.screen.say(f"You have {chips_in_words(view.chips)}.")
            if view.ending:
                return view.ending
            if self._ask("Play again? [Y/n] ", lambda entry: entry in ("n", "no")):
                raise prompts.Quit

    def _take_bet(self) -> None:
        sitting = self.sitting
        view, last, most = sitting.view, sitting.last_bet, int(sitting.view.chips)
        self.screen.say(Heading(f"Round {sitting.score.total() + 1}", view.status))
        again = f"; Enter for {money(last)}" if last and last <= most else ""
        events = self._ask(
            f"Your bet (1 to {money(most)}{again}): ",
            lambda entry: sitting.bet(prompts.read_bet(entry, most, last)),
        )
        self.screen.show(events, sitting.view)

    def play_hands(self) -> None:
        """Ask for moves until the round is over."""
        while (view := self.sitting.view).actions:
            events = self._ask(f"{words.offer(view)} {prompts.keys(view.actions)} ", self._move)
            self.screen.show(events, self.sitting.view)

    def _move(self, entry: str) -> tuple[Event, ...]:
        return self.sitting.act(prompts.read_move(entry, self.sitting.view.actions))
