"""`mapkit test`."""

import os
import shlex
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
    from mapkit.tester.session import Session

EXAMPLES = (
    "mapkit test ./so_long",
    "mapkit test ./so_long --leaks --play",
    "mapkit test ./so_long_bonus --set enemies=X --maps maps/",
    "mapkit test ./so_long --only open-border --keep cases/",
)


def command(
    program: Annotated[str, typer.Argument(metavar="PROGRAM", help="Your so_long, built.")],
    leaks: Annotated[bool, typer.Option("--leaks", help="Check memory with valgrind.")] = False,
    play: Annotated[bool, typer.Option("--play", help="Play it through xdotool.")] = False,
    maps: Annotated[str | None, typer.Option(metavar="DIR", help="Add your own maps.")] = None,
    keep: Annotated[str | None, typer.Option(metavar="DIR", help="Save the cases here.")] = None,
    only: Annotated[
        str | None, typer.Option(metavar="NAME", help="One case, or one group.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Another seed makes other cases.")] = 42,
    timeout: Annotated[
        float,
        typer.Option(metavar="SECONDS", min=0.1, max=600, help="The most that one run may take."),
    ] = 5,
    jobs: Annotated[int, typer.Option(metavar="N", min=1, max=32, help="Runs at a time.")] = 4,
    game: common.GameFlag = None,
    assignments: SetFlag = None,
    verbose: Annotated[
        bool, typer.Option("--verbose", help="Show alike failures one by one.")
    ] = False,
    force: common.ForceFlag = False,
    output: Annotated[
        Literal["text", "json", "junit"], typer.Option("--format", help="How to report.")
    ] = "text",
) -> None:
    """Test your own so_long program on valid maps, broken maps and bad arguments."""
    if os.name != "posix":
        raise MapkitError("`mapkit test` needs Linux or macOS; on Windows, use WSL")
    from mapkit.tester import reports
    from mapkit.tester.session import GAME, Session

    loader = common.make_loader(game or GAME.name, assignments)
    if loader.named_game is not GAME:
        raise MapkitError(f"`mapkit test` is for {GAME.title} programs")
    session = Session(program, loader, seed, timeout, jobs, maps, only, leaks, play)
    for number in (signal.SIGTERM, signal.SIGHUP):  # so that the programs are ended on the way out
        signal.signal(number, lambda number, frame: sys.exit(128 + number))
    with common.progress_bar("Testing", 1) as session.progress:
        verdicts = session.run()

    def repeat(case: "Case") -> str:
        return _repeat(session, case, keep, assignments or [])

    notice(*session.notes)
    if output == "json":
        common.say_json(reports.as_json(verdicts, repeat, seed, session.notes))
    elif output == "junit":
        say(reports.as_junit(verdicts, repeat))
    else:
        say(*reports.as_text(verdicts, repeat, Style.of(sys.stdout), verbose))
    if keep:
        reports.keep(verdicts, keep, force)
    if all(verdict.result == "not-checked" for verdict in verdicts):
        notice("mapkit: nothing could be checked")
        raise typer.Exit(FAILED)
    raise typer.Exit(NO if any(verdict.failed for verdict in verdicts) else OK)


def _repeat(session: "Session", case: "Case", keep: str | None, assignments: list[str]) -> str:
    """The program itself on the kept file, where that is enough; or else mapkit on one case."""
    if keep and case.group not in ("play", "leaks"):
        folder, name = session.folder, os.path.relpath(session.program, session.folder)
        direct = shlex.join([f"./{name}", *case.arguments(os.path.abspath(keep))])
        return direct if folder == os.curdir else f"(cd {shlex.quote(folder)} && {direct})"
    words = ["mapkit", "test", session.program, "--seed", str(session.seed), "--only", case.name]
    words += [f"--{case.group}"] * (case.group in ("play", "leaks"))
    words += ["--maps", session.own_maps] if session.own_maps else []
    return shlex.join(words + [f"--set={assignment}" for assignment in assignments])
