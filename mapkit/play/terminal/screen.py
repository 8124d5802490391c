"""What the terminal shows, as lines of styled text. Nothing here touches the terminal."""

import textwrap

from mapkit.play.camera import Placement, follow
from mapkit.play.controller import REDO, WALK, Controller
from mapkit.play.menus import Choice, Field, Menu
from mapkit.play.playthrough import Playthrough
from mapkit.play.terminal.board import Line, board_lines, has_tall_glyphs, picture_lines, stat_line

MIN_COLUMNS, MIN_ROWS = 36, 12
_MESSAGE_LINES = 2
_ROOMY_COLUMNS = 60
"""A narrower terminal shows no bars and a shorter legend, to leave lines for the board."""
_WIDEST_PICTURE = 160
"""The most columns of a real-time picture. A wider one redraws too slowly."""
_ACCENT, _MUTED = "bold #5fafff", "#8a8a8a"


class Screen:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._placement: Placement | None = None
        self._frame: tuple[object, list[Line]] = None, []

    def lines(self, columns: int, rows: int, selected: int) -> list[Line]:
        if too_small(columns, rows):
            notice = f"The terminal is too small: it needs {MIN_COLUMNS}x{MIN_ROWS}. Esc quits."
            return [[("", line)] for line in textwrap.wrap(notice, max(1, columns))][:rows]
        play, menu = self._controller.play, self._controller.menu
        if menu is None:
            assert play
            lines = self._play_lines(play, self._footer(play, columns), columns, rows)
        else:
            lines = _menu_lines(menu, selected, columns, rows)
            # The last position stays in sight above the result, if there is room for it.
            if play and play.over and not menu.entries and rows - len(lines) > 8:
                lines = self._play_lines(play, [[], *lines], columns, rows)
        padding: list[Line] = [[]] * ((rows - len(lines)) // 3)
        if self._placement and not menu:
            self._placement = self._placement._replace(top=self._placement.top + len(padding))
        return padding + [_centred(line, columns) for line in lines]

    def click(self, x: int, y: int) -> None:
        self._controller.click(x, y, self._placement)

    def _footer(self, play: Playthrough, columns: int) -> list[Line]:
        messages = textwrap.wrap(" ".join(play.state.messages), columns - 2)
        messages += [""] * (_MESSAGE_LINES - len(messages))
        entries = self._controller.legend()
        if columns < _ROOMY_COLUMNS:
            entries = [entry for entry in entries if entry not in (WALK, REDO)]
        legend = [[(_ACCENT, keys), (_MUTED, f" {label}")] for keys, label in entries]
        return [*([("", text)] for text in messages[-_MESSAGE_LINES:]), *_flowed(legend, columns)]

    def _play_lines(
        self, play: Playthrough, footer: list[Line], columns: int, rows: int
    ) -> list[Line]:
        stats = play.status()
        if columns < _ROOMY_COLUMNS:
            stats = [stat._replace(bar=None) for stat in stats]
        figures = [[(_MUTED, f"{stat.label} ".lstrip()), *stat_line(stat)] for stat in stats]
        footer = [*_flowed(figures, columns), *footer]
        board = self._board(play, columns, max(1, rows - len(footer) - 1))
        spare = rows - len(board) - len(footer) - 1
        gap: list[Line] = [[]] if spare >= 2 else []
        if self._placement:
            left = (columns - _length(board[0])) // 2
            self._placement = self._placement._replace(left=left, top=1 + len(gap))
        return [[(_ACCENT, self._controller.title[:columns])], *gap, *board, *gap, *footer]

    def _board(self, play: Playthrough, columns: int, rows: int) -> list[Line]:
        if play.first_person:
            return self._picture(play, columns, rows)
        engine, level = play.engine, play.state.level
        width = engine.cell_columns
        if has_tall_glyphs(level):
            height, rows, columns = engine.cell_lines, rows - 1, columns - 1  # for the closing edge
        else:
            height = engine.cell_lines if engine.cell_lines * level.grid.height <= rows else 1
        focus = engine.focus(play.state)
        before = self._placement.window if self._placement else None
        room = max(1, rows // height), columns // width
        window = follow(before, level.grid, focus, *room, evenly=play.side_view is not None)
        self._placement = Placement(level.grid, window, 0, 0, width, height)
        return board_lines(engine.view(play.state, window), level, width, height)

    def _picture(self, play: Playthrough, columns: int, rows: int) -> list[Line]:
        assert play.first_person
        columns = min(columns, _WIDEST_PICTURE)
        size = columns, 2 * min(rows, columns * 3 // 8)
        if self._frame[0] != (shown := (play, play.state, size)):
            self._frame = shown, picture_lines(play.first_person.picture(play.state, size))
        return self._frame[1]


def too_small(columns: int, rows: int) -> bool:
    return columns < MIN_COLUMNS or rows < MIN_ROWS


def _menu_lines(menu: Menu, selected: int, columns: int, rows: int) -> list[Line]:
    items = menu_items(menu)
    width = min(columns - 4, 48 if menu.entries else 38 if menu.fields else 24)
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
    if first + room < len(items):
        foot[0] = [(_MUTED, f"{len(items) - first - room} more")]
    return [*head, [], *body[first : first + room], *foot]


def menu_items(menu: Menu) -> list[Field | Choice]:
    return [*menu.fields, *menu.entries, *menu.choices]


def _item(item: Field | Choice, selected: bool, width: int) -> Line:
    text, style = item.label, "bold reverse" if selected else ""
    if isinstance(item, Field):
        cursor = "_" if selected else ""
        value = f"< {item.text} >" if item.choices else f"[{item.text}{cursor}]"
        text += value.rjust(width - len(text))
    elif item.action is None:
        text, style = f"({text})", _MUTED
    else:
        room = width - len(item.note) - 1 if item.note else width
        text = text if len(text) <= room else f"...{text[3 - room :]}"
        text += item.note.rjust(width - len(text))
    return [(style, f"{'>' if selected else ' '} {text.ljust(width)} ")]


def _length(line: Line) -> int:
    return sum(len(text) for _, text in line)


def _centred(line: Line, columns: int) -> Line:
    return [("", " " * ((columns - _length(line)) // 2)), *line]


def _flowed(groups: list[Line], columns: int) -> list[Line]:
    """Lay the groups side by side, and wrap them to the width."""
    lines: list[Line] = []
    for group in groups:
        if lines and _length(lines[-1]) + 2 + _length(group) <= columns:
            lines[-1] += [("", "  "), *group]
        else:
            lines.append(list(group))
    return lines
