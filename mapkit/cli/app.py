"""The Typer application."""

from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

import mapkit

COMMANDS = (
    "init",
    "validate",
    "fix",
    "edit",
    "play",
    "solve",
    "export",
    "generate",
    "test",
    "stats",
    "rules",
    "games",
    "lsp",
)
"""Each command is a module of this package, with a function `command` and a list of `EXAMPLES`."""

_EXAMPLES = ("mapkit validate maps/", "mapkit edit maps/level1.ber", "mapkit play maps/level1.ber")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"mapkit {mapkit.__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """Check, mend, edit, play and draw maps for so_long, cub3D and other grid games."""


def _epilog(examples: Sequence[str]) -> str:
    # The backspace keeps the help formatter from re-wrapping the lines.
    return "\b\nExamples:\n" + "\n".join(f"  {example}" for example in examples)


def build_app(arguments: Sequence[str]) -> typer.Typer:
    """Only the command that `arguments` name is imported and built, which keeps start-up short."""
    named = [name for name in arguments[:1] if name in COMMANDS]
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=not named,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback(epilog=_epilog(_EXAMPLES))(_root)
    for name in named or COMMANDS:
        module = import_module(f"mapkit.cli.{name}")
        app.command(name, epilog=_epilog(module.EXAMPLES))(module.command)
    return app
