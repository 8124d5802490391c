"""Put together the `mapkit.toml` for a repository."""

import os
import posixpath
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import tomlkit

from mapkit.config.own_games import OwnGames
from mapkit.config.project import Project
from mapkit.core.errors import MapkitError
from mapkit.core.game import Game
from mapkit.core.parts import art_of
from mapkit.core.words import counted, listed, visible
from mapkit.games import BUILT_IN
from mapkit.init.allowances import Allowance, Allowances
from mapkit.init.draft import (
    Table,
    as_toml,
    file_pattern,
    files_block,
    folder_pattern,
    key_of,
    patterns_for,
    top_table,
)
from mapkit.init.earlier import project_around, project_replaced
from mapkit.init.expectations import expectation_blocks
from mapkit.init.intent import is_bonus, sounds_broken
from mapkit.init.maps import Map, maps_by_content, maps_in, new_map
from mapkit.init.program import Program
from mapkit.init.sprites import Choice, SpriteFinder
from mapkit.init.starter import starter_for
from mapkit.init.tree import Tree


class Survey(NamedTuple):
    tables: list[Table]
    maps: list[Map]
    unread: set[str]


def survey() -> Survey:
    """Of the working folder."""
    around = project_around()
    earlier, own_games = project_replaced(around)
    tree = Tree(os.curdir, tuple(ending for game in earlier.games for ending in game.extensions))
    maps = maps_in(tree, around, earlier) or maps_by_content(tree, around)
    if not maps:
        own_games, maps = _own_game(tree, around, earlier, own_games)
    program = Program.read(tree)
    finder = SpriteFinder(tree, program)
    tables, blocks = [_top(tree, around), *own_games], list[Table]()
    for game in dict.fromkeys(found.game for found in maps):
        own = [found for found in maps if found.game is game]
        table = Table(f"[{key_of(game.name)}]", f"{game.title}: {counted(len(own), 'map')}.")
        allowances = list(Allowances(game, own, program))
        own_blocks = [_allowing(allowance) for allowance in allowances]
        if art_of(game).file_words:
            _add_sprites(finder, game, table, list(zip(allowances, own_blocks, strict=True)))
        if around.games.find(game.name) is None and not earlier.games.find(game.name):
            _excuse_guesses(own, table)
        tables.append(table)
        blocks += [*_naming(tree, game, own), *own_blocks, *_further_checks(game, own, table)]
    return Survey([*tables, *blocks, *expectation_blocks(maps)], maps, tree.unread)


def _own_game(
    tree: Tree, around: Project, earlier: Project, tables: list[Table]
) -> tuple[list[Table], list[Map]]:
    paths = [path for path in tree.files if not around.excludes(tree.path(path))]
    starter = starter_for(tree, paths, [game.name for game in earlier.games])
    if starter is None:
        raise MapkitError(f"there are no maps in {visible(os.getcwd())}")
    declared = tomlkit.parse(as_toml(starter.tables)).unwrap()["games"]
    game = OwnGames(BUILT_IN).plus(declared, os.getcwd()).registry().named(starter.name)
    maps = [
        new_map(tree, around, path, game, tree.read(path), misnamed=not game.extensions)
        for path in starter.paths
    ]
    return [*tables, *starter.tables], maps


def _excuse_guesses(maps: Sequence[Map], table: Table) -> None:
    """Under guessed roles, a way may seem blocked that is not."""
    good = [found for found in maps if not sounds_broken(found.path)]
    rules = sorted({f.rule.name for found in good for f in found.faults() if f.is_error})
    if rules:
        table.add("ignore", rules, "raised under the guessed roles; delete it once they are right")


def _naming(tree: Tree, game: Game, maps: Sequence[Map]) -> Iterator[Table]:
    """Blocks for the maps that a folder search would not find."""
    misnamed = [found for found in maps if found.misnamed]
    by_purpose = [found for found in misnamed if game.extensions and sounds_broken(found.path)]
    for own in (by_purpose, [found for found in misnamed if found not in by_purpose]):
        if own:
            paths = [found.path for found in own]
            patterns = patterns_for(paths, tree.files)
            why = f"Under a name that a folder search would miss: {counted(len(own), 'map')}."
            block = files_block(patterns, why)
            block.add("game", game.name)
            if game.extensions and own is not by_purpose:
                block.add("ignore", ["extension"])
            yield block


def _top(tree: Tree, around: Project) -> Table:
    top = top_table()
    if around.path:
        base = os.path.relpath(around.path, tree.root).replace(os.sep, "/")
        top.add("extends", base, "this file would hide that one")
    if tree.excluded:
        kinds = listed(sorted(set(tree.excluded.values())), "or")
        patterns = [folder_pattern(folder) for folder in sorted(tree.excluded)]
        top.add("exclude", patterns, f"each is {kinds}" if len(patterns) > 1 else kinds)
    return top


def _allowing(allowance: Allowance) -> Table:
    block = files_block(allowance.patterns, allowance.why)
    block.add("set", {allowance.option: allowance.value})
    return block


def _further_checks(game: Game, maps: Sequence[Map], table: Table) -> Iterator[Table]:
    """Turns each on in the game's table, and gives blocks for the good maps that it would fail."""
    for option in (option for option in game.options if option.on_where_met):
        on = {option.name: True}
        good = [found for found in maps if not (sounds_broken(found.path) or found.fails())]
        unmet = [found for found in good if found.fails(on)]
        if len(unmet) == len(good):
            continue
        table.add(
            option.name, True, f"{len(good) - len(unmet):,} of {len(good):,} good maps pass it"
        )
        for found in set(maps).difference(unmet):
            found.given |= on
        if unmet:
            why = f"Valid, but for {option.name}: mend them, then delete this block."
            block = files_block([file_pattern(found.path) for found in unmet], why)
            block.add("set", {option.name: False})
            yield block


def _add_sprites(
    finder: SpriteFinder, game: Game, table: Table, blocks: Sequence[tuple[Allowance, Table]]
) -> None:
    """A block that adds tiles names their images, and those that the bonus draws otherwise."""
    usual = finder.choose(game, game.configure(), bonus=False)
    if not usual:
        return
    plain = {tile.slug for tile in game.tiles(game.configure())}
    extras: list[tuple[Table, dict[str, Choice]]] = []
    for allowance, block in blocks:
        options = game.configure({allowance.option: allowance.value})
        if {tile.slug for tile in game.tiles(options)} != plain:
            chosen = finder.choose(game, options, bonus=True)
            apart = all(is_bonus(found.path) for found in allowance.maps)
            own = {
                slug: choice
                for slug, choice in chosen.items()
                if slug not in plain or (apart and choice.path != usual.get(slug, choice).path)
            }
            extras.append((block, own))
    every = [
        choice for chosen in (usual, *(own for _, own in extras)) for choice in chosen.values()
    ]
    folder = posixpath.commonpath([posixpath.dirname(choice.path) for choice in every])
    table.add("sprites", folder or ".", "the folder that holds these images")
    for target, chosen in [(table, usual), *extras]:
        _name_files(target, folder, chosen)


def _name_files(table: Table, folder: str, chosen: Mapping[str, Choice]) -> None:
    for slug, (path, why) in chosen.items():
        table.add(key_of("sprite-files", slug), path.removeprefix(f"{folder}/"), why)
