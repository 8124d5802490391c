"""The games that a job knows. A project's `mapkit.toml` can add to the built-in ones."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from mapkit.core.errors import MapkitError
from mapkit.core.game import Game
from mapkit.core.parts import all_rules, format_of
from mapkit.core.words import unknown_name

FATAL_RULES = {
    "unreadable": "The file is missing, may not be read, or holds NUL bytes.",
    "unknown-game": "Neither the extension nor the content shows the game. Name it with --game.",
    "too-large": "The file is over 64 MiB, or has over 16,777,216 cells once its rows are even. "
    "Text around the map has a limit in lines too, which the message gives.",
}
"""The errors that mean a file could not be checked at all."""


class Registry:
    """An ordered list of games, each loaded when a lookup reaches it. The first is the default."""

    def __init__(
        self,
        loaders: Sequence[Callable[[], Iterable[Game]]],
        claims: Mapping[str, Game] | None = None,
    ) -> None:
        self._loaders = loaders
        self._claims = sorted((claims or {}).items(), key=lambda claim: -len(claim[0]))

    def __iter__(self) -> Iterator[Game]:
        return (game for load in self._loaders for game in load())

    def plus(self, games: Sequence[Game], claims: Mapping[str, Game] | None = None) -> "Registry":
        """A registry with more games. `claims` maps extensions to them, over earlier games."""
        if not games:
            return self
        return Registry([*self._loaders, lambda: games], {**dict(self._claims), **(claims or {})})

    @property
    def default(self) -> Game:
        return next(iter(self))

    def find(self, name: str) -> Game | None:
        return next((game for game in self if game.name.lower() == name.lower()), None)

    def named(self, name: str) -> Game:
        if game := self.find(name):
            return game
        raise unknown_name("game", name, (game.name for game in self))

    def for_filename(self, path: str) -> Game | None:
        name = os.path.basename(path).lower()
        claimed = next((game for ending, game in self._claims if name.endswith(ending)), None)
        return claimed or next((game for game in self if name.endswith(game.extensions)), None)

    def likeliest(self, string: str) -> tuple[Game, float]:
        """The game whose files look most like the text, and its score from `sniff`.

        A game with no extension is never guessed: the user names its files.
        """
        scores = ((game, format_of(game).sniff(string, game)) for game in self if game.extensions)
        return max(scores, key=lambda scored: scored[1])

    def rule_names(self) -> Iterator[str]:
        """The names of every game's rules. A rule that games share appears once for each."""
        return (rule.name for game in self for rule in all_rules(game))

    def rules_to_ignore(self, names: Iterable[str]) -> frozenset[str]:
        """Check rule names given by a user; one item may list several, with commas."""
        given = frozenset(name.strip() for item in names for name in item.split(","))
        for name in sorted(given):
            if name in FATAL_RULES:
                cause = "means that a file cannot be checked; it cannot be ignored"
                raise MapkitError(f"'{name}' {cause}")
            if name not in self.rule_names():
                raise unknown_name("rule", name, self.rule_names())
        return given
