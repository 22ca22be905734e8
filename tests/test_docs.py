"""Every command that the docs show must run. Their Python runs as doctests."""

import re
import shlex

import pytest
from helpers import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SERVERS = (["web"], ["notebook"])  # they have tests of their own; here only their options are read


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_run_and_the_links_lead_somewhere(page, holecard, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8")
    for line in re.findall(r"^\$ holecard(.*)", text, re.MULTILINE):
        args = shlex.split(line, comments=True)
        run = holecard(*args, *["--help"] * (args[:1] in SERVERS), typed=["10", "n", "stand", "n"])
        assert run.status == 0, (line, run.err)
        assert run.out
    for name, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8").lower(), re.M)
            assert anchor.replace("-", " ") in headings
