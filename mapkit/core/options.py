"""A game's options: how each is declared, parsed and read."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from mapkit.core.errors import MapkitError
from mapkit.core.words import unknown_name, visible

Value = bool | int | float | str
Scope = Literal["all", "validate", "play", "solve", "generate"]
"""The job that an option affects. A form shows only the options for its own job."""

AUTO = "Auto"

_BOOLEANS = {"true": True, "on": True, "yes": True, "1": True}
_BOOLEANS |= {"false": False, "off": False, "no": False, "0": False}


@dataclass(frozen=True, slots=True)
class Option:
    """An option takes values of its default's type."""

    name: str
    default: Value
    help: str
    scope: Scope = "all"
    limits: tuple[float, float] = (0, 1_000_000_000)
    choices: tuple[str, ...] = ()
    tidy: Callable[[str], str] = str
    """Normalises a text value, or raises ValueError saying what is expected."""
    on_where_met: bool = False
    """Whether this option is an extra check, which `init` turns on if the maps pass it."""
    trial: Value | None = None
    """A common stricter value, which `init` tries on maps that pass but are named as broken."""
    auto: bool = False
    """Whether this is a count whose 0 lets the generator choose. Forms show that 0 as `Auto`."""
    counts: str = ""
    """For such a count, the option that names the counted pieces, if a level can do without."""

    def parse(self, given: object) -> Value:
        """Accept text from a command line or form, or a typed value from TOML or Python."""
        if isinstance(self.default, str) and isinstance(given, list | tuple):
            given = ",".join(map(str, given))
        text = str(given).strip()
        if given is True and not isinstance(self.default, bool):
            raise MapkitError(f"option '{self.name}' needs a value: {self.help}")
        if self.auto and text.lower() in ("", AUTO.lower()):
            return 0
        if self.choices and text not in self.choices:
            raise unknown_name(self.name, text, self.choices)
        try:
            return self._convert(text)
        except ValueError as expected:
            problem = f"option '{self.name}' takes {expected}, not '{visible(text)}'"
            raise MapkitError(problem) from None

    def _convert(self, text: str) -> Value:
        if isinstance(self.default, bool):
            if text.lower() not in _BOOLEANS:
                raise ValueError("true or false")
            return _BOOLEANS[text.lower()]
        if isinstance(self.default, str):
            return self.tidy(text)
        whole = isinstance(self.default, int)
        low, high = self.limits
        expected = ValueError(f"a {'whole ' if whole else ''}number from {low:,} to {high:,}")
        try:
            number = int(text) if whole else float(text)
        except ValueError:
            raise expected from None
        if not low <= number <= high:
            raise expected
        return number


class Options(Mapping[str, Value]):
    """A checked value for each of a game's options."""

    def __init__(self, declared: Sequence[Option], given: Mapping[str, object]) -> None:
        self.declared = {option.name: option for option in declared}
        self._values = {option.name: option.default for option in declared}
        for name, value in given.items():
            if name not in self.declared:
                raise unknown_name("option", name, self.declared)
            self._values[name] = self.declared[name].parse(value)

    def __getitem__(self, name: str) -> Value:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def flag(self, name: str) -> bool:
        return bool(self._values[name])

    def whole(self, name: str) -> int:
        return int(self._values[name])

    def number(self, name: str) -> float:
        return float(self._values[name])

    def text(self, name: str) -> str:
        return str(self._values[name])

    def changed(self) -> dict[str, Value]:
        """The values that differ from their defaults."""
        return {name: value for name, value in self.items() if value != self.declared[name].default}

    def updated(self, given: Mapping[str, object]) -> "Options":
        return Options(list(self.declared.values()), {**self.changed(), **given})


def parse_size(text: str) -> tuple[int, int]:
    """Parse a size such as `30x15` into a width and a height."""
    width, _, height = text.lower().replace("×", "x").partition("x")
    try:
        size = int(width), int(height)
    except ValueError:
        size = 0, 0
    if min(size) < 1:
        raise ValueError("a size such as 30x15")
    return size
