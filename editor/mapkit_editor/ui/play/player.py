"""The window player: one widget, for `mapkit play` and for the editor alike."""

import time
import tkinter as tk
from collections.abc import Callable
from functools import cache
from tkinter import ttk

from mapkit.core.chance import fresh_seed
from mapkit.core.engine import State
from mapkit.core.errors import MapkitError
from mapkit.core.level import Level
from mapkit.core.map_file import MapFile
from mapkit.core.words import sentence
from mapkit.games import BUILT_IN
from mapkit.play.controller import ARROWS, Controller
from mapkit.play.menus import Choice, Menu
from mapkit.play.playthrough import Playthrough
from mapkit.render.skin import Skin
from mapkit.tasks.export import skin_for
from mapkit.tasks.generate import Recipe
from mapkit_editor.ui.compat import Event, holds_command, key_name
from mapkit_editor.ui.play.board import BoardCanvas
from mapkit_editor.ui.play.captions import Legend, StatLine
from mapkit_editor.ui.play.menu_card import MenuCard
from mapkit_editor.ui.play.pointer import HeldPointer
from mapkit_editor.ui.theme import Theme, divider, set_text
from mapkit_editor.ui.widgets.controls import Timer

_SHORTEST_PAUSE = 0.002  # seconds
_LONGEST_PAUSE = 0.1
_REACTION = 0.3
"""The seconds that a player needs to see that the game has ended."""
_MENU_KEYS = {" ", "up", "down"}


class Player(ttk.Frame):
    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        controller: Controller,
        skin_for: Callable[[Level], Skin],
        on_exit: Callable[[], None],
        echo: Callable[[str], None] = lambda line: None,
    ) -> None:
        super().__init__(parent)
        self.controller = controller
        self.card: MenuCard | None = None
        self._theme, self._skin_for, self._on_exit, self._echo = theme, skin_for, on_exit, echo
        self._play: Playthrough | None = None
        self._skin: Skin | None = None
        self._drawn: State | None = None
        self._is_dimmed = False
        self._focus_at: float | None = None
        self._moves = 0
        self._down: dict[int, str] = {}

        pad = theme.px(12)
        header = ttk.Frame(self, padding=(pad, theme.px(6), theme.px(3), theme.px(6)))
        self.title = ttk.Label(header, font=theme.large)
        self.subtitle = ttk.Label(header, style="Muted.TLabel")
        self.counters = StatLine(header, theme)
        self.status = StatLine(self, theme)
        self.board = BoardCanvas(self, theme)
        self.messages = ttk.Label(self, anchor="center", padding=(pad, 0))
        self._legend = Legend(self, theme)
        self.counters.pack(side="right")
        self.title.pack(side="left")
        self.subtitle.pack(side="left", padx=pad)
        header.pack(fill="x")
        divider(self).pack(fill="x")
        self._legend.pack(side="bottom", fill="x")
        self.messages.pack(side="bottom", fill="x")
        self.status.pack(side="bottom", pady=(theme.px(4), 0))
        divider(self).pack(side="bottom", fill="x")
        self.board.pack(fill="both", expand=True)

        controller.can_hold_pointer = True
        self._pointer = HeldPointer(
            self.board, lambda pixels: controller.turn(pixels / theme.scale)
        )
        self.board.bind("<Configure>", lambda event: self._draw_board())
        self.board.bind("<Key>", self.on_key)
        self.board.bind("<KeyRelease>", self._on_release)
        self.board.bind("<FocusOut>", self._on_focus_out)
        self.board.bind("<Button-1>", self._on_click)
        self._next_tick = 0.0
        self._timer = Timer(self, self._tick)
        self._after_painting = Timer(self, self._schedule_tick)
        self._timer.start(0)
        self.refresh()

    def destroy(self) -> None:
        self.controller.quit()
        super().destroy()

    def take_focus(self) -> None:
        self.card.take_focus() if self.card else self.board.focus_set()

    def on_key(self, event: Event) -> str | None:
        name = key_name(event).lower()
        key = name if name in (*ARROWS, "escape") else event.char
        if not key or not key.isprintable() or holds_command(event):
            return None
        if event.widget is self.board:
            self._down[event.keycode] = key
        self.controller.key(key, until_released=event.widget is self.board)
        if not self.controller.in_real_time or self.controller.finished:  # a frame is due anyway
            self.refresh()
        return "break"

    def _on_release(self, event: Event) -> None:
        # A release has no character on some systems, and another one if Shift came in between.
        if key := self._down.pop(event.keycode, None):
            self.controller.release(key)

    def _on_focus_out(self, event: Event) -> None:
        self._down.clear()
        self.controller.release(None)

    def _on_click(self, event: Event) -> None:
        self.take_focus()
        self.controller.click(event.x, event.y, self.board.placement)
        self._tick()

    def _choose(self, choice: Choice) -> None:
        self.controller.choose(choice)
        self.refresh()

    def _tick(self) -> None:
        self._next_tick = time.monotonic() + self.controller.tick_seconds
        self.controller.tick()
        self.refresh()
        if not self.controller.finished:
            # Tk paints only when idle. On a slow machine, a timer set now would come first.
            self._after_painting.start("idle")

    def _schedule_tick(self) -> None:
        left = self._next_tick - time.monotonic()
        # A machine that overruns a frame is slow at keys and layout too, so it gets a longer pause.
        pause = left if left > 0 else -left / 2
        self._timer.start(round(1000 * min(max(pause, _SHORTEST_PAUSE), _LONGEST_PAUSE)))

    def refresh(self) -> None:
        controller, play = self.controller, self.controller.play
        if controller.finished:
            self._on_exit()
            return
        if play is not self._play or self._drawn is None:
            self._start_over(play)
        if self._is_board_stale():
            self._draw_board()
        if play and play.engine.echoes_moves and play.state.moves != self._moves:
            self._moves = play.state.moves
            self._echo(f"Moves: {self._moves}")
        self._show_captions()
        self._pointer.hold(controller.holds_pointer)
        self._show_menu(self._menu_due())

    def _start_over(self, play: Playthrough | None) -> None:
        self._play, self._moves = play, play.state.moves if play else 0
        self._skin = self._skin_for(play.level) if play else None
        self.board.clear()
        self._draw_board()
        campaign = self.controller.campaign
        progress = f" · {campaign.progress}" if campaign else ""
        self.title.configure(text=self.controller.level_name if play else "Play")
        self.subtitle.configure(text=play.level.game.title + progress if play else "")

    def _show_captions(self) -> None:
        play = self._play
        self.status.show(play.figures() if play else [], self._skin)
        self.counters.show(play.counters() if play else [], self._skin)
        set_text(self.messages, " ".join(play.state.messages) if play and not play.over else "")
        self._legend.show(self.controller.legend())

    def _menu_due(self) -> Menu | None:
        """The menu to show now. That of an ending waits for the slide that led to it."""
        play, drawn = self._play, self._drawn
        if play and play.over and drawn and (self.board.is_sliding or play.steps_since(drawn) > 1):
            return None
        return self.controller.menu

    def _is_board_stale(self) -> bool:
        has_changed = self._play is not None and self._play.state is not self._drawn
        return has_changed or self._is_dimmed != (self._menu_due() is not None)

    def _draw_board(self) -> None:
        play, skin = (self._play, self._skin) if self._play and self._skin else _backdrop()
        self._drawn, self._is_dimmed = play.state, self._menu_due() is not None
        self.board.draw(play, skin, self._is_dimmed)

    def _show_menu(self, menu: Menu | None) -> None:
        if menu is not (self.card.menu if self.card else None):
            if self.card:
                self.card.destroy()
            self.card = None
            if menu:
                self.card = MenuCard(self, self._theme, menu, self._choose, self.on_key)
                self.card.place(relx=0.5, rely=0.5, anchor="center")
            is_sudden = menu and self._play and self._play.real_time and self._play.over
            self._focus_at = time.monotonic() + (_REACTION if is_sudden else 0)
        self._pass_focus_on()
        if self.card:
            self.card.refresh()

    def _pass_focus_on(self) -> None:
        """Give a new card the keyboard, once no key that was meant for play would choose on it."""
        if self._focus_at is None:
            return
        if self.card and _MENU_KEYS.intersection(self._down.values()):
            self._focus_at = time.monotonic() + _REACTION
        elif time.monotonic() >= self._focus_at:
            self._focus_at = None
            self.take_focus()


@cache
def _backdrop() -> tuple[Playthrough, Skin]:
    """Generate the level that shows behind the start screen."""
    game = BUILT_IN.default
    level = Recipe(game, game.configure()).generate(fresh_seed())
    return Playthrough(level, 0), Skin(level)


class OwnSkins:
    """Loads the sprites of each level in play, and passes each notice about them to `tell` once."""

    def __init__(self, controller: Controller, tell: Callable[[str], None]) -> None:
        self._controller, self._tell = controller, tell
        self._told: set[str] = set()
        self._is_under_way = controller.play is None

    def __call__(self, level: Level) -> Skin:
        play = self._controller.play
        assert play
        try:
            settings = self._controller.loader.settings(level.game, play.path)
            return skin_for(MapFile(play.path, (level,), settings), self._tell_once)
        except MapkitError as error:
            # At the start a wrong flag should stop the command; later it must not end a campaign.
            if not self._is_under_way:
                raise
            play.say(sentence(error), "The built-in sprites are used.")
            return Skin(level)
        finally:
            self._is_under_way = True

    def _tell_once(self, line: str) -> None:
        if line not in self._told:
            self._told.add(line)
            self._tell(line)
