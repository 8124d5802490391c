"""What the terminal shows, as lines of styled text. Nothing here touches the terminal."""

import textwrap
from functools import cache
from itertools import groupby

from mapkit.core.grid import Rect
from mapkit.core.tiles import Look
from mapkit.play.camera import follow
from mapkit.play.playthrough import Playthrough
from mapkit.player.controller import Controller
from mapkit.player.menus import Choice, Field, Menu

Line = list[tuple[str, str]]
"""Pairs of a prompt_toolkit style and its text."""

MIN_COLUMNS, MIN_ROWS = 36, 12
_MESSAGE_LINES = 2
_ACCENT, _MUTED = "bold #5fafff", "#8a8a8a"


class Screen:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._window: Rect | None = None

    def lines(self, columns: int, rows: int, selected: int) -> list[Line]:
        if too_small(columns, rows):
            notice = f"The terminal is too small: it needs {MIN_COLUMNS}x{MIN_ROWS}. Esc quits."
            return [[("", line)] for line in textwrap.wrap(notice, max(1, columns))][:rows]
        game, menu = self._controller.game, self._controller.menu
        if menu is None:
            assert game
            lines = self._game_lines(game, self._footer(game, columns), columns, rows)
        else:
            lines = _menu_lines(menu, selected, columns, rows)
            # The last position stays in sight above the result, if there is room for it.
            if game and game.over and rows - len(lines) > 8:
                lines = self._game_lines(game, [[], *lines], columns, rows)
        padding: list[Line] = [[]] * ((rows - len(lines)) // 3)
        return padding + [_centred(line, columns) for line in lines]

    def _footer(self, game: Playthrough, columns: int) -> list[Line]:
        messages = textwrap.wrap(" ".join(game.state.messages), columns - 2)
        messages += [""] * (_MESSAGE_LINES - len(messages))
        legend = [
            [(_ACCENT, keys), (_MUTED, f" {label}")] for keys, label in self._controller.legend()
        ]
        return [*([("", text)] for text in messages[-_MESSAGE_LINES:]), *_flowed(legend, columns)]

    def _game_lines(
        self, game: Playthrough, footer: list[Line], columns: int, rows: int
    ) -> list[Line]:
        figures = [[(_MUTED, f"{stat.label} "), ("bold", stat.text)] for stat in game.status()]
        footer = [*_flowed(figures, columns), *footer]
        board = self._board(game, columns, max(1, rows - len(footer) - 1))
        spare = rows - len(board) - len(footer) - 1
        gap: list[Line] = [[]] if spare >= 2 else []
        return [[(_ACCENT, self._controller.title[:columns])], *gap, *board, *gap, *footer]

    def _board(self, game: Playthrough, columns: int, rows: int) -> list[Line]:
        engine, level = game.engine, game.state.level
        width = engine.cell_columns
        height = engine.cell_lines if engine.cell_lines * level.grid.height <= rows else 1
        focus = engine.focus(game.state)
        window = self._window = follow(
            self._window, level.grid, focus, rows // height, columns // width
        )
        view = engine.view(game.state, window)
        lines = []
        for row in window.rows:
            cells = enumerate(view.grid.row(row - window.top), row * level.grid.width + window.left)
            looks = [
                (view.above.get(cell) or (level.tiles.look(code),))[-1] for cell, code in cells
            ]
            for line in range(height):
                parts = (_cell(look, width, line == (height - 1) // 2) for look in looks)
                runs = groupby(parts, key=lambda part: part[0])
                lines.append([(style, "".join(text for _, text in run)) for style, run in runs])
        return lines


def too_small(columns: int, rows: int) -> bool:
    return columns < MIN_COLUMNS or rows < MIN_ROWS


@cache
def _cell(look: Look, width: int, middle: bool) -> tuple[str, str]:
    """A wall's `##` fills every line of its cell; a label shows on the middle one."""
    is_texture = look.solid and look.glyph == "#" * width
    text = look.glyph.center(width) if middle or is_texture else " " * width
    if not look.solid:
        return f"bold {look.colour}", text
    if is_texture:
        return f"bg:{look.colour} {look.colour}", text  # it shows only where there is no colour
    is_light = sum(bytes.fromhex(look.colour[1:])) > 450
    return f"bold bg:{look.colour} {'#000000' if is_light else '#ffffff'}", text


def _menu_lines(menu: Menu, selected: int, columns: int, rows: int) -> list[Line]:
    items = menu_items(menu)
    width = min(columns - 4, 38 if menu.fields else 24)
    head: list[Line] = [[(_ACCENT, menu.title)]]
    head += [[("", text)] for line in menu.lines for text in textwrap.wrap(line, columns - 2)]
    foot: list[Line] = [[]]
    if any(item.help for item in items):
        about = [*textwrap.wrap(items[selected].help, columns - 2), "", ""][:2]
        foot += [[("", text)] for text in about]
    keys = "arrows choose, Enter confirms, Esc leaves"
    foot.append([(_MUTED, keys if len(keys) < columns else "arrows, Enter, Esc")])
    head = head[: rows - len(foot) - 2]
    room = rows - len(head) - len(foot) - 1
    first = max(0, min(selected - room // 2, len(items) - room))
    body = [_item(item, index == selected, width) for index, item in enumerate(items)]
    return [*head, [], *body[first : first + room], *foot]


def menu_items(menu: Menu) -> list[Field | Choice]:
    return [*menu.fields, *menu.choices]


def _item(item: Field | Choice, selected: bool, width: int) -> Line:
    text, style = item.label, "bold reverse" if selected else ""
    if isinstance(item, Field):
        value = f"< {item.text} >" if item.choices else f"[{item.text}{'_' * selected}]"
        text += value.rjust(width - len(text))
    elif item.action is None:
        text, style = f"({text})", _MUTED
    return [(style, f"{'>' if selected else ' '} {text.ljust(width)} ")]


def _length(line: Line) -> int:
    return sum(len(text) for _, text in line)


def _centred(line: Line, columns: int) -> Line:
    return [("", " " * ((columns - _length(line)) // 2)), *line]


def _flowed(groups: list[Line], columns: int) -> list[Line]:
    """The groups side by side, on as few lines as hold them."""
    lines: list[Line] = []
    for group in groups:
        if lines and _length(lines[-1]) + 2 + _length(group) <= columns:
            lines[-1] += [("", "  "), *group]
        else:
            lines.append(list(group))
    return lines
