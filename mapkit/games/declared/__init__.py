"""Games declared in TOML: a user's own, and the presets, which are read by the same code."""

from mapkit.games.declared.game import game_of
from mapkit.games.declared.table import presets

GAMES = tuple(map(game_of, presets().values()))
