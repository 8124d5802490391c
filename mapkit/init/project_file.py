"""Put together the `mapkit.toml` for a repository."""

import os
import posixpath
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from mapkit.config.document import read_documents
from mapkit.config.project import Project
from mapkit.core.errors import MapkitError
from mapkit.core.game import Game
from mapkit.core.parts import art_of
from mapkit.core.words import counted, listed, visible
from mapkit.formats.locations import (
    CONFIG_NAME,
    find_config,
    relative_path,
    repository_root,
    stays_within,
)
from mapkit.formats.toml import parse_toml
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
from mapkit.init.expectations import expectation_blocks
from mapkit.init.intent import is_bonus, may_test_files, sounds_broken, sounds_good
from mapkit.init.maps import Map, good_maps, maps_by_content, maps_in, new_map
from mapkit.init.old_config import text_to_keep
from mapkit.init.program import Program
from mapkit.init.sprites import Choice, SpriteFinder
from mapkit.init.starter import Starter, starter_for
from mapkit.init.tree import Tree


class ProjectFile(NamedTuple):
    tables: list[Table]
    """All that was guessed."""
    kept: str
    """The text that is carried over from the old file."""
    maps: list[Map]
    unread: set[str]
    mistake: MapkitError | None
    """What is wrong in the text that is carried over."""
    starter: Starter | None
    """The game that was declared, if the maps are of no known one."""


def guess_project_file() -> ProjectFile:
    """Work out a `mapkit.toml` for the working folder. Nothing is written."""
    top, kept = top_table(), text_to_keep()
    kept_keys = parse_toml(kept)
    if "extends" not in kept_keys and (base := _config_above()):
        top.add("extends", base, "this file would hide that one")
    project, mistake = _project([top]), None
    try:
        project = _project([top], kept)
    except MapkitError as error:
        mistake = error
    tree = Tree(tuple(ending for game in project.games for ending in game.extensions))
    tree.files = [path for path in tree.files if not project.excludes(path)]
    _add_excludes(top, tree)
    tables, maps = [top], maps_in(tree, project) or maps_by_content(tree, project)
    if not maps and mistake:
        raise mistake
    starter = None
    if not maps:
        starter, maps = _new_game(tree, project, top, kept)
        tables += starter.tables
    tables += _game_tables(tree, maps, kept_keys)
    tables += expectation_blocks(maps)
    return ProjectFile(tables, kept, maps, tree.unread, mistake, starter)


def _config_above() -> str | None:
    """The relative path of the nearest `mapkit.toml` above, within the same repository."""
    config, root = find_config(os.pardir), repository_root(os.curdir)
    if config is None or (root and not stays_within(os.path.dirname(config), root)):
        return None
    return relative_path(config).replace(os.sep, "/")


def _project(tables: list[Table], kept: str = "") -> Project:
    """The project that a `mapkit.toml` with this content would make of the working folder."""
    data = as_toml(tables, kept).encode(errors="surrogateescape")
    path = os.path.abspath(CONFIG_NAME)
    return Project(read_documents(path, BUILT_IN, {path: data}), BUILT_IN)


def _new_game(tree: Tree, project: Project, top: Table, kept: str) -> tuple[Starter, list[Map]]:
    starter = starter_for(tree, [game.name for game in project.games])
    if starter is None:
        unread = listed([visible(path) for path in sorted(tree.unread)], limit=4)
        but = f", unless in what is too large or unreadable: {unread}" if tree.unread else ""
        error = MapkitError(f"there are no maps in {visible(os.getcwd())}{but}")
        raise error.hinting("for levels that it missed, write a [games.NAME] table in mapkit.toml")
    project = _project([top, *starter.tables], kept)
    game = project.games.named(starter.name)
    return starter, [
        new_map(project, path, game, tree.read(path), misnamed=not game.extensions)
        for path in starter.paths
    ]


def _add_excludes(top: Table, tree: Tree) -> None:
    if tree.excluded:
        kinds = listed(sorted(set(tree.excluded.values())), "or")
        patterns = [folder_pattern(folder) for folder in sorted(tree.excluded)]
        top.add("exclude", patterns, f"each is {kinds}" if len(patterns) > 1 else kinds)


def _game_tables(tree: Tree, maps: Sequence[Map], kept_keys: Collection[str]) -> list[Table]:
    """A table for each game, then the `[[files]]` blocks that find its maps and set options."""
    program = Program.read(tree)
    finder = SpriteFinder(tree, program)
    tables, blocks = [], list[Table]()
    for game in dict.fromkeys(found.game for found in maps):
        own = [found for found in maps if found.game is game]
        table = Table(f"[{key_of(game.name)}]", f"{game.title}: {counted(len(own), 'map')}.")
        allowed = [
            (each, files_block(each.patterns, each.why, set={each.option: each.value}))
            for each in Allowances(game, own, program)
        ]
        blocks += [*_misnamed_blocks(tree, game, own), *(block for _, block in allowed)]
        if game.name not in kept_keys:
            if art_of(game).file_words:
                _add_sprites(finder, game, table, allowed)
            blocks += _optional_checks(game, own, table)
            tables.append(table)
    tree.unread |= program.unlexed
    return tables + blocks


def _misnamed_blocks(tree: Tree, game: Game, maps: Sequence[Map]) -> Iterator[Table]:
    """Blocks that name the game of the maps that a folder search would not find."""

    def block_for(paths: list[str]) -> Table:
        why = f"Under a name that a folder search would miss: {counted(len(paths), 'map')}."
        if not game.extensions:
            why = f"The game's levels are in {counted(len(paths), 'file')}."
        return files_block(patterns_for(paths, tree.files), why, game=game.name)

    paths = [found.path for found in maps if found.misnamed]
    if on_purpose := [path for path in paths if game.extensions and sounds_broken(path)]:
        yield block_for(on_purpose)
    if others := sorted(set(paths).difference(on_purpose)):
        block = block_for(others)
        if game.extensions:
            block.add("ignore", ["extension"])
        yield block


def _optional_checks(game: Game, maps: Sequence[Map], table: Table) -> Iterator[Table]:
    """Turn on each optional check that a good map passes. Yields blocks that exempt other maps."""
    for option in (option for option in game.options if option.on_where_met):
        on = {option.name: True}
        good = [found for found in good_maps(maps) if not found.fails()]
        failing = [found for found in good if found.fails(on)]
        if not (passing := len(good) - len(failing)):
            continue
        table.add(option.name, True, f"{passing:,} of {len(good):,} good maps pass it")
        exempt = [found for found in failing if not _may_be_made_to_fail(found, on)]
        for found in set(maps).difference(exempt):
            found.given |= on
        if exempt:
            why = f"Valid, but for {option.name}: mend them, then delete this block."
            yield files_block([file_pattern(f.path) for f in exempt], why, set={option.name: False})


def _may_be_made_to_fail(found: Map, check: Mapping[str, object]) -> bool:
    """Whether a map may be a test of the check: its name says so, or it fails in just one place."""
    places = [place for fault in found.faults(check) if fault.is_error for place in fault.positions]
    return not sounds_good(found.path) and (may_test_files(found.path) or len(places) == 1)


def _add_sprites(
    finder: SpriteFinder, game: Game, table: Table, allowed: Sequence[tuple[Allowance, Table]]
) -> None:
    """Name the images in the game's table, and those of added tiles in the block that adds them."""
    usual = finder.choose(game, game.configure(), bonus=False)
    if not usual:
        return
    extras = [(block, _extra_sprites(finder, game, each, usual)) for each, block in allowed]
    targets = [(table, usual), *extras]
    paths = [choice.path for _, chosen in targets for choice in chosen.values()]
    folder = posixpath.commonpath(list(map(posixpath.dirname, paths)))
    table.add("sprites", folder or ".", "the folder that holds these images")
    for target, chosen in targets:
        for slug, (path, why) in chosen.items():
            target.add(key_of("sprite-files", slug), path.removeprefix(f"{folder}/"), why)


def _extra_sprites(
    finder: SpriteFinder, game: Game, allowance: Allowance, usual: Mapping[str, Choice]
) -> dict[str, Choice]:
    """The images of the tiles that an option adds, and those that the bonus draws differently."""
    options = game.configure({allowance.option: allowance.value})
    plain = {tile.slug for tile in game.tiles(game.configure())}
    if {tile.slug for tile in game.tiles(options)} == plain:
        return {}
    only_bonus = all(is_bonus(found.path) for found in allowance.maps)
    return {
        slug: choice
        for slug, choice in finder.choose(game, options, bonus=True).items()
        if slug not in plain or (only_bonus and choice.path != usual.get(slug, choice).path)
    }
