"""Menus as plain data, which the window and the terminal each draw in their own way."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mapkit.core.options import AUTO, Option, Value


class Choice(NamedTuple):
    label: str
    action: Callable[[], None] | None
    """The callback, or None if the choice is disabled."""
    help: str = ""
    note: str = ""
    """Text to show at the right of a list entry."""


@dataclass
class Field:
    """An option in a form, with what has been typed or chosen for it."""

    option: Option
    text: str

    @classmethod
    def of(cls, option: Option, value: Value | None = None) -> "Field":
        value = option.default if value is None else value
        if isinstance(value, bool):
            return cls(option, "on" if value else "off")
        if option.auto and not value:
            return cls(option, AUTO)
        return cls(option, str(value).removesuffix(".0"))

    @property
    def label(self) -> str:
        return self.option.name.replace("-", " ").capitalize()

    @property
    def help(self) -> str:
        text = self.option.help.replace("`", "")
        return text.replace("; 0 ", f"; {AUTO} ") if self.option.auto else text

    @property
    def choices(self) -> Sequence[str]:
        """The values to choose from. Empty if the value is typed freely."""
        option = self.option
        if isinstance(option.default, bool):
            return ("off", "on")
        low, high = map(int, option.limits)
        if isinstance(option.default, int) and high - low < 5:
            return [str(number) for number in range(low, high + 1)]
        return option.choices


def answers(fields: Sequence[Field]) -> dict[str, object]:
    return {field.option.name: field.text for field in fields}


@dataclass(eq=False)
class Menu:
    title: str
    choices: Sequence[Choice]
    escape: Callable[[], None]
    fields: Sequence[Field] = ()
    lines: list[str] = field(default_factory=list)
    """Text under the title: a result, or why the last choice failed."""
    entries: Sequence[Choice] = ()
    """A list above the choices, which may be long."""
    first: int = 0
    """The entry that is selected at first."""
