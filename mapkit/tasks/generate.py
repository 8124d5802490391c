"""Make a level that no rule objects to."""

from collections.abc import Collection
from typing import NamedTuple

from mapkit.check.checker import check
from mapkit.core.chance import Chance
from mapkit.core.errors import MapkitError
from mapkit.core.game import Game
from mapkit.core.level import Level
from mapkit.core.options import AUTO, Option, Options, parse_size
from mapkit.core.parts import generator_of
from mapkit.core.words import unknown_name
from mapkit.formats.cells import refuse_too_many_cells
from mapkit.formats.level_io import blank_level

_MAX_DRAWS = 1000
_CELLS_TO_DRAW = 300_000


class Recipe(NamedTuple):
    """What to generate. The same recipe and seed give the same level on every machine."""

    game: Game
    options: Options
    size: tuple[int, int] | None = None
    style: str | None = None
    template: Level | None = None
    """A bare maze to fill."""
    ignore: Collection[str] = ()
    blank: Level | None = None
    """The level to start from, if a configuration gave one."""
    left_out: Collection[str] = ()
    """The options that name pieces, such as enemies, of which the level is to have none."""

    def generate(self, seed: int) -> Level:
        game, generator = self.game, generator_of(self.game)
        size, style = checked_size(game, self.size or self._usual_size()), self._style()
        # Play draws from the seed itself, and must not repeat the draws that made the level.
        chance = Chance(Chance(seed).below(1 << 64))
        draws = max(3, min(_MAX_DRAWS, _CELLS_TO_DRAW // (size[0] * size[1])))
        drawn_under = self.options.updated(dict.fromkeys(self.left_out, ""))
        for _ in range(draws):
            if self.template:
                level = generator.fill(self.template, chance)
            else:
                blank = self.blank or blank_level(game, drawn_under, size)
                level = generator.make(blank, style, chance)
            if self.left_out:
                level = level.with_options(self.options)
            if not (faults := check(level, self.ignore)):
                return level
        fault = faults[0]
        raise MapkitError(
            f"none of {draws:,} random levels would do; in the last, {fault.message}. "
            f"`mapkit rules {fault.rule.name}` explains the rule, "
            "and `mapkit games` lists the options"
        )

    @classmethod
    def starting_from(cls, blank: Level) -> "Recipe":
        return cls(blank.game, blank.options, (blank.grid.width, blank.grid.height), blank=blank)

    def for_play(self) -> "Recipe":
        return self._replace(ignore={*self.ignore, *generator_of(self.game).ignored_in_play})

    def _usual_size(self) -> tuple[int, int]:
        width, height = self.game.size
        columns, rows = generator_of(self.game).largest_size(self.options) or self.game.size
        return max(1, min(width, columns)), max(1, min(height, rows))

    def _style(self) -> str:
        styles = generator_of(self.game).styles
        if self.style is None:
            return styles[0] if styles else ""
        if not styles:
            raise MapkitError(f"{self.game.title} has no styles")
        if self.style not in styles:
            raise unknown_name("style", self.style, styles)
        return self.style


def checked_size(game: Game, size: tuple[int, int] | None) -> tuple[int, int]:
    width, height = size or game.size
    if game.fixed_size and (width, height) != game.size:
        raise MapkitError("a level of {} is always {}x{}".format(game.title, *game.size))
    if min(width, height) < 1:
        raise MapkitError(f"{width}x{height} is no size for a map")
    refuse_too_many_cells(width, height)
    return width, height


def size_option(game: Game) -> Option:
    default = "{}x{}".format(*game.size)
    return Option("size", default, "width x height", tidy=lambda t: "{}x{}".format(*parse_size(t)))


def recipe_form(game: Game) -> list[Option]:
    """What a person may choose about a random level: its shape, then the game's own options."""
    styles = generator_of(game).styles if game.generator else ()
    own = [option for option in game.options if option.scope in ("generate", "all", "play")]
    # The option that names a kind of piece stands with the one that counts it.
    counted = {option.counts for option in own}
    return [
        *([] if game.fixed_size else [size_option(game)]),
        *([Option("style", styles[0], "the kind of walls", choices=styles)] if styles else []),
        *sorted(own, key=lambda o: (o.name not in counted, not o.counts, o.scope != "generate")),
    ]


def recipe_from_form(game: Game, options: Options, answers: dict[str, object]) -> Recipe:
    """Read a form's texts. Unlike a flag, a form says `Auto` to let the generator choose."""
    form = Options(recipe_form(game), answers)
    zeros = [
        option
        for name, option in form.declared.items()
        if option.auto and not form[name] and "0" in str(answers.get(name, ""))
    ]
    if needed := next((option for option in zeros if not option.counts), None):
        raise MapkitError(f"a level needs {needed.name}: type 1 or more, or {AUTO}")
    size = parse_size(form.text("size")) if "size" in form else None
    style = form.text("style") if "style" in form else None
    own = {name: value for name, value in form.items() if name in options}
    return Recipe(game, options.updated(own), size, style, left_out=[each.counts for each in zeros])
