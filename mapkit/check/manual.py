"""The built-in manual of rules and games, made from their own declarations."""

import shutil
import textwrap
from collections.abc import Sequence

from mapkit.check.reports import as_text
from mapkit.check.verdict import judge
from mapkit.core.configuration import GameFile
from mapkit.core.game import Game
from mapkit.core.grid import Grid
from mapkit.core.level import Level
from mapkit.core.map_file import Settings
from mapkit.core.options import Option
from mapkit.core.parts import all_rules, engine_of, generator_of, samples_of
from mapkit.core.registry import FATAL_RULES
from mapkit.core.rule import Rule, Sample
from mapkit.core.style import Style
from mapkit.core.text import Text
from mapkit.core.tiles import Count
from mapkit.core.words import listed, unknown_name, visible
from mapkit.formats.level_io import read_game_file

_NAME_COLUMN = 20


def _wrapped(text: str, first: str = "", indent: int = 0) -> list[str]:
    """Wrap `text` to the terminal, after the prefix `first`, which is `indent` columns wide."""
    width = max(30, min(100, shutil.get_terminal_size((100, 24)).columns) - indent - 1)
    head, *rest = textwrap.wrap(text, width, break_on_hyphens=False)
    return [first + head, *(" " * indent + line for line in rest)]


def list_rules(games: Sequence[Game], style: Style) -> list[str]:
    owners: dict[str, list[tuple[Game, Rule]]] = {}
    for game in games:
        for rule in all_rules(game):
            owners.setdefault(rule.name, []).append((game, rule))
    sections: dict[str, dict[str, str]] = {"error": {}, "warning": {}}
    for name, uses in owners.items():
        rule = uses[0][1]
        only = f" ({', '.join(game.name for game, _ in uses)})" if len(uses) < len(games) else ""
        sections[rule.severity][name] = rule.explanation.split(". ")[0].rstrip(".") + only
    fatal = {name: text.rstrip(".") for name, text in FATAL_RULES.items()}
    lines = []
    for title, entries in (
        ("Errors: the map is invalid (exit 1)", sections["error"]),
        ("Warnings: the map is valid, unless --strict is given", sections["warning"]),
        ("The file could not be checked (exit 2)", fatal),
    ):
        lines.append(style("bold", title))
        for name, text in entries.items():
            lines += _entry(name, text, style)
        lines.append("")
    return [*lines, "`mapkit rules NAME` explains one, with examples."]


def _entry(name: str, text: str, style: Style) -> list[str]:
    return _wrapped(text, f"  {style('cyan', name.ljust(_NAME_COLUMN))}", _NAME_COLUMN + 2)


def explain_rule(name: str, games: Sequence[Game], style: Style) -> list[str]:
    if name in FATAL_RULES:
        return [f"{style('bold', name)} (error, exit 2)", "", *_wrapped(FATAL_RULES[name])]
    uses = [(game, rule) for game in games for rule in all_rules(game) if rule.name == name]
    if not uses:
        names = [rule.name for game in games for rule in all_rules(game)]
        raise unknown_name("rule", name, [*names, *FATAL_RULES])
    shown = [use for use in uses if use[0].samples and name in samples_of(use[0]).bad]
    game, rule = (shown or uses)[0]
    owners = listed([game.name for game, _ in uses], limit=12)
    lines = [
        f"{style('bold', name)} ({rule.severity}; {owners})",
        "",
        *_wrapped(rule.explanation),
        *(_examples(game, name, style) if shown else []),
    ]
    if len(shown) > 1:
        lines += ["", f"The examples are for {game.name}; --game shows another game's."]
    return lines


def _examples(game: Game, name: str, style: Style) -> list[str]:
    good, bad = samples_of(game).good, samples_of(game).bad[name]
    verdict = judge(sample_file(game, bad))
    finding = verdict.report.findings[0]
    flags = "".join(f" --set {key}={value}" for key, value in bad.options.items())
    lines = [
        "",
        style("red", "Bad") + (f", with{flags}:" if flags else ":"),
        *([] if finding.cells else _quoted(bad.text)),
        *(f"  {line}".rstrip() for line in as_text(verdict, style)),
        style("green", "Good") + f", as map{game.extension}:",
        *_quoted(good.text),
    ]
    if finding.fix:
        command = "mapkit fix --repair" if finding.fix == "repair" else "mapkit fix"
        lines += ["", f"`{command}` mends this."]
    return lines


def sample_file(game: Game, sample: Sample) -> GameFile:
    filename = sample.filename or f"map{game.extension}"
    text, settings = Text.decode(sample.text.encode()), Settings(game.configure(sample.options))
    return read_game_file(text, game, settings, filename, filename)


def _quoted(text: str) -> list[str]:
    return [f"    {visible(line)}" for line in text.removesuffix("\n").split("\n") if text]


def describe_game(game: Game, style: Style) -> list[str]:
    tiles = game.tiles(game.configure())
    size = "{}x{}".format(*game.size) if game.fixed_size else "any size"
    limits = {count.tiles[0].code: count for count in tiles.counts if len(count.tiles) == 1}
    labels = {}
    for tile in tiles:
        if key := tiles.range_of(tile):
            labels[repr(key)] = tiles.name(tile.code)
        else:
            labels[repr(tile.symbol)] = tile.name + _limits(limits.get(tile.code))
    column = max(5, *map(len, labels)) + 2
    lines = [
        f"{style('bold', game.name)} ({', '.join(game.extensions) or 'no extension'}, {size})",
        *_wrapped(game.summary, "  ", 2),
        style("bold", "  Tiles"),
        *(f"    {style('cyan', key.ljust(column))}{label}" for key, label in labels.items()),
        *(f"    {count.label}{_limits(count)}" for count in tiles.counts if len(count.tiles) > 1),
    ]
    if game.engine:
        # A level with one of every tile has every player, and so every set of keys.
        everyone = Level(game, Grid(len(tiles.codes), 1, tiles.codes), game.configure())
        lines.append(style("bold", "  Keys") + " (up, left, down, right; the arrows work too)")
        lines += (f"    {c.label}: {' '.join(c.keys)}" for c in engine_of(game).controls(everyone))
    if game.options:
        lines.append(style("bold", "  Options") + " (--set KEY=VALUE, or mapkit.toml)")
    for option in game.options:
        name = style("cyan", option.name.ljust(_NAME_COLUMN - 2))
        lines += _wrapped(_option_text(option), f"    {name}", _NAME_COLUMN + 2)
    if game.generator and (styles := generator_of(game).styles):
        lines += [
            style("bold", "  Styles") + " (generate --style NAME)",
            f"    {', '.join(styles)}",
        ]
    return lines


def _limits(count: Count | None) -> str:
    if count is None:
        return ""
    if count.maximum is None:
        return f" (at least {count.minimum})"
    if 0 < count.minimum < count.maximum:
        return f" ({count.minimum} to {count.maximum})"
    return f" ({'exactly' if count.minimum else 'at most'} {count.maximum})"


def _option_text(option: Option) -> str:
    choices = f": {listed(option.choices, 'or')}" if option.choices else ""
    default = "none" if option.default == "" else str(option.default).lower().removesuffix(".0")
    scope = f"; for `{option.scope}`" if option.scope != "all" else ""
    return f"{option.help}{choices} (default {default}{scope})"
