"""Tables with `wrap`, `slide`, `jump` and their roles: what is refused, stored and converted."""

from pathlib import Path

import pytest

import mapkit
from mapkit.core.errors import MapkitError
from tests.declared.tables import game_from, stored, toml
from tests.pictures.tiled_programs import run_tiled

JUMP = "jump = { up = 3, across = 4 }"
ARROW = 'x = { is = "one-way", heading = "left" }'
NO_MEANING = "has no meaning in a game with 'jump'"
NEEDS_JUMP = "needs a game that is seen from the side"


def child(parent, keys):
    return f'{parent.replace("games.own", "games.base")}[games.own]\nlike = "base"\n{keys}'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (toml(keys=f"{JUMP}\nwrap = true"), f"'wrap': it {NO_MEANING}"),
        (toml(keys=f"{JUMP}\nslide = true"), f"'slide': it {NO_MEANING}"),
        (toml(keys="jump = { up = 0, across = 0 }\nslide = true"), f"'slide': it {NO_MEANING}"),
        *(
            (toml(keys=JUMP, tiles=f'x.is = "{role}"'), f"'x': 'is': '{role}' {NO_MEANING}")
            for role in ("push", "goal", "ice", "teleport", "breakable")
        ),
        (toml("b", keys=JUMP), f"'b': 'is': 'patrol' {NO_MEANING}"),
        (toml(keys=JUMP, tiles=ARROW), f"'x': 'is': 'one-way' {NO_MEANING}"),
        (toml(keys=JUMP, tiles='x.is = ["exit", "ice"]'), f"'x': 'is': 'ice' {NO_MEANING}"),
        (toml(tiles='x.is = "ladder"'), f"'x': 'is': 'ladder' {NEEDS_JUMP}"),
        (toml(tiles='x.is = "platform"'), f"'x': 'is': 'platform' {NEEDS_JUMP}"),
        (toml(keys='wrap = true\nenclosed = "border"'), "'wrap': enclosed = \"border\" keeps"),
        (toml(keys='wrap = true\nenclosed = "reach"'), "'wrap': enclosed = \"reach\" keeps"),
        (toml(keys="jump = true"), "'jump': it must be a table, such as { up = 3"),
        (toml(keys="jump = { up = 3 }"), "'jump': 'across' must be given"),
        (toml(keys="jump = { up = 1.5, across = 2 }"), "'jump': 'up': it must be a whole number"),
        (toml(keys="jump = { up = 1, across = 31 }"), "'jump': 'across': it must be a whole"),
        (toml(keys='wrap = "yes"'), "'wrap': it must be true or false"),
        (toml(tiles='x.is = "one-way"'), "'x': 'heading' must be given"),
        (toml(tiles='x = { is = "ice", heading = "up" }'), "a tile that is a patrol or one-way"),
        (toml(tiles='x.is = ["solid", "ice"]'), "'is': 'solid' and 'ice' cannot share"),
        (toml(tiles='x.is = ["teleport", "player"]'), "'player' and 'teleport' cannot share"),
        (toml(tiles='x.is = ["push", "breakable"]'), "'breakable' and 'push' cannot share"),
        (toml(tiles='x.is = ["patrol", "one-way"]'), "'one-way' and 'patrol' cannot share"),
        (child(toml(keys="wrap = true"), JUMP), f"[games.own]: 'wrap': it {NO_MEANING}"),
        (child(toml(keys=JUMP), 'tiles.x.is = "ice"'), f"'ice' {NO_MEANING}"),
        (child(toml(keys=JUMP, tiles='x.is = "ladder"'), "jump = false"), NEEDS_JUMP),
        (f'[games.own]\nlike = "sokoban"\n{JUMP}', NO_MEANING),
        ('[games.own]\nlike = "so_long"\nwrap = true', "set enclosed = false"),
    ],
    ids=lambda value: value[-30:],
)
def test_what_cannot_be_mixed_is_refused_with_its_key_and_reason(text, words):
    with pytest.raises(MapkitError) as refusal:
        game_from(text)
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "movement"),
    [
        *(
            (toml(tiles=f'x.is = ["{role}", "ice"]'), (False, False, None))
            for role in ("exit", "collect", "key", "player", "push", "goal", "deadly", "breakable")
        ),
        (toml("Bob", keys="wrap = true\nslide = true", tiles=ARROW), (True, True, None)),
        (toml(keys='wrap = true\nenclosed = "border"\nin-border = "gold"'), (True, False, None)),
        (toml("$>kD^", keys=f"{JUMP}\nwrap = false"), (False, False, (3, 4))),
        (toml(keys=JUMP, tiles='x.is = ["ladder", "platform", "collect"]'), (False, False, (3, 4))),
        (child(toml(keys=JUMP), 'tiles.x.is = "ladder"'), (False, False, (3, 4))),
        (child(toml(keys=JUMP), "jump = false\nslide = true"), (False, True, None)),
        (child(toml("B"), f'{JUMP}\ntiles.B.is = "solid"'), (False, False, (3, 4))),
        ('[games.own]\nlike = "so_long"\nwrap = true\nenclosed = false', (True, False, None)),
    ],
)
def test_what_can_be_mixed_is_accepted(text, movement):
    game = game_from(text)
    assert game.tiles(game.configure()).movement == movement


@pytest.mark.parametrize("keys", ["", "wrap = false\nslide = false\njump = false"])
def test_a_table_that_uses_none_of_it_has_the_fingerprint_of_earlier_releases(keys):
    assert game_from(toml("$>kD^bBo*", keys)).fingerprint == "6a03a98d"


def test_each_way_of_moving_has_a_fingerprint_of_its_own():
    jumps = [f"jump = {{ up = {up}, across = {across} }}" for up in (0, 1) for across in (0, 1)]
    keys = ["", "wrap = true", "slide = true", "wrap = true\nslide = true", *jumps]
    arrows = [toml(tiles=ARROW.replace("left", way)) for way in ("left", "right", "up", "down")]
    texts = [*(toml(keys=each) for each in keys), *arrows]
    assert len({game_from(text).fingerprint for text in texts}) == len(texts)


FROM_ABOVE = f"""{ARROW}
X = {{ is = "one-way", heading = "right" }}
a.is = "teleport"
A.is = "teleport"
"~".is = "ice"
"*".is = ["collect", "ice"]
d.is = "breakable"
"""
FROM_THE_SIDE = '"=".is = "platform"\nH.is = "ladder"\nh.is = ["ladder", "collect"]'


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (toml(keys="wrap = true\nslide = true", tiles=FROM_ABOVE), "@aAxX~/*Aad#>/"),
        (toml(keys=JUMP, tiles=FROM_THE_SIDE), ".h==>/@H.../#####/"),
    ],
)
@pytest.mark.parametrize(("ours", "theirs"), [("a.tmx", "b.tmj"), ("a.tmj", "b.tmx")])
def test_a_level_comes_back_from_tiled_as_it_was(cli, text, rows, ours, theirs):
    original = stored(text, rows)
    assert cli("export", original, "-o", ours).status == 0
    run_tiled("tiled", "--export-map", "json" if theirs.endswith("j") else "tmx", ours, theirs)
    assert cli("export", theirs, "-o", "back.own").status == 0
    assert Path("back.own").read_bytes() == Path(original).read_bytes()


def test_a_player_too_many_leaves_the_ice_that_it_stood_on(cli):
    path = stored(toml(">", tiles='"~".is = "ice"\nP.is = ["player", "ice"]'), "P.P>/")
    cli("fix", "--repair", path)
    assert mapkit.load(path).rows[0] in ("P.~>", "~.P>")


@pytest.mark.parametrize(("keys", "dead_ends"), [("", 2), ("wrap = true", 0)])
def test_a_tunnel_is_no_dead_end(cli, keys, dead_ends):
    path = stored(toml(">", keys), "####/.@>./####/")
    assert f'"dead_ends": {dead_ends}' in cli("stats", path, "--format", "json").out
