"""`mapkit test`."""

import os
import signal
import sys
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from mapkit.cli import common
from mapkit.cli.common import FAILED, NO, OK, SetFlag, notice, say
from mapkit.core.errors import MapkitError
from mapkit.core.style import Style

if TYPE_CHECKING:
    from mapkit.tester.cases import Case

EXAMPLES = (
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
        typer.Argument(metavar="PROGRAM", help="Your so_long or cub3D, built, or a_maze_ing.py."),
    ],
    leaks: Annotated[bool, typer.Option("--leaks", help="Check memory with valgrind.")] = False,
    play: Annotated[bool, typer.Option("--play", help="Play it through its window.")] = False,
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
            help="so_long, cub3d or amazeing. By default the program's name tells.",
            autocompletion=common.completing(lambda: ("so_long", "cub3d", "amazeing")),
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
        bool, typer.Option("--verbose", help="Show alike failures one by one.")
    ] = False,
    force: common.ForceFlag = False,
    output: Annotated[
        Literal["text", "json", "junit"], typer.Option("--format", help="How to report.")
    ] = "text",
) -> None:
    """Test your own so_long, cub3D or A-Maze-ing program, as an evaluator would."""
    if os.name != "posix":
        raise MapkitError("`mapkit test` needs Linux or macOS; on Windows, use WSL")
    from mapkit.tester import repeating, reports, suites
    from mapkit.tester.session import run_suite
    from mapkit.tester.suite import Request

    name = game or suites.game_of_program(program)
    loader = common.make_loader(name, assignments)
    assert loader.named_game
    suite = suites.suite_for(loader.named_game.name)
    native = native_window or sys.platform == "darwin"
    request = Request(program, loader, seed, timeout, jobs, maps, only or (), leaks, play, native)
    for number in (signal.SIGTERM, signal.SIGHUP):  # so that the programs are ended on the way out
        signal.signal(number, lambda number, frame: sys.exit(128 + number))
    with common.progress_bar("Testing", 1) as progress:
        outcome = run_suite(suite, request, progress)

    flags = ["--seed", str(seed), *(f"--set={assignment}" for assignment in assignments or ())]
    flags += ["--game", game] if game else []
    flags += ["--maps", maps] if maps else []
    flags += ["--timeout", f"{timeout:g}"] if timeout != _TIMEOUT else []
    flags += ["--native-window"] if native_window else []

    def repeat(case: "Case") -> str:
        if keep and repeating.runs_by_hand(case):
            return repeating.direct_command(outcome, case, keep)
        return repeating.mapkit_command(program, case, flags)

    verdicts = outcome.verdicts
    checked = any(verdict.result != "not-checked" for verdict in verdicts)
    notice(*outcome.notes)
    if output == "json":
        common.say_json(reports.as_json(verdicts, repeat, seed, outcome.notes))
    elif output == "junit":
        say(reports.as_junit(verdicts, repeat))
    else:
        style = Style.of(sys.stdout)
        say(*reports.as_text(verdicts, repeat, style, verbose))
        if checked and not only:
            say(reports.answer(verdicts, [f"--{kind}" for kind in outcome.untried], style))
    if keep:
        repeating.keep(outcome, keep, force)
    if not checked:
        notice("mapkit: nothing could be checked")
        raise typer.Exit(FAILED)
    raise typer.Exit(NO if any(verdict.failed for verdict in verdicts) else OK)
