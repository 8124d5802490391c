"""The example levels that come with mapkit."""

from pathlib import Path

import mapkit
from mapkit.games import BUILT_IN


def example_paths() -> list[Path]:
    """The good ones, game by game, smallest first."""
    package = Path(mapkit.__file__).parent
    # A wheel has them inside the package, a checkout beside it.
    folder = (
        package / "examples" if (package / "examples").is_dir() else package.parent / "examples"
    )
    return [
        path
        for game in BUILT_IN
        for path in sorted(folder.glob(f"*/*{game.extension}"), key=lambda p: (p.stat().st_size, p))
        if path.parent.name != "broken"
    ]
