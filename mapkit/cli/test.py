"""`mapkit test`."""

import os
import signal
import sys
from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from mapkit.cli import common
from mapkit.cli.common import FAILED, NO, OK, SetFlag, notice, say
from mapkit.core.errors import MapkitError
from mapkit.core.style import Style
from mapkit.core.words import listed
from mapkit.tester import GAMES

if TYPE_CHECKING:
    from mapkit.tester.plan import Request

EXAMPLES = (
    "mapkit test .",
    "mapkit test ./so_long",
    "mapkit test ./cub3D --leaks --play",
    "mapkit test a_maze_ing.py",
    "mapkit test ./so_long_bonus --set enemies=X --maps maps/",
    "mapkit test ./so_long --only open-border --keep cases/",
)

_TIMEOUT = 5


def command(
    program: Annotated[
        str,
        typer.Argument(
            metavar="PROGRAM|FOLDER",
            help="Your so_long or cub3D, built, or a_maze_ing.py. "
            "Or its folder, to build it in a copy and check everything.",
        ),
    ],
    leaks: Annotated[bool, typer.Option("--leaks", help="Check memory with valgrind.")] = False,
    play: Annotated[bool, typer.Option("--play", help="Play it through its window.")] = False,
    strict: Annotated[
        bool, typer.Option("--strict", help="Count memory that is still reachable as a leak.")
    ] = False,
    maps: Annotated[str | None, typer.Option(metavar="DIR", help="Add your own maps.")] = None,
    keep: Annotated[str | None, typer.Option(metavar="DIR", help="Save the cases here.")] = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="One case, or one group. Repeatable.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Another seed makes other cases.")] = 42,
    timeout: Annotated[
        float,
        typer.Option(metavar="SECONDS", min=0.1, max=600, help="The most that one run may take."),
    ] = _TIMEOUT,
    jobs: Annotated[int, typer.Option(metavar="N", min=1, max=32, help="Runs at a time.")] = 4,
    game: Annotated[
        str | None,
        typer.Option(
            "--game",
            metavar="NAME",
            help=f"{listed(GAMES, 'or')}. By default the program's name tells.",
            autocompletion=common.completing(lambda: GAMES),
        ),
    ] = None,
    native_window: Annotated[
        bool,
        typer.Option(
            "--native-window",
            help="The window is no X window: staying alive is accepting. Always so on macOS.",
        ),
    ] = False,
    assignments: SetFlag = None,
    verbose: Annotated[
        bool, typer.Option("--verbose", help="Show every failure and disputed case.")
    ] = False,
    force: common.ForceFlag = False,
    output: Annotated[
        Literal["text", "json", "junit"], typer.Option("--format", help="How to report.")
    ] = "text",
) -> None:
    """Test your own so_long, cub3D or A-Maze-ing program, as an evaluator would."""
    if os.name != "posix":
        raise MapkitError("`mapkit test` needs Linux or macOS; on Windows, use WSL")
    from mapkit.tester import reports, reproduce, suites, text_report
    from mapkit.tester.plan import Request
    from mapkit.tester.project.folder_run import game_of_folder, run_folder
    from mapkit.tester.session import run_suite

    is_folder = os.path.isdir(program)
    name = game or (game_of_folder if is_folder else suites.game_of_program)(program)
    loader = common.make_loader(name, assignments)
    assert loader.named_game
    suite = suites.suite_for(loader.named_game.name)
    native = native_window or sys.platform == "darwin"
    request = Request(
        program, loader, seed, timeout, jobs, maps, only or (), leaks, play, native, strict
    )
    # Exit normally on these signals, so that the programs under test are ended too.
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda number, frame: sys.exit(128 + number))
    with common.progress_bar("Testing", 1) as progress:
        if is_folder:
            outcome = run_folder(loader.named_game.name, request, progress)
        else:
            outcome = run_suite(suite, request, progress)

    flags = _flags_to_repeat(request, assignments or [], game, native_window)
    repeat = partial(reproduce.repeat_command, outcome, ["mapkit", "test", program, *flags], keep)
    verdicts, style = outcome.verdicts, Style.of(sys.stdout)
    notice(*outcome.notes)
    if output == "json":
        common.say_json(reports.as_json(verdicts, repeat, seed, outcome.notes))
    elif output == "junit":
        say(reports.as_junit(verdicts, repeat))
    else:
        say(*text_report.as_text(outcome, repeat, style, verbose))
    if keep:
        reproduce.keep(outcome, keep, force)
    if not outcome.checked_any:
        notice("mapkit: nothing could be checked")
        raise typer.Exit(FAILED)
    raise typer.Exit(NO if any(verdict.failed for verdict in verdicts) else OK)


def _flags_to_repeat(
    request: "Request", assignments: list[str], game: str | None, native_window: bool
) -> list[str]:
    """The flags that a later run needs in order to make and judge the same cases."""
    flags = ["--seed", str(request.seed), *(f"--set={assignment}" for assignment in assignments)]
    if game:
        flags += ["--game", game]
    if request.own_maps:
        flags += ["--maps", request.own_maps]
    if request.timeout != _TIMEOUT:
        flags += ["--timeout", f"{request.timeout:g}"]
    if request.strict:
        flags.append("--strict")
    if native_window:
        flags.append("--native-window")
    return flags
