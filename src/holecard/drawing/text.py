"""Blocks as lines of text."""

import textwrap
from collections.abc import Iterable, Iterator

from holecard.drawing.blocks import Bar, Block, Grid, Heading, Text, as_text

WIDTH = 79
_BAR = 24


def grid_lines(grid: Grid, ink: str = "#") -> Iterator[list[Text]]:
    """The grid's rows in even columns, as pieces that each have one tone."""

    def drawn(cell: str | Text | Bar) -> Text:
        if not isinstance(cell, Bar):
            return as_text(cell)
        if not grid.two_sided:
            return Text(ink * round(cell.length * _BAR), cell.tone)
        half = _BAR // 2
        bar = ink * round(abs(cell.length) * half)
        return Text(f"{bar:>{half}}|" if cell.length < 0 else f"{'':{half}}|{bar}", cell.tone)

    rows = [[drawn(cell) for cell in row] for row in grid.rows]
    if grid.header:
        rows.insert(0, [Text(title, "strong") for title in grid.header])
    widths = [max(len(cell.text) for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        yield [Text(" ")] + [
            Text(f" {cell.text:{align}{width}} ", cell.tone)
            for cell, align, width in zip(row, grid.align, widths, strict=True)
        ]


def wrapped(text: Text, width: int = WIDTH) -> str:
    if text.tone == "command":  # must paste as one line
        return text.text
    indent = " " * (len(text.text) - len(text.text.lstrip(" -")))
    return textwrap.fill(text.text, width, subsequent_indent=indent, break_on_hyphens=False)


def plain(blocks: Iterable[Block]) -> str:
    """Lines with no colour and no box drawing."""
    lines = []
    for block in blocks:
        if isinstance(block, Heading):
            lines += ["", ". ".join(filter(None, block))]
        elif isinstance(block, Grid):
            lines += ["".join(piece.text for piece in row).rstrip() for row in grid_lines(block)]
        else:
            lines.append(wrapped(as_text(block)))
    return "\n".join(lines)
