"""`mapkit init` on repositories with 5 MB of source, against release 0.2.0."""

import random
import sysconfig
from pathlib import Path

from benchmarks.measure import MAPKIT, RELEASE, Row, at_most, cost_of, release_command

SOURCE_BYTES = 5_000_000
SO_LONG = "1111111\n1P0C0E1\n1111111\n"
ROWS = ["#" * 20, "#@" + "." * 17 + "#", *["#" + "." * 18 + "#"] * 9, "#" * 20]
C_FUNCTION = """
/* ************************************************************************** */
int	step_{n}(t_game *game, int x, int y)
{{
	if (game->map[y][x] == '1' || game->moves > {limit})
		return (report("The way is blocked", x, y, 0));
	return (draw(game, x * {limit}, y, 0, 0, 0));
}}
"""


def run(scratch):
    release = release_command(scratch / "release")
    repositories = {
        "C and a so_long map": {**_c_files(), "maps/a.ber": SO_LONG},
        "C and no level": _c_files(),
        "Python and a level file": {**_python_files(), "levels/1.txt": "\n".join(ROWS)},
        "Python and a level in it": {**_python_files(), "world.py": f"LEVEL = {ROWS}\n"},
    }
    for number, (name, files) in enumerate(repositories.items()):
        what = f"`mapkit init` on 5 MB of {name}, against release {RELEASE}"
        if not release:
            yield Row(what, "not measured: this checkout lacks that release")
            continue
        folder = scratch / str(number)
        for path, text in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, "utf-8")
        turns = [
            [
                _seconds(MAPKIT, folder, 2 if "no level" in name else 0),
                _seconds(release, folder, 0, 2),
            ]
            for _ in range(3)
        ]
        yield at_most(what, *map(min, zip(*turns, strict=True)), 2)


def _seconds(command, folder, *statuses):
    (folder / "mapkit.toml").unlink(missing_ok=True)
    return cost_of(*command, "init", folder, statuses=statuses).cpu


def _c_files():
    dice = random.Random(1)

    def text():
        return "".join(C_FUNCTION.format(n=n, limit=dice.randrange(999)) for n in range(40))

    return {f"src/part_{n}.c": text() for n in range(SOURCE_BYTES // len(text()))}


def _python_files():
    """Real code, with its tables of constants: modules of the standard library."""
    library, files, size = Path(sysconfig.get_path("stdlib")), {}, 0
    for path in [*sorted(library.glob("*.py")), *sorted(library.glob("asyncio/*.py"))]:
        if size < SOURCE_BYTES:
            files[f"src/{path.relative_to(library)}"] = path.read_text("utf-8")
            size += path.stat().st_size
    return files
