"""Flags and output helpers that several commands share."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Annotated, Any, Literal, NoReturn, TypeVar

import typer

from mapkit.config.settings import parse_assignments
from mapkit.core.errors import LoadError, MapkitError
from mapkit.core.style import Style
from mapkit.core.words import visible
from mapkit.games import all_games
from mapkit.lint.check import check, report, rule_names
from mapkit.lint.formats import as_concise, as_text
from mapkit.tasks.load import Loaded, Loader

if TYPE_CHECKING:
    from mapkit.core.engine import State
    from mapkit.core.solver import Route

T = TypeVar("T")

OK, NO, FAILED = 0, 1, 2
_PATIENCE_SECONDS = 0.5


def completing(names: Callable[[], Iterable[str]]) -> Callable[[str], list[str]]:
    def complete(incomplete: str) -> list[str]:
        return [name for name in dict.fromkeys(names()) if name.startswith(incomplete)]

    return complete


def game_names() -> list[str]:
    return [game.name for game in all_games()]


Paths = Annotated[
    list[str], typer.Argument(metavar="PATH", help="Files, folders, or - for standard input.")
]
GameFlag = Annotated[
    str | None,
    typer.Option(
        "--game",
        metavar="NAME",
        help=f"{', '.join(game_names())}. By default the extension or the content tells.",
        autocompletion=completing(game_names),
    ),
]
SetFlag = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="KEY[=VALUE]",
        help="Set an option of the game; `mapkit games` lists them. Repeatable.",
        autocompletion=completing(lambda: (o.name for game in all_games() for o in game.options)),
    ),
]
IgnoreFlag = Annotated[
    list[str] | None,
    typer.Option(
        "--ignore",
        metavar="RULE",
        help="Leave out a rule. Repeatable.",
        autocompletion=completing(rule_names),
    ),
]
SpritesFlag = Annotated[
    str | None,
    typer.Option("--sprites", metavar="DIR", help="Draw with your own XPM or PNG files."),
]
SpriteFlag = Annotated[
    list[str] | None,
    typer.Option("--sprite", metavar="TILE=FILE", help="Choose one tile's sprite. Repeatable."),
]
ForceFlag = Annotated[bool, typer.Option("--force", help="Replace a map file that exists.")]
SeedFlag = Annotated[
    int | None,
    typer.Option(
        "--seed", metavar="N", help="The same seed gives the same result on every machine."
    ),
]
TextOrJsonFlag = Annotated[Literal["text", "json"], typer.Option("--format", help="How to report.")]
TimeLimitFlag = Annotated[
    float, typer.Option("--time-limit", metavar="SECONDS", help="How long to search for a route.")
]


def names_folder(out: str) -> bool:
    return os.path.isdir(out) if os.path.exists(out) else "." not in os.path.basename(out)


def parse_sprite_files(assignments: list[str] | None) -> dict[str, str]:
    files = parse_assignments(assignments or ())
    if not all(isinstance(file, str) for file in files.values()):
        raise MapkitError("--sprite takes a tile and a file, such as wall=rock.xpm")
    return {tile: str(file) for tile, file in files.items()}


def make_loader(game: str | None, assignments: list[str] | None, **flags: Any) -> Loader:
    return Loader(game, parse_assignments(assignments or ()), **flags)


def say(*lines: str) -> None:
    """Print results."""
    try:
        sys.stdout.write("".join(line + "\n" for line in lines))
    except BrokenPipeError:
        _reader_left()


def say_bytes(data: bytes) -> None:
    """Print a file exactly."""
    try:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
    except BrokenPipeError:
        _reader_left()


def _reader_left() -> NoReturn:
    # Typer would turn the error into status 1, which here means "the answer is no".
    raise typer.Exit(FAILED) from None


def say_json(document: dict[str, object]) -> None:
    import json

    say(json.dumps(document))


def notice(*lines: str) -> None:
    sys.stderr.write("".join(line + "\n" for line in lines))


def report_failure(path: str, error: MapkitError) -> None:
    """For a file that the command could not handle."""
    cause = f"error[{error.rule}]" if isinstance(error, LoadError) else "error"
    notice(f"{visible(path)}: {cause}: {error}")


def mention_errors(loaded: Loaded) -> None:
    """A line for each error of a map that the command takes all the same."""
    errors = [problem for problem in loaded.problems() if problem.is_error]
    notice(*as_concise(report(loaded.level, loaded.path, errors), Style.of(sys.stderr)))


def load_playable(loader: Loader, path: str) -> Loaded:
    """Ends the command, as so_long demands, if the level cannot be played."""
    try:
        loaded = loader.load(path)
    except LoadError as error:
        report_failure(path, error)
        raise typer.Exit(FAILED) from None
    # A rule may be ignored, but a level with no player still cannot be played.
    errors = [problem for problem in check(loaded.level) if problem.is_error]
    if any(problem.spoils_play for problem in errors):
        verdict = report(loaded.level, path, errors)
        notice("Error", *as_text(verdict, loaded.level, Style.of(sys.stderr))[:-1])
        raise typer.Exit(NO)
    mention_errors(loaded)
    return loaded


def find_route_with_progress(state: "State", seconds: float) -> "Route | None":
    from mapkit.tasks.solve import find_route

    started = time.monotonic()
    with progress_bar("Solving", seconds) as show:

        def watch(best: "Route | None") -> None:
            so_far = f": {len(best.steps):,} moves, at least {best.lower_bound:,}" if best else ""
            show(time.monotonic() - started, f"Solving{so_far}")

        return find_route(state, seconds, watch, interruptible=True)


def with_progress(items: Sequence[T], label: str) -> Iterator[T]:
    with progress_bar(label, len(items)) as show:
        for done, item in enumerate(items):
            show(done)
            yield item


@contextmanager
def progress_bar(label: str, total: float) -> Iterator[Callable[..., None]]:
    """Yields `show(done, label=...)`. A bar appears on a terminal, once the job takes a while."""
    started, watched = time.monotonic(), sys.stderr.isatty()
    bars: list[Any] = []

    def show(done: float, label: str = label) -> None:
        if not bars and watched and time.monotonic() - started > _PATIENCE_SECONDS:
            bars.append(cleanup.enter_context(_new_bar()))
            bars[0].add_task(label, total=total)
        for bar in bars:
            bar.update(bar.task_ids[0], completed=done, description=label)

    with ExitStack() as cleanup:
        yield show


def _new_bar() -> Any:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
