"""`mapkit play`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from mapkit.cli import common
from mapkit.cli.common import NO, OK, GameFlag, SetFlag, notice, say
from mapkit.core.errors import MapkitError
from mapkit.core.words import visible
from mapkit.tasks.load import STDIN, Loader

if TYPE_CHECKING:
    from mapkit.player.controller import Controller

EXAMPLES = (
    "mapkit play level1.ber",
    "mapkit play --game 2048 --terminal",
    "mapkit play --resume",
    "mapkit play level1.ber --moves ddssa --format json",
)


def command(
    file: Annotated[str | None, typer.Argument(metavar="FILE", help="The map to play.")] = None,
    game: GameFlag = None,
    assignments: SetFlag = None,
    terminal: Annotated[bool, typer.Option("--terminal", help="Play in the terminal.")] = False,
    seed: common.SeedFlag = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Carry on the newest save for the file or game.")
    ] = False,
    moves: Annotated[
        str | None,
        typer.Option(metavar="KEYS", help="Play these keys with no screen; - reads them."),
    ] = None,
    output: common.TextOrJsonFlag = "text",
    sprites: common.SpritesFlag = None,
    sprite_files: common.SpriteFlag = None,
) -> None:
    """Play a map in a window or in the terminal.

    With --game and no file, play a random level. With neither, a start screen opens.
    """
    from mapkit.player.controller import Controller

    if moves is None and output == "json":
        raise MapkitError("--format json goes with --moves")
    if moves == STDIN and file == STDIN:
        raise MapkitError("the map and the keys cannot both come from standard input")
    if resume and (seed is not None or assignments):
        raise MapkitError("a saved game keeps its own seed and options; leave out --seed and --set")
    has_start_screen = file is None and game is None and moves is None and not resume
    loader = common.make_loader(
        game,
        assignments,
        near=file or "",
        sprites=sprites,
        sprite_files=common.parse_sprite_files(sprite_files),
        mixed=has_start_screen,
    )
    controller = Controller(loader, seed)
    if has_start_screen:
        controller.show_start()
    else:
        _begin(controller, loader, file, resume)
    try:
        if moves is not None:
            raise typer.Exit(_play_keys(controller, moves, output))
        _play_on_screen(controller, terminal)
    finally:
        controller.quit()
    if controller.farewell:
        notice(controller.farewell)


def _begin(controller: "Controller", loader: Loader, file: str | None, resume: bool) -> None:
    from mapkit.play import saves
    from mapkit.play.playthrough import Playthrough
    from mapkit.tasks.generate import Recipe

    if resume:
        save = saves.newest(loader.named_game, file)
        if save is None:
            whose = file or loader.game
            raise MapkitError(
                "there is no saved game" + (f" for {visible(whose)}" if whose else "")
            )
        controller.resume(save)
    elif file:
        level = common.load_playable(loader, file).level
        controller.begin(
            Playthrough(level, controller.take_seed(), None if file == STDIN else file)
        )
    else:
        game = loader.named_game or loader.games().default
        controller.begin_random(Recipe(game, loader.settings(game).options))


def _play_keys(controller: "Controller", moves: str, output: str) -> int:
    from mapkit.files.disk import read_stream
    from mapkit.player import headless

    game = controller.game
    assert game
    keys = read_stream(sys.stdin.buffer).decode(errors="replace") if moves == STDIN else moves
    headless.play_keys(game, keys)
    if output == "json":
        common.say_json(headless.as_json(game))
    else:
        say(*headless.as_text(game))
    return OK if game.state.outcome == "won" else NO


def _play_on_screen(controller: "Controller", terminal: bool) -> None:
    if not terminal:
        from mapkit_editor.launch import NoWindowError, play_in_window

        try:
            play_in_window(controller, echo=_say_now, tell=notice)
            return
        except NoWindowError as error:
            if sys.stdout.isatty():
                notice(f"mapkit: {error.cause}, so playing in the terminal.")
    from mapkit.terminal.player import play_in_terminal

    play_in_terminal(controller)


def _say_now(line: str) -> None:
    say(line)
    sys.stdout.flush()
