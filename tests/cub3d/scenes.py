"""Scenes for the tests. In a map, `/` ends a row."""

import mapkit
from mapkit.formats.level_io import read_level
from mapkit.games import BUILT_IN

GAME = BUILT_IN.named("cub3d")
HEADER = "NO n.xpm\nSO s.xpm\nWE w.xpm\nEA e.xpm\nF 1,2,3\nC 4,5,6\n\n"
ROOM = "11111/10N01/11111"


def text(rows=ROOM, header=HEADER):
    return header + rows.replace("/", "\n") + "\n"


def changed(old, new):
    assert old in text()
    return text().replace(old, new, 1)


def level(string, filename=None, **options):
    given = {name.replace("_", "-"): value for name, value in options.items()}
    return read_level(string.encode(), GAME, GAME.configure(given), filename)


def findings(string, **options):
    return mapkit.validate(mapkit.loads(string, game="cub3d", options=options)).findings
