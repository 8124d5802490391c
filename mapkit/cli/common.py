"""Flags and output helpers that several commands share."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Annotated, Any, Literal, NoReturn, TypeVar

import typer

from mapkit.check.checker import check, why_ignoring_fails
from mapkit.check.reports import explained, headline
from mapkit.check.verdict import finding_of
from mapkit.core.configuration import Configuration, GameFile, require_map
from mapkit.core.errors import LoadError, MapkitError, with_flag_hint
from mapkit.core.map_file import MapFile
from mapkit.core.registry import Registry
from mapkit.core.style import Style
from mapkit.core.words import visible
from mapkit.tasks.load import Loader

if TYPE_CHECKING:
    from mapkit.core.engine import State
    from mapkit.core.solver import Route

T = TypeVar("T")
File = TypeVar("File", MapFile, Configuration)

OK, NO, FAILED = 0, 1, 2
_SECONDS_BEFORE_BAR = 0.5


def completing(names: Callable[[], Iterable[str]]) -> Callable[[str], list[str]]:
    def complete(incomplete: str) -> list[str]:
        return [name for name in dict.fromkeys(names()) if name.startswith(incomplete)]

    return complete


def games_here() -> Registry:
    """The built-in games, and those of the project in the working folder."""
    return Loader().games()


def game_names() -> list[str]:
    return [game.name for game in games_here()]


Paths = Annotated[
    list[str], typer.Argument(metavar="PATH", help="Files, folders, or - for standard input.")
]
GameFlag = Annotated[
    str | None,
    typer.Option(
        "--game",
        metavar="NAME",
        help="`mapkit games` lists them. By default the extension or the content tells.",
        autocompletion=completing(game_names),
    ),
]
SetFlag = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="KEY[=VALUE]",
        help="Set an option of the game; `mapkit games` lists them. Repeatable.",
        autocompletion=completing(lambda: (o.name for game in games_here() for o in game.options)),
    ),
]
IgnoreFlag = Annotated[
    list[str] | None,
    typer.Option(
        "--ignore",
        metavar="RULE",
        help="Leave out a rule. Repeatable.",
        autocompletion=completing(lambda: games_here().rule_names()),
    ),
]
SpritesFlag = Annotated[
    str | None,
    typer.Option("--sprites", metavar="DIR", help="Draw with the images in this folder."),
]
SpriteFlag = Annotated[
    list[str] | None,
    typer.Option("--sprite", metavar="TILE=FILE", help="Choose one tile's sprite. Repeatable."),
]
ForceFlag = Annotated[bool, typer.Option("--force", help="Replace a file that exists.")]
ForceExcludeFlag = Annotated[
    bool,
    typer.Option("--force-exclude", help="Pass over what mapkit.toml excludes, even if named."),
]
HookFlag = Annotated[
    bool,
    typer.Option("--hook", help="The PATHs are what a commit changes: pick the maps out of them."),
]
LevelFlag = Annotated[
    int | None,
    typer.Option("--level", metavar="N", min=1, help="One level of a file that holds several."),
]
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
    """Whether `-o` means a folder: one that exists, or a new name with no extension."""
    return os.path.isdir(out) if os.path.exists(out) else "." not in os.path.basename(out)


def parse_assignments(assignments: Iterable[str]) -> dict[str, object]:
    """Parse `KEY=VALUE` flags. A bare `KEY` turns an option on."""
    parts = (assignment.partition("=") for assignment in assignments)
    return {key.strip(): value if equals else True for key, equals, value in parts}


def parse_sprite_files(assignments: list[str] | None) -> dict[str, str]:
    files = parse_assignments(assignments or ())
    if not all(isinstance(file, str) for file in files.values()):
        raise MapkitError("--sprite takes a tile and a file, such as wall=rock.xpm")
    return {tile: str(file) for tile, file in files.items()}


def make_loader(game: str | None, assignments: list[str] | None, **flags: Any) -> Loader:
    return Loader(game, parse_assignments(assignments or ()), **flags)


def say(*lines: str, newline: str | None = None) -> None:
    """Print results, with the system's line ends unless `newline` is given."""
    text = "".join(line + (newline or os.linesep) for line in lines)
    say_bytes(text.encode(sys.stdout.encoding, "backslashreplace"))
    if sys.stdout.line_buffering:
        sys.stdout.flush()


def say_bytes(data: bytes) -> None:
    """Print bytes with no change of encoding or line ends."""
    try:
        sys.stdout.flush()
        rest = memoryview(data)
        while rest:  # an unbuffered stream may take only a part, and fails only on the next
            rest = rest[sys.stdout.buffer.write(rest) or 0 :]
    except BrokenPipeError:
        _exit_on_closed_pipe()


def _exit_on_closed_pipe() -> NoReturn:
    # Typer would turn the error into status 1, which here means "the answer is no".
    raise typer.Exit(FAILED) from None


def say_json(document: dict[str, object]) -> None:
    import json

    say(json.dumps(document))


def notice(*lines: str) -> None:
    sys.stderr.write("".join(line + "\n" for line in lines))


def report_failure(path: str, error: MapkitError) -> None:
    """Say on standard error why the command could not handle a file."""
    cause = f"error[{error.rule}]" if isinstance(error, LoadError) else "error"
    notice(f"{visible(path)}: {cause}: {with_flag_hint(error)}")


def mention_errors(file: GameFile) -> None:
    """Print a line for each error of a level that the command accepts despite them."""
    level = file.level if isinstance(file, MapFile) else file
    errors = [fault for fault in check(level, file.settings.ignore) if fault.is_error]
    style = Style.of(sys.stderr)
    number = file.index + 1 if isinstance(file, MapFile) and len(file.levels) > 1 else None
    notice(*(headline(file.path, finding_of(fault, level, number), style) for fault in errors))


def open_or_exit(loader: Loader, path: str) -> GameFile:
    try:
        return loader.open(path)
    except LoadError as error:
        notice("Error")  # as so_long demands
        report_failure(path, error)
        raise typer.Exit(FAILED) from None


def load_or_exit(loader: Loader, path: str) -> MapFile:
    """A configuration is refused, with its errors if it has any."""
    file = open_or_exit(loader, path)
    return require_map(require_playable(file) if isinstance(file, Configuration) else file)


def require_playable(file: File) -> File:
    """If the level cannot be played, print `Error` and its findings as so_long does, and exit."""
    level, style = file.level if isinstance(file, MapFile) else file, Style.of(sys.stderr)
    # A rule may be ignored, but a level with no player still cannot be played.
    errors = [fault for fault in check(level) if fault.is_error]
    if not any(fault.spoils_play for fault in errors):
        mention_errors(file)
        return file
    lines = [
        line
        for fault in errors
        for line in explained(file.path, finding_of(fault, level), level, style)
    ]
    notice("Error", *lines[:-1])
    if why := why_ignoring_fails(errors, file.settings.ignore):
        notice(f"  {style('cyan', 'note:')} {why}")
    raise typer.Exit(NO)


def load_playable(loader: Loader, path: str, number: int | None = None) -> MapFile:
    return require_playable(load_or_exit(loader, path).at(number or 1))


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
        if not bars and watched and time.monotonic() - started > _SECONDS_BEFORE_BAR:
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
