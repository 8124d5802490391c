"""What `mapkit.toml` and the flags say about one map."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from mapkit.core.options import Options


@dataclass(frozen=True)
class Settings:
    options: Options
    strict: bool = False
    ignore: frozenset[str] = frozenset()
    sprites: str | None = None
    sprite_files: Mapping[str, str] = field(default_factory=dict)
    black_is_transparent: bool = False
    expect: str = "valid"
    """Or `invalid`, or the name of a rule that must be raised."""
