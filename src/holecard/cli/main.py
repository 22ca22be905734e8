"""The `holecard` command: its subcommands, and how each of them ends."""

import io
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from holecard import __version__
from holecard.engine.errors import IllegalMove, InputError

# Each is a function in the module of the same name.
COMMANDS = ("play",)
_OWN_FLAGS = ("-h", "--help", "--version", "--install-completion", "--show-completion")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"holecard {__version__}")
        raise typer.Exit


def _holecard(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Blackjack that you can play, learn from and analyse. With no command, it deals a game."""


def _app(command: str) -> typer.Typer:
    """The app with just that command, so that it starts fast; or with all, to list or complete."""
    app = typer.Typer(
        callback=_holecard,
        context_settings={"help_option_names": ["-h", "--help"]},
        pretty_exceptions_enable=False,
    )
    only = command in COMMANDS and "_HOLECARD_COMPLETE" not in os.environ
    for name in [command] if only else COMMANDS:
        app.command(name)(getattr(import_module(f"holecard.cli.{name}"), name))
    return app


def main(args: list[str] | None = None) -> None:
    args = sys.argv[1:] if args is None else args
    if not args or (args[0].startswith("-") and args[0] not in _OWN_FLAGS):
        args = ["play", *args]
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        _app(args[0])(args, prog_name="holecard")  # Typer handles Ctrl-C and a closed pipe
    except (InputError, IllegalMove) as refusal:
        print(f"holecard: {refusal}", file=sys.stderr)
        sys.exit(2)
