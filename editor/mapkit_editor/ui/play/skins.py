"""Each level's own sprites, as a controller goes from level to level."""

from collections.abc import Callable

from mapkit.core.errors import MapkitError
from mapkit.core.level import Level
from mapkit.core.map_file import MapFile
from mapkit.core.words import sentence
from mapkit.play.controller import Controller
from mapkit.render.skin import Skin
from mapkit.tasks.export import skin_for


class OwnSkins:
    """Gives the skin of the level in play. `tell` hears once which sprites were chosen."""

    def __init__(self, controller: Controller, tell: Callable[[str], None]) -> None:
        self._controller, self._tell = controller, tell
        self._told: set[str] = set()
        self._is_under_way = controller.play is None

    def __call__(self, level: Level) -> Skin:
        play = self._controller.play
        assert play
        try:
            settings = self._controller.loader.settings(level.game, play.path)
            return skin_for(MapFile(play.path, (level,), settings), self._tell_once)
        except MapkitError as error:
            # At the start a wrong flag should stop the command; later it must not end a campaign.
            if not self._is_under_way:
                raise
            play.say(sentence(error), "The built-in sprites are used.")
            return Skin(level)
        finally:
            self._is_under_way = True

    def _tell_once(self, line: str) -> None:
        if line not in self._told:
            self._told.add(line)
            self._tell(line)
