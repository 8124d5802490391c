"""The playable levels of a folder or of one file, in order, and how far the player has come."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

from mapkit.check.checker import blockers
from mapkit.core.engine import RealTimeEngine
from mapkit.core.errors import MapkitError
from mapkit.core.level import Level
from mapkit.core.map_file import MapFile
from mapkit.core.parts import engine_of, format_of
from mapkit.core.words import counted, sentence, visible
from mapkit.formats.level_io import title_of
from mapkit.play import results
from mapkit.play.menus import Choice, Menu
from mapkit.play.playthrough import Playthrough
from mapkit.play.saves import Bookmark
from mapkit.tasks.find import find_maps, natural_order
from mapkit.tasks.load import STDIN, Loader


@dataclass(frozen=True)
class Stage:
    """One level of a campaign."""

    name: str
    level: Level
    path: str | None
    number: int
    """The level's number in its own file, from 1."""

    @property
    def label(self) -> str:
        return own_title(self.level) or self.name

    @cached_property
    def key(self) -> str:
        return results.level_key(self.level)


class PassedOver(NamedTuple):
    name: str
    why: str

    def __str__(self) -> str:
        return f"{self.name}: {self.why}"


class NothingToPlayError(MapkitError):
    def __init__(self, path: str, passed_over: list[PassedOver]) -> None:
        super().__init__(f"no level in {visible(path)} can be played")
        self.passed_over = passed_over


class Campaign:
    def __init__(self, loader: Loader, path: str, found: list[Stage | PassedOver]) -> None:
        self.path = path
        self.stages = [each for each in found if isinstance(each, Stage)]
        self.passed_over = [each for each in found if isinstance(each, PassedOver)]
        self.index = 0
        self._loader = loader
        if winnable := [stage for stage in self.stages if _can_be_won(stage)]:
            walks = [stage for stage in self.stages if not _can_be_won(stage)]
            self.passed_over += [PassedOver(walk.name, "it has no goal") for walk in walks]
            self.stages = winnable
        if not self.stages:
            raise NothingToPlayError(path, self.passed_over)

    @classmethod
    def open(cls, loader: Loader, path: str) -> "Campaign":
        if not os.path.isdir(path):
            return cls.of_file(loader, loader.load(path))
        maps = find_maps([path], games=loader.built_in)
        if maps.complaint:
            raise maps.complaint
        for each in maps.paths:
            loader.project(each)  # a broken `mapkit.toml` raises, and is not just passed over
        paths = sorted(maps.paths, key=natural_order)
        return cls(loader, path, [each for one in paths for each in _read(loader, one, path)])

    @classmethod
    def of_file(cls, loader: Loader, file: MapFile) -> "Campaign":
        return cls(loader, file.path or STDIN, list(_stages(file, "")))

    @classmethod
    def resumed(cls, loader: Loader, bookmark: Bookmark, play: Playthrough) -> "Campaign":
        """Reopen a saved game's campaign from disk, with its original flags, at the saved level."""
        loader = replace(
            loader, game=bookmark.game, options=bookmark.options, near=bookmark.path, mixed=True
        )
        campaign, key = cls.open(loader, bookmark.path), results.level_key(play.level)

        # Levels may have been edited, renamed or reordered since.
        def likeness(stage: Stage) -> tuple[bool, bool, bool]:
            same_file = stage.path == play.path
            return stage.key == key, same_file and stage.number == bookmark.number, same_file

        best = max(campaign.stages, key=likeness)
        same_content, same_place, _ = likeness(best)
        if not (same_content or same_place):
            raise MapkitError(f"this level is no longer in {visible(bookmark.path)}")
        campaign.index = campaign.stages.index(best)
        return campaign

    @property
    def stage(self) -> Stage:
        return self.stages[self.index]

    @property
    def has_next(self) -> bool:
        return self.index + 1 < len(self.stages)

    @property
    def progress(self) -> str:
        return f"{self.index + 1} of {len(self.stages)}"

    @property
    def bookmark(self) -> Bookmark | None:
        if self.path == STDIN:
            return None
        game, options = self._loader.game, dict(self._loader.options)
        return Bookmark(os.path.abspath(self.path), self.stage.number, game, options)

    def passed_over_note(self) -> list[str]:
        """A line that tells the player of the levels that are left out, if there are any."""
        count = len(self.passed_over)
        return [f"Passed over: {count}. The level list says why."] if count else []

    def start(self, index: int, seed: int) -> Playthrough:
        if not 0 <= index < len(self.stages):
            held = counted(len(self.stages), "playable level")
            raise MapkitError(f"there is no level {index + 1}: {visible(self.path)} holds {held}")
        self.index = index
        return Playthrough(self.stage.level, seed, self.stage.path)

    def best_moves(self) -> list[int | None]:
        best = results.best_results()
        return [best.get(stage.key) for stage in self.stages]

    def first_not_won(self) -> int:
        try:
            return self.best_moves().index(None)
        except (MapkitError, ValueError):
            return 0

    def record(self, play: Playthrough) -> list[str]:
        """Store a win, and return lines that compare it with the best. A failure is only a line."""
        moves = play.state.moves
        try:
            before, set_aside = results.record(results.level_key(play.level), moves)
        except MapkitError as error:
            return [f"The result was not kept: {error}."]
        if set_aside:
            return [f"The earlier results were damaged, and are now in {visible(set_aside)}."]
        if before is None or play.real_time:
            return []
        if moves < before:
            return [f"A new best: it was {counted(before, 'move')}."]
        return [f"Your best is {counted(before, 'move')}."]


def why_unplayable(level: Level) -> str | None:
    try:
        engine_of(level.game)
    except MapkitError as error:
        return str(error)
    return next((f"{fault.message} [{fault.rule.name}]" for fault in blockers(level)), None)


def own_title(level: Level) -> str:
    """A level's title, in a game whose files hold several. Elsewhere text is a header or a note."""
    return title_of(level) if format_of(level.game).several_levels else ""


def _can_be_won(stage: Stage) -> bool:
    return engine_of(stage.level.game).can_be_won


def _read(loader: Loader, path: str, folder: str) -> list[Stage | PassedOver]:
    name = visible(os.path.relpath(path, folder))
    try:
        if loader.expect(path) != "valid":
            return [PassedOver(name, "mapkit.toml expects it to fail")]
        return list(_stages(loader.load(path), name))
    except MapkitError as error:
        return [PassedOver(name, str(error))]


def _stages(file: MapFile, file_name: str) -> Iterator[Stage | PassedOver]:
    path = None if file.path == STDIN else file.path
    for number, level in enumerate(file.levels, 1):
        parts = [file_name, f"level {number}" if len(file.levels) > 1 or not file_name else ""]
        name = ", ".join(filter(None, parts))
        why = why_unplayable(level)
        yield PassedOver(name, why) if why else Stage(name, level, path, number)


def level_list(campaign: Campaign, go_to: Callable[[int], None], back: Callable[[], None]) -> Menu:
    """Make the menu of a campaign's levels, with the best result of each."""
    try:
        best = campaign.best_moves()
        summary = f"{len(best) - best.count(None)} of {len(best)} won"
    except MapkitError as error:
        best, summary = [None] * len(campaign.stages), sentence(error)
    entries = [
        Choice(_listed_name(stage), partial(go_to, index), note=_best_text(stage, moves))
        for index, (stage, moves) in enumerate(zip(campaign.stages, best, strict=True))
    ]
    entries += [
        Choice(name, lambda: None, f"Passed over: {why}.", "passed over")
        for name, why in campaign.passed_over
    ]
    choices = [Choice("Back", back)]
    return Menu("Levels", choices, back, lines=[summary], entries=entries, first=campaign.index)


def _listed_name(stage: Stage) -> str:
    title = own_title(stage.level)
    return f"{stage.name}: {title}" if title else stage.name


def _best_text(stage: Stage, moves: int | None) -> str:
    """A game in real time shows no count of moves, so its best one would mean nothing."""
    if moves is None:
        return ""
    is_real_time = isinstance(engine_of(stage.level.game), RealTimeEngine)
    return "won" if is_real_time else f"best: {counted(moves, 'move')}"
