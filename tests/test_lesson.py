import ast
import random
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from holecard import lesson

TREE = ast.parse(Path(lesson.__file__).read_text())
OBJECTIVE = (
    "The objective in Blackjack is to have a hand with a total value higher than the dealer's"
    " without going over 21. Aces are worth 11, Kings, Queens, Jacks and Tens are worth a value of"
    " 10, and the remaining cards are counted at face value."
)


def test_the_courses_constraints():
    nodes = list(ast.walk(TREE))
    imports = [ast.unparse(n) for n in nodes if isinstance(n, ast.Import | ast.ImportFrom)]
    assert imports == ["import random"]
    assert not any(isinstance(node, ast.Dict | ast.DictComp) for node in nodes)
    assert not any(isinstance(node, ast.Name) and node.id == "dict" for node in nodes)
    first = next(node for node in TREE.body if isinstance(node, ast.FunctionDef | ast.ClassDef))
    assert first.name == "main"
    assert [ast.unparse(call) for call in first.body[1:]] == [
        "print_assignment_header()",
        "run_winner_program()",
        "run_dealer_program()",
        "print_assignment_footer()",
    ]
    assert ast.unparse(TREE.body[-1]).endswith("main()")


@pytest.mark.parametrize(
    ("entries", "result"),
    [
        (
            "bust 25 stand 10",
            "Dealer wins! Dealer status is stand with a hand value of 10."
            " Player status is bust with a hand value of 25.",
        ),
        ("Blackjack 21 STAND 21", "Player wins!"),
        ("bust 22 bust 26", "Dealer wins!"),
        ("stand 4 bust 22", "Player wins!"),
        ("stand 9 stand 17", "Dealer wins!"),
        ("stand 20 stand 19", "Player wins!"),
        ("stand 18 stand 18", "It's a tie!"),
    ],
)
def test_who_won(holecard, entries, result):
    assert result in holecard("lesson", typed=entries.split()).out


@pytest.mark.parametrize(
    "entries",
    [
        "bust 18 25 stand 17",
        "blackjack 20 21 stand 17",
        "stand 25 20 stand 17",
        "stand 20 stand 12 17",
        f"stand {'9' * 5000} 20 stand 17",
    ],
    ids=lambda entries: entries[:25],
)
def test_an_impossible_entry_is_explained_and_asked_again(holecard, entries):
    out = holecard("lesson", typed=entries.split()).out
    assert (out.count("That is not possible."), out.count(" wins!")) == (1, 1)


def test_the_dealers_steps(holecard, monkeypatch):
    draws = iter(["8", "A"])
    monkeypatch.setattr(random, "choice", lambda _: next(draws))
    out = holecard("lesson", typed=["quit", "joker", " SEVEN "]).out
    assert re.findall("Dealer is dealt (.*)", out) == [
        "a 7 giving a hand value of 7 and status is hit.",
        "an 8 giving a hand value of 15 and status is hit.",
        "an Ace giving a hand value of 26 and status is bust.",
    ]
    assert "final hand value is 26 and final position is bust" in out


def test_all_thirteen_ranks_are_drawn_evenly(monkeypatch):
    monkeypatch.setattr(random, "choice", random.Random(1).choice)
    hands = [["K"] for _ in range(2600)]
    for hand in hands:
        lesson.play_dealer_hand(hand)
    seconds = Counter(hand[1] for hand in hands)
    assert len(seconds) == 13
    assert all(150 < count < 250 for count in seconds.values())


@pytest.mark.parametrize("typed", [b"", b"x\n\xc2\xb2\nstand\n\xc2\xb2\n-1\n", b"\xff\n"])
def test_the_file_runs_alone_and_never_crashes(tmp_path, typed):
    copy = shutil.copy(lesson.__file__, tmp_path)
    run = subprocess.run([sys.executable, "-IS", copy], input=typed, capture_output=True)
    assert (run.returncode, run.stderr) == (0, b"")
    assert OBJECTIVE in " ".join(run.stdout.decode().split())
    assert run.stdout.count(b"Program finished") == 2


def test_ctrl_c_reaches_the_footer(capsys, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", interrupt)
    lesson.main()
    assert "End of the assignment" in capsys.readouterr().out
