"""`mapkit play`."""

import os
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from mapkit.cli import common
from mapkit.cli.common import NO, OK, GameFlag, SetFlag, notice, say
from mapkit.core.errors import MapkitError
from mapkit.core.words import sentence, visible
from mapkit.tasks.load import STDIN

if TYPE_CHECKING:
    from mapkit.play.controller import Controller

EXAMPLES = (
    "mapkit play level1.ber",
    "mapkit play maps/",
    "mapkit play --game 2048 --terminal",
    "mapkit play --resume",
    "mapkit play level1.ber --moves ddssa --format json",
    "mapkit play boxes.xsb --lurd --moves llU",
)


def command(
    path: Annotated[
        str | None, typer.Argument(metavar="PATH", help="A map, or a folder of maps.")
    ] = None,
    level: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, help="Begin a folder at this level; of a file, play it alone."
        ),
    ] = None,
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
    lurd: Annotated[
        bool, typer.Option("--lurd", help="Read --moves as l, u, r and d, a capital for a push.")
    ] = False,
    output: common.TextOrJsonFlag = "text",
    sprites: common.SpritesFlag = None,
    sprite_files: common.SpriteFlag = None,
) -> None:
    """Play a map in a window or in the terminal.

    A folder, or a file of several levels, is a campaign.
    With --game and no file, play a random level. With neither, a start screen opens.
    """
    from mapkit.play.controller import Controller

    _refuse_conflicts(
        path, level, resume, moves, output, is_set=seed is not None or bool(assignments)
    )
    if lurd and moves is None:
        raise MapkitError("--lurd goes with --moves")
    has_start_screen = path is None and game is None and moves is None and not resume
    loader = common.make_loader(
        game,
        assignments,
        near=path or "",
        sprites=sprites,
        sprite_files=common.parse_sprite_files(sprite_files),
        mixed=has_start_screen or os.path.isdir(path or ""),
    )
    controller = Controller(loader, seed)
    if has_start_screen:
        controller.show_start()
    elif resume:
        _resume(controller, path)
    elif path:
        _begin_at(controller, path, level, scripted=moves is not None)
    else:
        _begin_random(controller)
    try:
        if moves is not None:
            raise typer.Exit(_play_keys(controller, moves, lurd, output))
        _play_on_screen(controller, terminal)
    finally:
        controller.quit()
    if controller.farewell:
        notice(controller.farewell)


def _refuse_conflicts(
    path: str | None, level: int | None, resume: bool, moves: str | None, output: str, is_set: bool
) -> None:
    """Reject flags that do not go together. `is_set` means that --seed or --set was given."""
    if moves is None and output == "json":
        raise MapkitError("--format json goes with --moves")
    if moves == STDIN and path == STDIN:
        raise MapkitError("the map and the keys cannot both come from standard input")
    if resume and is_set:
        raise MapkitError("a saved game keeps its own seed and options; leave out --seed and --set")
    if level and (resume or path is None):
        raise MapkitError("--level goes with a file or a folder, and not with --resume")


def _resume(controller: "Controller", path: str | None) -> None:
    from mapkit.play import saves

    save = saves.newest(controller.loader.named_game, path)
    if save is None:
        whose = path or controller.loader.game
        raise MapkitError("there is no saved game" + (f" for {visible(whose)}" if whose else ""))
    controller.resume(save)
    if controller.campaign:
        notice(*(f"Passed over {each}" for each in controller.campaign.passed_over))


def _begin_random(controller: "Controller") -> None:
    from mapkit.tasks.generate import Recipe

    loader = controller.loader
    game = loader.named_game or loader.games().default
    try:
        controller.begin_random(Recipe(game, loader.settings(game).options))
    except MapkitError as error:
        if game.engine and not game.generator:
            error.hinting("name a map to play")
        raise


def _begin_at(controller: "Controller", path: str, number: int | None, scripted: bool) -> None:
    from mapkit.play.campaign import Campaign, NothingToPlayError
    from mapkit.play.playthrough import Playthrough

    loader = controller.loader
    file = None if path != STDIN and os.path.isdir(path) else common.load_or_exit(loader, path)
    if file and (number or len(file.levels) == 1):
        level = common.require_playable(file.at(number or 1)).level
        controller.begin(
            Playthrough(level, controller.take_seed(), None if path == STDIN else path)
        )
        return
    try:
        campaign = Campaign.of_file(loader, file) if file else Campaign.open(loader, path)
    except NothingToPlayError as error:
        notice("Error", *(f"Passed over {each}" for each in error.passed_over), sentence(error))
        raise typer.Exit(NO) from None
    notice(*(f"Passed over {each}" for each in campaign.passed_over))
    # What a script's keys do must not depend on what was won before.
    controller.begin_campaign(campaign, number - 1 if number else 0 if scripted else None)


def _play_keys(controller: "Controller", moves: str, lurd: bool, output: str) -> int:
    from mapkit.formats.disk import read_stream
    from mapkit.play import headless

    play, campaign, earlier_moves = controller.play, controller.campaign, 0
    assert play
    keys = read_stream(sys.stdin.buffer).decode(errors="replace") if moves == STDIN else moves
    if campaign:
        play, earlier_moves = headless.play_campaign(campaign, play, keys, lurd)
    else:
        headless.play_keys(play, keys, lurd)
    if output == "json":
        common.say_json(headless.as_json(play, campaign, earlier_moves))
    else:
        say(*headless.as_text(play, campaign, earlier_moves))
    return OK if headless.succeeded(play) else NO


def _play_on_screen(controller: "Controller", terminal: bool) -> None:
    if not terminal:
        from mapkit_editor.launch import NoWindowError, play_in_window

        try:
            play_in_window(controller, echo=_say_now, tell=notice)
            return
        except NoWindowError as error:
            if sys.stdout.isatty():
                notice(f"mapkit: {error.cause}, so playing in the terminal.")
                notice(f"For a window: {error.remedy}.")
            else:
                notice(f"mapkit: {error}")
    from mapkit.play.terminal.player import play_in_terminal

    play_in_terminal(controller)


def _say_now(line: str) -> None:
    say(line)
    sys.stdout.flush()
