"""`mapkit lsp`."""

import sys
from typing import Annotated, Literal

import typer

from mapkit.core.errors import MapkitError

EXAMPLES = (
    "mapkit lsp --config nvim",
    "mapkit lsp --config helix >> ~/.config/helix/languages.toml",
)


def command(
    stdio: Annotated[
        bool,
        typer.Option("--stdio", help="Talk over standard input and output, as is the default."),
    ] = False,
    config: Annotated[
        Literal["nvim", "vim", "helix", "emacs"] | None,
        typer.Option(help="Print the settings that make this editor start the server."),
    ] = None,
) -> None:
    """Check, colour and fix maps inside your code editor, as a language server."""
    if config:
        from mapkit.lsp.setups import setup_for

        print(setup_for(config), end="")
        return
    if _is_at_terminal() and not stdio:
        error = MapkitError("a code editor starts this command, and talks to it")
        raise error.hinting("see how with --config nvim, vim, helix or emacs")
    from mapkit.lsp.server import serve

    serve()


def _is_at_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()
