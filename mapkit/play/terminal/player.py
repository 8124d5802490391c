"""The terminal player's keys and event loop."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from functools import partial

from prompt_toolkit import Application
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth

from mapkit.core.errors import MapkitError
from mapkit.play.controller import ARROWS, Controller
from mapkit.play.menus import Field, Menu
from mapkit.play.terminal.board import Line
from mapkit.play.terminal.screen import Screen, menu_items, too_small

_NAMED_KEYS = (*ARROWS, "enter", "tab", "backspace", "escape")
_MAX_TYPED = 16


def play_in_terminal(controller: Controller) -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise MapkitError("playing needs a display or a terminal; scripts can use --moves KEYS")
    TerminalPlayer(controller).run()


def _colour_depth() -> ColorDepth:
    if os.environ.get("NO_COLOR"):
        return ColorDepth.DEPTH_1_BIT
    has_all = os.environ.get("COLORTERM") in ("truecolor", "24bit")
    return ColorDepth.DEPTH_24_BIT if has_all else ColorDepth.DEPTH_8_BIT


class TerminalPlayer:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._screen = Screen(controller)
        self._menu: Menu | None = None
        self._selected = 0
        self._shown: list[Line] = []
        self._app: Application[None] = Application(
            Layout(Window(FormattedTextControl(self._text), always_hide_cursor=True)),
            key_bindings=self._bindings(),
            full_screen=True,
            mouse_support=Condition(self._takes_clicks),
            color_depth=_colour_depth(),
        )
        self._app.ttimeoutlen = 0.05  # how long Esc waits to see if it starts an arrow's code

    def run(self) -> None:
        """Run the event loop. Every exit must end it, since that restores the terminal."""
        with suppress(EOFError):
            self._app.run(pre_run=self._start, set_exception_handler=False)

    def _start(self) -> None:
        loop = asyncio.get_running_loop()
        loop.set_exception_handler(lambda _, context: self._leave(context.get("exception")))
        if sys.platform != "win32":
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
                loop.add_signal_handler(number, self._leave, SystemExit(128 + number))
        self._app.create_background_task(self._keep_time())

    def _leave(self, error: BaseException | None = None) -> None:
        if self._app.is_running and not self._app.is_done:
            self._app.exit(exception=error) if error else self._app.exit()

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(2 * self._controller.tick_seconds)
            self._controller.tick(paused=self._hidden)
            if self._lines() != self._shown:
                self._app.invalidate()

    @property
    def _hidden(self) -> bool:
        rows, columns = self._app.output.get_size()
        return too_small(columns, rows)

    def _lines(self) -> list[Line]:
        self._follow_menu()
        rows, columns = self._app.output.get_size()
        return self._screen.lines(columns, rows, self._selected)

    def _text(self) -> StyleAndTextTuples:
        self._shown = self._lines()
        parts = [part for line in self._shown for part in (*line, ("", "\n"))]
        return [(style, text, self._on_mouse) for style, text in parts[:-1]]

    def _takes_clicks(self) -> bool:
        """Whether a click would walk. Otherwise the terminal keeps the mouse, to select text."""
        play = self._controller.play
        return bool(play and play.engine.walks and not self._controller.menu)

    def _on_mouse(self, event: MouseEvent) -> object:
        if (event.event_type, event.button) != (MouseEventType.MOUSE_DOWN, MouseButton.LEFT):
            return NotImplemented  # tells prompt_toolkit that nothing needs redrawing
        self._screen.click(*event.position)
        return None

    def _follow_menu(self) -> None:
        if self._controller.menu is not self._menu:
            self._menu = self._controller.menu
            self._selected = len(self._menu.fields) + self._menu.first if self._menu else 0

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()
        for name in _NAMED_KEYS:
            bindings.add(name, eager=True)(partial(self._pressed, name))
        bindings.add(Keys.Any)(partial(self._pressed, None))
        for interrupt in ("c-c", Keys.SIGINT):
            bindings.add(interrupt)(lambda event: self._leave(KeyboardInterrupt()))
        bindings.add("c-z")(lambda event: self._app.suspend_to_background())
        return bindings

    def _pressed(self, name: str | None, event: KeyPressEvent) -> None:
        key = name or event.data
        if not (name or (len(key) == 1 and key.isprintable())):
            return
        self._follow_menu()
        if self._hidden:
            if key == "escape":
                self._controller.quit()
        elif not (self._menu and self._use_menu(self._menu, key)):
            self._controller.key(key)
        if self._controller.finished:
            self._leave()

    def _use_menu(self, menu: Menu, key: str) -> bool:
        """Apply a key to the menu. Returns False if the menu has no use for it."""
        items = menu_items(menu)
        item = items[self._selected]
        if isinstance(item, Field) and _edit(item, key):
            return True
        if key == "enter" and not isinstance(item, Field):
            self._controller.choose(item)
            return True
        step = {"up": -1, "w": -1, "down": 1, "s": 1, "tab": 1, "enter": 1}.get(key)
        if step is None:
            return False
        usable = [i for i, other in enumerate(items) if isinstance(other, Field) or other.action]
        self._selected = usable[(usable.index(self._selected) + step) % len(usable)]
        return True


def _edit(field: Field, key: str) -> bool:
    if choices := field.choices:
        step = {"left": -1, "right": 1, " ": 1}.get(key, 0)
        field.text = choices[(choices.index(field.text) + step) % len(choices)]
        return bool(step)
    if key == "backspace":
        field.text = field.text[:-1]
    elif len(key) == 1:
        field.text = (field.text + key)[:_MAX_TYPED]
    return key == "backspace" or len(key) == 1
