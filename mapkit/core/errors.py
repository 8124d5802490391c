"""Errors whose message is fit to show to a user."""


class MapkitError(Exception):
    """mapkit could not do what was asked; the message names the cause."""

    flag_hint = ""
    """Advice that only the command line shows, such as `use --force to replace it`."""

    def hinting(self, flag_hint: str) -> "MapkitError":
        self.flag_hint = flag_hint
        return self


class LoadError(MapkitError):
    """A file could not be checked: `rule` is `unreadable`, `unknown-game` or `too-large`."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(rule, message)
        self.rule = rule
        self.message = message

    def __str__(self) -> str:
        return self.message


def with_flag_hint(error: MapkitError) -> str:
    return f"{error}; {error.flag_hint}" if error.flag_hint else str(error)


def reason(error: OSError) -> str:
    """The system's message for an error, without its number and path."""
    text = error.strerror or str(error)
    return text[:1].lower() + text[1:]
