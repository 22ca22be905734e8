"""Play real games and save the README's pictures. Needs Chromium on the PATH."""

import io
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright
from rich.console import Console
from rich.terminal_theme import MONOKAI

from holecard import Table
from holecard.ui.game import Game
from holecard.ui.sitting import Sitting
from holecard.ui.terminal import TerminalScreen

DOCS = Path(__file__).parent.parent / "docs"
PAGE = """<pre style="display: inline-block; margin: 0; padding: 0 14px 14px; color: {foreground};
background: {background}; font: 14px/16px 'DejaVu Sans Mono', monospace">{code}</pre>"""


class Typist(TerminalScreen):
    """Types one round, and keeps what the screen showed of it."""

    def __init__(self, *entries):
        super().__init__(Console(file=io.StringIO(), record=True, width=80), pause=0)
        self.entries = iter(entries)

    def ask(self, prompt):
        entry = next(self.entries, "")
        self.console.print(prompt + entry, markup=False, highlight=False)
        if entry:
            return entry
        html = self.console.export_html(theme=MONOKAI, inline_styles=True, code_format=PAGE)
        self.html = html[: html.index(">") + 1] + html[html.index("prompt.</span>") + 15 :]
        raise EOFError


def terminal(page):
    screen = Typist("10", "hit", "stand")
    Game(Sitting(Table(cards="As 6h 4d Kc 5c 8s")), screen).run()
    page.set_content(screen.html)
    page.locator("pre").screenshot(path=DOCS / "terminal.png")


if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        terminal(browser.new_page(device_scale_factor=2))
