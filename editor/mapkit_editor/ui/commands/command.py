"""What a command is, and how one is found and run."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from mapkit_editor.model import edits
from mapkit_editor.model.session import Session
from mapkit_editor.model.tools import own_tool_name
from mapkit_editor.model.workspace import Workspace
from mapkit_editor.ui.compat import SIGNS
from mapkit_editor.ui.widgets.controls import Dispatch

_KEY_NAMES = SIGNS | {"Next": "PageDown", "Prior": "PageUp"}


class MapCommand(NamedTuple):
    """A command that acts on the current tab's workspace."""

    name: str
    label: str
    keys: str
    """The shortcuts, separated by spaces. The menu shows the first."""
    action: Callable[[Workspace], object]
    checked: Callable[[Workspace], bool] | None = None
    possible: Callable[[Workspace], object] = lambda space: True
    uses_files: bool = False
    """Whether it works on files or programs, so that a failure deserves a dialog."""


class WindowCommand(NamedTuple):
    """A command that also works when no map is open."""

    name: str
    label: str
    keys: str
    action: Callable[[], object]
    checked: Callable[[], bool] | None = None
    possible: Callable[[], object] = lambda: True


Command = MapCommand | WindowCommand
Menus = Mapping[str, Sequence[Sequence[Command]]]
"""The groups of commands in each menu, by the menu's title."""


class Commands:
    """The table's commands, and those that the current map's game adds."""

    def __init__(
        self, menus: Menus, session: Session, dispatch: Dispatch, is_playing: Callable[[], bool]
    ) -> None:
        self._menus, self._session = menus, session
        self.dispatch, self._is_playing = dispatch, is_playing
        self._by_name = {command.name: command for command in _all_in(menus)}

    def __getitem__(self, name: str) -> Command:
        return self._by_name.get(name) or {c.name: c for c in _all_in(self.menus)}[name]

    @property
    def menus(self) -> Menus:
        tools, actions = self._of_game()
        menus = {title: list(groups) for title, groups in self._menus.items()}
        for title, group in (("Tools", tools), ("Level", actions)):
            if group:
                menus[title].insert(0, group)
        return menus

    def for_key(self, key: str) -> Command | None:
        """Find the command for a shortcut. A game's own shortcuts come before the editor's."""
        tools, actions = self._of_game()
        everything = (*tools, *actions, *self._by_name.values())
        return next((command for command in everything if key in command.keys.split()), None)

    def search(self, query: str) -> list[tuple[str, Command]]:
        """Find the commands whose menu and label hold all the words, each with its menu's title.

        Those that can run come first, and among them those whose label starts with the query.
        """
        words = query.casefold().split()
        found = [
            (title, command)
            for title, groups in self.menus.items()
            for command in chain.from_iterable(groups)
            if all(word in f"{title}: {command.label}".casefold() for word in words)
        ]

        def rank(entry: tuple[str, Command]) -> tuple[bool, ...]:
            label, typed = entry[1].label.casefold().rstrip("."), " ".join(words)
            is_in_label = all(word in label for word in words)
            return self.can_run(entry[1]), label == typed, label.startswith(typed), is_in_label

        return sorted(found, key=rank, reverse=True)

    def can_run(self, command: Command) -> bool:
        if self._is_playing() and command.name not in ("play", "quit", "keys"):
            return False
        if isinstance(command, WindowCommand):
            return bool(command.possible())
        return bool(self._session.current and command.possible(self._session.current))

    def is_checked(self, command: Command) -> bool:
        if isinstance(command, WindowCommand):
            return bool(command.checked and command.checked())
        space = self._session.current
        return bool(space and command.checked and command.checked(space))

    def run(self, name: str) -> None:
        self.dispatch(partial(self._run, self[name]))

    def _run(self, command: Command) -> None:
        space = self._session.current
        if not self.can_run(command):
            if space and not self._is_playing():
                space.message = f"{command.label.rstrip('.')} is not possible here."
        elif isinstance(command, WindowCommand):
            command.action()
        elif space and command.uses_files:
            command.action(space)
        elif space:
            space.try_to(partial(command.action, space))

    def _of_game(self) -> tuple[list[Command], list[Command]]:
        if self._session.current is None:
            return [], []
        editing = self._session.current.document.editing
        return (
            [tool(own_tool_name(own), own.label, own.key) for own in editing.tools],
            [
                MapCommand(
                    f"action: {own.label}", own.label, own.key, partial(edits.act, action=own)
                )
                for own in editing.actions
            ],
        )


def tool(name: str, label: str, keys: str) -> MapCommand:
    return MapCommand(
        name,
        label,
        keys,
        lambda space: space.gesture.use(name),
        lambda space: space.gesture.tool_name == name,
        lambda space: name in space.gesture.tools,
    )


def key_label(command: Command, mac: bool) -> str:
    *modifiers, key = (command.keys.split() or [""])[0].split("+")
    shown = "+".join([*modifiers, _KEY_NAMES.get(key, key[:1].upper() + key[1:])])
    # macOS reserves Command+Tab.
    return shown.replace("Ctrl", "Command") if mac and key != "Tab" else shown


def _all_in(menus: Menus) -> list[Command]:
    return [command for groups in menus.values() for group in groups for command in group]
