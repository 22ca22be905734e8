"""Blocks as lines of text."""

import textwrap
from collections.abc import Iterable, Iterator

from holecard.drawing.blocks import Bar, Block, Grid, Heading, Plot, Text, as_text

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


def plot_lines(plot: Plot, width: int, height: int = 5) -> list[str]:
    """Columns that rise from the lowest value, with the scale at their left."""
    low, high = min(plot.values), max(plot.values)
    scale = [f"{high:,.10g}", *[""] * (height - 2), f"{low:,.10g}"]
    margin = max(map(len, scale)) + 2
    values = plot.sampled(max(2, width - margin - 2))
    wide = min(4, (width - margin - 2) // len(values))
    eighths = [1 + round((value - low) / (high - low or 1) * (8 * height - 1)) for value in values]
    return [
        f"{label:>{margin}} │"
        + "".join(" ▁▂▃▄▅▆▇█"[max(0, min(8, top - 8 * row))] * wide for top in eighths)
        for label, row in zip(scale, reversed(range(height)), strict=True)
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
        elif isinstance(block, Plot):
            lines.append(wrapped(Text(block.in_words)))
        else:
            lines.append(wrapped(as_text(block)))
    return "\n".join(lines)
