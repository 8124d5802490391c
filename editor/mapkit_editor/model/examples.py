"""The example levels that come with mapkit."""

from pathlib import Path

import mapkit
from mapkit.games import all_games


def example_paths() -> list[Path]:
    """The good ones, game by game, smallest first."""
    package = Path(mapkit.__file__).parent
    # A wheel has them inside the package, a checkout beside it.
    folder = (
        package / "examples" if (package / "examples").is_dir() else package.parent / "examples"
    )
    return [
        path
        for game in all_games()
        for path in sorted(
            folder.glob(f"*/*{game.notation.extension}"), key=lambda p: (p.stat().st_size, p)
        )
        if path.parent.name != "broken"
    ]
