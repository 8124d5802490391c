"""The menu of a campaign's levels, with the best result of each."""

from collections.abc import Callable
from functools import partial

from mapkit.core.errors import MapkitError
from mapkit.core.words import counted, sentence
from mapkit.play.campaign import Campaign
from mapkit.play.menus import Choice, Menu


def level_list(campaign: Campaign, go_to: Callable[[int], None], back: Callable[[], None]) -> Menu:
    try:
        best = campaign.best_moves()
        summary = f"{sum(moves is not None for moves in best)} of {len(best)} won"
    except MapkitError as error:
        best, summary = [None] * len(campaign.stages), sentence(error)
    entries = [
        Choice(stage.name, partial(go_to, index), note=_best_text(moves))
        for index, (stage, moves) in enumerate(zip(campaign.stages, best, strict=True))
    ]
    entries += [
        Choice(name, lambda: None, f"Passed over: {why}.", "passed over")
        for name, why in campaign.passed_over
    ]
    choices = [Choice("Back", back)]
    return Menu("Levels", choices, back, lines=[summary], entries=entries, first=campaign.index)


def _best_text(moves: int | None) -> str:
    return "" if moves is None else f"best: {counted(moves, 'move')}"
