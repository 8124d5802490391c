"""All that the window player and the terminal player share: keys, menus and the game in hand."""

import os
import time
from functools import partial

from mapkit.core.chance import fresh_seed
from mapkit.core.errors import MapkitError
from mapkit.core.game import Game
from mapkit.core.words import sentence, visible
from mapkit.play import saves
from mapkit.play.hints import Hints
from mapkit.play.playthrough import Playthrough
from mapkit.player.menus import Choice, Field, Menu, answers
from mapkit.tasks.generate import Recipe, recipe_form, recipe_from_form
from mapkit.tasks.load import Loader

TICK_SECONDS = 0.05
ARROWS = {"up": "w", "left": "a", "down": "s", "right": "d"}

_DEMO_SECONDS = 25
_SLOWEST_DEMO_STEP = 0.18


class Controller:
    """A screen sends `key` and `tick`, and draws `game` with `menu` over it until `finished`."""

    def __init__(self, loader: Loader, seed: int | None = None, embedded: bool = False) -> None:
        self.game: Playthrough | None = None
        self.menu: Menu | None = None
        self.finished = False
        self.farewell = ""
        """A line for the terminal once the screen is gone."""
        self.loader = loader
        self._next_seed = seed
        self._embedded = embedded
        self._hints: Hints | None = None
        self._recipe: Recipe | None = None
        self._save: str | None = None
        self._demo: list[str] = []
        self._demo_step = self._demo_due = 0.0

    @property
    def title(self) -> str:
        if self.game is None:
            return "mapkit"
        path = self.game.path
        where = visible(os.path.basename(path)) if path else f"seed {self.game.seed}"
        return f"{self.game.level.game.title}: {where}"

    def legend(self) -> list[tuple[str, str]]:
        """Keys, and what they do."""
        if self.game is None:
            return [("Arrows", "Choose"), ("Enter", "Confirm"), ("Esc", "Back")]
        moving = [(keys.keys, keys.label) for keys in self.game.engine.controls(self.game.level)]
        leave = "Edit" if self._embedded else "Quit"
        return [*moving, ("u", "Undo"), ("?", "Hint"), ("m", "Menu"), ("Esc", leave)]

    def take_seed(self) -> int:
        seed, self._next_seed = self._next_seed, None
        return fresh_seed() if seed is None else seed

    def begin(self, game: Playthrough) -> None:
        self._end_game()
        self.game, self._hints = game, Hints(game)
        self._recipe = self._save = None
        self._show_ending()

    def begin_random(self, recipe: Recipe) -> None:
        seed = self.take_seed()
        self.begin(Playthrough(recipe.generate(seed), seed))
        self._recipe = recipe

    def resume(self, save: str) -> None:
        self.begin(saves.resume(save, self.loader.games()))
        self._save = save

    def demonstrate(self, keys: str) -> None:
        """Play the keys one by one; any key takes over."""
        self._demo = list(reversed(keys))
        self._demo_step = min(_SLOWEST_DEMO_STEP, _DEMO_SECONDS / max(1, len(keys)))
        self._demo_due = time.monotonic() + 3 * _SLOWEST_DEMO_STEP

    def key(self, key: str) -> None:
        """A character, an arrow's name, or `escape`. In a menu, the screen moves the selection."""
        game, key = self.game, key.lower()
        self._demo = []
        if key == "escape":
            (self.menu.escape if self.menu else self.quit)()
        elif game is None or self._hints is None:
            return
        elif self.menu and not (game.over and key == "u"):
            if key == "m" and not game.over:
                self._continue()
        elif key == "m":
            self._show_pause()
        elif key == "?":
            self._hints.hint()
        else:
            if key == "u":
                game.undo()
            else:
                game.press(game.engine.arrow(game.state, ARROWS[key]) if key in ARROWS else key)
            self._show_ending()

    def choose(self, choice: Choice) -> None:
        menu = self.menu
        try:
            if choice.action:
                choice.action()
        except MapkitError as error:
            if menu:
                menu.lines = [sentence(error)]

    def tick(self, paused: bool = False) -> None:
        game = self.game
        if game is None or self._hints is None:
            return
        game.tick(paused or self.menu is not None)
        self._hints.tick()
        while self._demo and time.monotonic() >= self._demo_due:
            game.press(self._demo.pop())
            self._demo_due += self._demo_step
        if game.over and self.menu:
            self.menu.lines = [*game.state.messages, *self._hints.verdict()]
        elif game.over:
            self._show_ending()

    def quit(self) -> None:
        self.finished = True
        if self._hints:
            self._hints.close()

    def show_start(self) -> None:
        self._end_game()
        save = saves.newest(self.loader.named_game)
        choices = [
            Choice("New Game", self._show_games),
            Choice("Resume Game", partial(self.resume, save) if save else None),
            Choice("Exit", self.quit),
        ]
        self.menu = Menu("mapkit", choices, self.quit)

    def _show_games(self) -> None:
        games = [
            Choice(g.title, partial(self._show_options, g), g.summary)
            for g in self.loader.games()
            if g.engine and g.generator
        ]
        self.menu = Menu("New Game", [*games, Choice("Back", self.show_start)], self.show_start)

    def _show_options(self, game: Game) -> None:
        options = self.loader.settings(game).options
        fields = [Field.of(option, options.get(option.name)) for option in recipe_form(game)]

        def start() -> None:
            self.begin_random(recipe_from_form(game, options, answers(fields)))

        choices = [Choice("Start", start), Choice("Back", self._show_games)]
        self.menu = Menu(game.title, choices, self._show_games, fields)

    def _show_pause(self) -> None:
        choices = [Choice("Resume", self._continue), Choice("Restart", self._restart)]
        if not self._embedded:
            choices.append(Choice("Save and quit", self._save_and_quit))
        self.menu = Menu(
            "Paused", [*choices, self._exit_choice("Quit without saving")], self._continue
        )

    def _show_ending(self) -> None:
        """Or no menu at all, while the game goes on."""
        game, self.menu = self.game, None
        if game and self._hints and game.over:
            choices = [Choice("Play again", self._play_again)]
            if not self._embedded:
                choices.append(Choice("Main menu", self.show_start))
            title = "Victory!" if game.state.outcome == "won" else "Game over"
            lines = [*game.state.messages, *self._hints.verdict()]
            self.menu = Menu(title, [*choices, self._exit_choice("Exit")], self.quit, lines=lines)

    def _exit_choice(self, label: str) -> Choice:
        return Choice("Back to the editor" if self._embedded else label, self.quit)

    def _continue(self) -> None:
        self.menu = None

    def _restart(self) -> None:
        assert self.game
        self.game.restart()
        self.menu = None

    def _play_again(self) -> None:
        assert self.game
        if self._recipe:
            self.begin_random(self._recipe)
        else:
            self.begin(self.game.again(self.take_seed()))

    def _save_and_quit(self) -> None:
        assert self.game
        self._save = saves.save(self.game, self._save)
        self.farewell = "Saved. Carry on with `mapkit play --resume`."
        self.quit()

    def _end_game(self) -> None:
        if self._hints:
            self._hints.close()
        self.game = self._hints = self.menu = None
