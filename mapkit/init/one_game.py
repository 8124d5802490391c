"""Declare the game of one map, as `init` would, for the editor to offer."""

import os
from typing import NamedTuple

from mapkit.config.project import prefix_in
from mapkit.config.storing import Draft
from mapkit.games import BUILT_IN
from mapkit.init.draft import as_toml, files_block, patterns_for
from mapkit.init.starter import starter_for
from mapkit.init.tree import Tree


class Proposal(NamedTuple):
    name: str
    text: str
    """The tables that would be added."""
    paths: list[str]
    """The maps that the game would have."""
    draft: Draft
    """The `mapkit.toml` with those tables, not yet written."""


def propose_game(map_path: str) -> Proposal | None:
    """Guess a game from the map and the files of its kind beside it. None if it holds no grid."""
    folder, name = os.path.split(map_path := os.path.abspath(map_path))
    draft = Draft(map_path, BUILT_IN.default, BUILT_IN)
    project, prefix = draft.project, prefix_in(draft.path, folder)
    own, beside = f"{prefix}{name}", [f"{prefix}{each}" for each in sorted(os.listdir(folder))]
    root, ending = os.path.dirname(draft.path), os.path.splitext(name)[1]
    alike = [
        path
        for path in beside
        if os.path.splitext(path)[1] == ending
        and os.path.isfile(os.path.join(root, path))
        and not project.game(project.matches(os.path.join(root, path)))
    ]
    starter = starter_for(Tree((), root, alike or [own]), [game.name for game in project.games])
    if starter is None or own not in starter.paths:
        return None
    text = as_toml(starter.tables).removesuffix("\n")
    draft.append(text)
    project = draft.checked()
    if not (project.game(project.matches(map_path)) or project.games.for_filename(map_path)):
        block = as_toml([files_block(patterns_for(starter.paths, beside), "", game=starter.name)])
        draft.append(block)
        text = f"{text}\n\n{block}"
    return Proposal(starter.name, text.rstrip(), starter.paths, draft)
