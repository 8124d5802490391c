"""What the window player and the terminal player share: keys, menus and the current game."""

import os
from functools import partial

from mapkit.core.chance import fresh_seed
from mapkit.core.errors import MapkitError
from mapkit.core.parts import engine_of
from mapkit.core.words import sentence, visible
from mapkit.play import saves
from mapkit.play.camera import Placement
from mapkit.play.campaign import Campaign, level_list, own_title, why_unplayable
from mapkit.play.demonstration import Demonstration
from mapkit.play.hints import Hints
from mapkit.play.menus import Choice, Menu
from mapkit.play.playthrough import Playthrough
from mapkit.play.start_screen import PathDialog, StartScreen
from mapkit.play.walk import Walk, safe_way
from mapkit.tasks.generate import Recipe
from mapkit.tasks.load import Loader

TICK_SECONDS = 0.05
FRAME_SECONDS = 1 / 60
"""The time between ticks in a real-time game, and during a walk."""
_RADIANS_A_PIXEL = 0.004
ARROWS = {"up": "w", "left": "a", "down": "s", "right": "d"}
WALK, REDO = ("Click", "Walk"), ("r", "Redo")


class Controller:
    """A front end calls `key` and `tick`, and draws `play` and `menu` until `finished` is set."""

    def __init__(self, loader: Loader, seed: int | None = None, embedded: bool = False) -> None:
        self.play: Playthrough | None = None
        self.campaign: Campaign | None = None
        self.menu: Menu | None = None
        self.finished = False
        self.farewell = ""
        """A message to print after the player has closed."""
        self.loader = loader
        self.path_dialog: PathDialog | None = None
        """The front end's file dialog. Without one, files are chosen from menus."""
        self.can_hold_pointer = False
        """Whether the front end can hide the pointer and report its motion to `turn`."""
        self.holds_pointer = False
        """Whether the mouse turns the view now."""
        self._next_seed = seed
        self._embedded = embedded
        self._hints: Hints | None = None
        self._recipe: Recipe | None = None
        self._save: str | None = None
        self._demonstration: Demonstration | None = None
        self._walk: Walk | None = None
        self._ending: Menu | None = None
        self._record: list[str] = []
        self._is_unseen = False

    @property
    def in_real_time(self) -> bool:
        return bool(self.play and self.play.real_time and not self.menu)

    @property
    def tick_seconds(self) -> float:
        return FRAME_SECONDS if self.in_real_time or self._walk else TICK_SECONDS

    @property
    def title(self) -> str:
        """The game and the level in one line, for a title bar."""
        if self.play is None:
            return "mapkit"
        progress = f" ({self.campaign.progress})" if self.campaign else ""
        return f"{self.play.level.game.title}: {self.level_name}{progress}"

    @property
    def level_name(self) -> str:
        """The level's own title, or else its file's name, or the seed of a random level."""
        assert self.play
        if self.campaign:
            return self.campaign.stage.label
        path = self.play.path
        where = visible(os.path.basename(path)) if path else f"seed {self.play.seed}"
        return own_title(self.play.level) or where

    def legend(self) -> list[tuple[str, str]]:
        """List the keys to show under the board, each with its label."""
        if self.play is None:
            return [("Arrows", "Choose"), ("Enter", "Confirm"), ("Esc", "Back")]
        engine, leave = self.play.engine, ("Esc", "Edit" if self._embedded else "Quit")
        if self._demonstration:
            return [*self._demonstration.legend(), ("Other keys", "Take over"), leave]
        own = [(keys.shown, keys.label) for keys in engine.controls(self.play.level)]
        if self.holds_pointer:
            return [*own, ("Mouse", "Turn"), ("Esc", "Free the pointer")]
        if engine.walks:
            own.append(WALK)
        elif self._mouse_can_turn:
            own.append(("Click", "Turn with the mouse"))
        menu = ("m", "Menu, levels" if self.campaign else "Menu")
        if self.play.real_time:
            return [*own, *([("r", "Restart")] if self.play.side_view else []), menu, leave]
        hint = [("?", "Hint")] if engine.can_be_won else []
        redo = [] if "r" in self.play.own_keys else [REDO]
        return [*own, ("u", "Undo"), *redo, *hint, menu, leave]

    @property
    def _mouse_can_turn(self) -> bool:
        return bool(self.can_hold_pointer and self.play and self.play.first_person)

    def take_seed(self) -> int:
        seed, self._next_seed = self._next_seed, None
        return fresh_seed() if seed is None else seed

    def begin(self, play: Playthrough, campaign: Campaign | None = None) -> None:
        self._end_play()
        self.play, self.campaign, self._hints = play, campaign, Hints(play)
        self._is_unseen = True
        self._show_ending()

    def begin_random(self, recipe: Recipe) -> None:
        engine_of(recipe.game)
        seed = self.take_seed()
        self.begin(Playthrough(recipe.for_play().generate(seed), seed))
        self._recipe = recipe

    def begin_campaign(self, campaign: Campaign, index: int | None = None) -> None:
        """Start a campaign at `index`, or by default at the first level that was never won."""
        index = campaign.first_not_won() if index is None else index
        play = campaign.start(index, self.take_seed())
        play.say(*play.state.messages, *campaign.passed_over_note())
        self.begin(play, campaign)

    def open(self, path: str) -> None:
        """Start playing a path. A folder, or a file of several levels, is played as a campaign."""
        if os.path.isdir(path):
            return self.begin_campaign(Campaign.open(self.loader, path))
        file = self.loader.load(path)
        if len(file.levels) > 1:
            return self.begin_campaign(Campaign.of_file(self.loader, file))
        if why := why_unplayable(file.level):
            raise MapkitError(f"cannot play {visible(os.path.basename(path))}: {why}")
        return self.begin(Playthrough(file.level, self.take_seed(), path))

    def resume(self, save: str) -> None:
        path, bookmark = saves.origin(save)
        play, campaign = saves.resume(save, self.loader.games(path)), None
        try:
            campaign = Campaign.resumed(self.loader, bookmark, play) if bookmark else None
        except MapkitError as error:
            play.say(f"The campaign cannot go on after this level: {error}.")
        if campaign:
            play.say(*play.state.messages, *campaign.passed_over_note())
        self.begin(play, campaign)
        self._save = save

    def demonstrate(self, keys: str) -> None:
        """Play the keys one by one, until a key that is not the demonstration's takes over."""
        assert self.play
        self._demonstration = Demonstration(self.play, keys)

    def key(self, key: str, until_released: bool = False) -> None:
        """Handle a key: a character, an arrow's name, or `escape`.

        A front end that gets key releases sets `until_released` and calls `release`. Moving the
        selection in a menu is the front end's job.
        """
        play, key = self.play, key.lower()
        if self._demonstration and self._demonstration.key(key):
            return
        self._demonstration = self._walk = None
        if key == "escape" and self.holds_pointer:
            self.holds_pointer = False
        elif key == "escape":
            (self.menu.escape if self.menu else self.quit)()
        elif play is None or self._hints is None:
            return
        elif key == "r" and play.side_view and self.menu in (None, self._ending):
            self._restart()
        elif self.menu and not (self.menu is self._ending and key == "u"):
            if key == "m" and not play.over:
                self._continue()
        elif key == "m":
            self._show_pause()
        elif key == "?":
            self._hints.hint()
        else:
            _play_key(play, key, until_released)
            self._show_ending()

    def click(self, x: int, y: int, board: Placement | None) -> None:
        """Handle a click on the screen. `board` is where it shows cells, if it shows any."""
        play = self.play
        if play is None or self.menu:
            return
        if self._mouse_can_turn:
            self.holds_pointer = not self.holds_pointer
        elif play.engine.walks and board and (cell := board.cell_at(x, y)) is not None:
            self._demonstration = self._walk = None
            steps = safe_way(play.engine, play.state, cell, board.window)
            if steps is None:
                tiles = play.level.tiles
                has_ice = tiles.movement.slide or tiles.with_role("ice")
                play.say(f"You see no safe way {'to stop ' if has_ice else ''}there.")
            else:
                self._walk = Walk(play, steps)

    def turn(self, pixels: float) -> None:
        """Turn the view for a motion of the mouse to the right."""
        play = self.play
        if self.holds_pointer and play and play.first_person:
            play.state = play.first_person.turn(play.state, pixels * _RADIANS_A_PIXEL)

    def release(self, key: str | None) -> None:
        """Release a key, or with None all keys and the pointer, as when the focus is lost."""
        if self.play and key is None:
            self.holds_pointer = False
            self.play.release_all()
        elif self.play and key:
            self.play.release(_game_key(self.play, key.lower()))

    def choose(self, choice: Choice) -> None:
        menu = self.menu
        try:
            if choice.action:
                choice.action()
        except MapkitError as error:
            if menu:
                menu.lines = [sentence(error)]

    def tick(self, paused: bool = False) -> None:
        play, shown = self.play, self._demonstration
        if play is None or self._hints is None:
            return
        if self._is_unseen:  # headless play never ticks, and needs no notice
            _tell_of_picture(play)
        self._is_unseen = False
        play.tick(paused or self.menu is not None or bool(shown and shown.paused))
        self._hints.tick()
        if shown:
            shown.tick()
            self._demonstration = None if shown.done else shown
        if self._walk:
            self._walk.tick()
            self._walk = None if self._walk.done else self._walk
        if self.menu and self.menu is self._ending:
            self.menu.lines = self._result()
        elif play.over and not self.menu:
            self._show_ending()

    def quit(self) -> None:
        self.finished = True
        if self._hints:
            self._hints.close()

    def show_start(self) -> None:
        self._end_play()
        StartScreen(self).show()

    def _show_pause(self) -> None:
        self.holds_pointer = False
        choices = [Choice("Resume", self._continue), Choice("Restart", self._restart)]
        can_save = not (self.play and self.play.real_time)
        if can_save and not self._embedded:
            choices.append(Choice("Save and quit", self._save_and_quit))
        if self.campaign:
            choices.append(Choice("Levels", self._show_levels))
        leave = self._exit_choice("Quit without saving" if can_save else "Quit")
        self.menu = Menu("Paused", [*choices, leave], self._continue)

    def _show_levels(self) -> None:
        assert self.campaign
        back = partial(setattr, self, "menu", self.menu)
        self.menu = level_list(self.campaign, self._go_to, back)

    def _show_ending(self) -> None:
        """Show the victory or game-over menu if the game has ended, and otherwise no menu."""
        play, campaign, self.menu = self.play, self.campaign, None
        if not (play and play.over):
            return
        self.holds_pointer = False
        won = play.state.outcome == "won"
        title = "Victory!" if won else "Game over"
        choices = [Choice("Play again", self._play_again)]
        self._record = campaign.record(play) if campaign and won else []
        if campaign:
            choices.append(Choice("Levels", self._show_levels))
            if won and campaign.has_next:
                choices.insert(0, Choice("Next level", partial(self._go_to, campaign.index + 1)))
            elif won:
                self._record += ["That was the last level.", *campaign.passed_over_note()]
        if not self._embedded:
            choices.append(Choice("Main menu", self.show_start))
        choices.append(self._exit_choice("Exit"))
        self.menu = self._ending = Menu(title, choices, self.quit, lines=self._result())

    def _result(self) -> list[str]:
        assert self.play
        assert self._hints
        return [*self.play.state.messages, *self._hints.verdict(), *self._record]

    def _exit_choice(self, label: str) -> Choice:
        return Choice("Back to the editor" if self._embedded else label, self.quit)

    def _continue(self) -> None:
        self.menu = None

    def _restart(self) -> None:
        assert self.play
        self.play.restart()
        self.menu = None

    def _go_to(self, index: int) -> None:
        assert self.play
        assert self.campaign
        save = self._save  # a campaign needs one save, whatever its level
        self.begin(self.campaign.start(index, self.play.seed), self.campaign)
        self._save = save

    def _play_again(self) -> None:
        assert self.play
        if self._recipe:
            self.begin_random(self._recipe)
        else:
            self.begin(self.play.again(self.take_seed()), self.campaign)

    def _save_and_quit(self) -> None:
        assert self.play
        bookmark = self.campaign.bookmark if self.campaign else None
        self._save = saves.save(self.play, self._save, bookmark)
        self.farewell = "Saved. Carry on with `mapkit play --resume`."
        self.quit()

    def _end_play(self) -> None:
        if self._hints:
            self._hints.close()
        self.play = self.campaign = self._hints = self.menu = None
        self._recipe = self._save = self._demonstration = self._walk = None


def _tell_of_picture(play: Playthrough) -> None:
    if play.first_person and (notice := play.first_person.picture_notice(play.level)):
        play.say(*play.state.messages, notice)


def _play_key(play: Playthrough, key: str, until_released: bool) -> None:
    if play.real_time:
        play.hold(_game_key(play, key), until_released)
    elif key == "u":
        play.undo()
    elif key == "r" and key not in play.own_keys:
        play.redo()
    else:
        play.press(_game_key(play, key))


def _game_key(play: Playthrough, key: str) -> str:
    return play.engine.arrow(play.state, ARROWS[key]) if key in ARROWS else key
