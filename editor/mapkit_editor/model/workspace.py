"""One open map, with all that its tab keeps: history, tools, view, checks and recovery copy."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from mapkit.core.errors import MapkitError
from mapkit.core.grid import Rect
from mapkit.core.tiles import Tile
from mapkit.core.words import sentence
from mapkit.formats.disk import stamp
from mapkit.render.own_sprites import load_skin
from mapkit.render.skin import Skin
from mapkit.tasks.load import Loader
from mapkit_editor.model import storage
from mapkit_editor.model.cursor_shading import CursorShading
from mapkit_editor.model.document import Document
from mapkit_editor.model.live_checks import LiveChecks
from mapkit_editor.model.paint_state import PaintState
from mapkit_editor.model.preview import PreviewState
from mapkit_editor.model.problems import place_in_words
from mapkit_editor.model.recovery import Recovery
from mapkit_editor.model.shapes import Point
from mapkit_editor.model.storage import ConfigWatch
from mapkit_editor.model.tools import Gesture
from mapkit_editor.model.viewport import Viewport

NEW_GAME_ADVICE = "The tiles' names and roles are guesses. Double-click a tile to correct it."

_SMALLEST_JUMP_ZOOM = 12


@dataclass(eq=False)
class Notice:
    """A message in the banner over the map, which stays until one of its buttons is pressed."""

    text: str
    actions: Mapping[str, Callable[[], object]] = field(default_factory=dict)
    revision: int | None = None
    """If set, the notice is dismissed as soon as the document leaves this revision."""
    topic: str = ""


class Workspace:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.paint_state = PaintState(document)
        self.gesture = Gesture(self.paint_state)
        self.preview = PreviewState(self.paint_state)
        self.viewport = Viewport()
        self.viewport.bounds = document.bounds
        self.checks = LiveChecks(document)
        self.shading = CursorShading(self.paint_state, self.checks)
        self.recovery = Recovery(document)
        self.notice: Notice | None = None
        self.message = ""
        """A message for the status bar, which clears this once it has shown it."""
        self.chosen_problem: tuple[int, int] | None = None
        """The problem last gone to: the index of its level, and its index within that level."""
        self.target: Point | None = None
        """The cell last jumped to, until the cursor moves on."""
        self._skin: tuple[object, Skin] | None = None
        self._settled_at, self._config = document.path, ConfigWatch(document.folder)
        self._noticed: object = None
        """The state of the file on disk that the user has been told about."""
        self._shown_level = document.index
        document.listeners.append(self._edited)
        if document.foreign:
            text = f"{document.name} does not look like a {document.game.title} map."
            self.notice = Notice(f"{text} A save will ask before it replaces the file.")
        elif document.guessed:
            self.message = f"Opened as {document.game.title}, going by its content."
            if document.path and document.codes.tobytes().translate(None, document.tiles.codes):
                text = f"{self.message} But it has symbols that are no tiles of that game."
                actions = {"Declare a game in mapkit.toml": self._declare_game, "No": lambda: None}
                self.notice = Notice(text, actions)

    @property
    def skin(self) -> Skin:
        """The map's sprites. If they cannot be read, a notice says so and built-in art is used."""
        settings = self.document.settings
        choice = settings.sprites, settings.sprite_files, settings.black_is_transparent
        if self._skin is None or self._skin[0] != (self.document.tiles, choice):
            try:
                skin = load_skin(self.document.level(), *choice).skin
            except MapkitError as error:
                skin = Skin(self.document.level())
                self.notice = Notice(f"The sprites cannot be used: {error}.")
            self._skin = (self.document.tiles, choice), skin
        return self._skin[1]

    def describe_cursor(self) -> str:
        """The cursor's row and column, the file's line if that is another number, and its tile."""
        point, tile = self.paint_state.cursor, self.paint_state.tile_at_cursor()
        if point is None or self.paint_state.cell is None:
            return ""
        (row, column), name, line = point, tile.name if tile else "unknown tile", None
        # After rows were added or removed, only the checked level has the right line numbers.
        checked = self.checks.result.level.source if self.checks.result else None
        for source in (checked, self.document.metadata.source):
            if source and len(source.lines) == self.document.bounds.height:
                line = source.lines[row]
                if column >= source.short_rows.get(row, column + 1):
                    name = "missing"
                break
        return f"{place_in_words(point, line)}   {name}"

    def choose_tile(self, tile: Tile) -> None:
        """Choose the tile to paint with, and switch to the brush unless the tool can paint it."""
        if self.document.paints_tiles:
            self.paint_state.tile = tile
            keeps_tool = self.gesture.tool.tile is tile
            self.gesture.use(self.gesture.tool_name if keeps_tool else "brush")

    def try_to(self, action: Callable[[], object]) -> None:
        """Run an edit. If it is refused, the status bar says why."""
        try:
            action()
        except MapkitError as error:
            self.message = sentence(error)

    def jump_to(self, point: Point) -> None:
        self.paint_state.cursor = self.target = point
        self.reveal_target()

    def reveal_target(self) -> None:
        """Zoom and scroll to the target. Does nothing until the view has a size."""
        if self.target and self.viewport.width > 1:
            while self.viewport.zoom < _SMALLEST_JUMP_ZOOM:
                self.viewport.zoom_by(1)
            self.viewport.reveal(*self.target, centre=True)

    def poll(self) -> None:
        """Expire the notice and update the recovery copy. Called often, for every tab."""
        if self.notice and self.notice.revision not in (None, self.document.revision):
            self.notice = None
        try:
            self.recovery.poll()
        except MapkitError as error:
            self.message = sentence(error)

    def watch_disk(self, fresh_loader: Callable[[], Loader]) -> None:
        """Follow changes to the file and to its `mapkit.toml`."""
        if self.gesture.pressed:
            return
        if moved := self._settled_at != self.document.path:
            self._settled_at, self._config = self.document.path, ConfigWatch(self.document.folder)
        if self._config.changed() or moved:
            self._follow_settings(fresh_loader)
        self._watch_file()

    def close(self) -> None:
        self.checks.pause()
        self.recovery.discard()

    def _declare_game(self) -> None:
        """Give a map whose game was guessed a game of its own. Unsaved edits stay."""
        document = self.document
        if (proposal := storage.proposal_for(document.filename)) is None:
            raise MapkitError(f"no game can be worked out from {document.name}")
        proposal.draft.write()
        storage.follow_settings(document, Loader(), proposal.name)
        document.guessed = False
        self.gesture.reload_tools()
        self.notice = Notice(NEW_GAME_ADVICE)

    def _follow_settings(self, fresh_loader: Callable[[], Loader]) -> None:
        try:
            storage.follow_settings(self.document, fresh_loader())
        except MapkitError as error:
            text = f"The last good settings stay in use. {sentence(error)}"
            self.notice = Notice(text, topic="settings")
            return
        self.gesture.reload_tools()
        if self.notice and self.notice.topic == "settings":
            self.notice = None

    def _watch_file(self) -> None:
        document = self.document
        if not (document.path and storage.changed_on_disk(document)):
            if self.notice and self.notice.topic == "file":
                self.notice = None
            return
        if (now := (document.path, stamp(document.path))) == self._noticed:
            return
        self._noticed = now
        if now[1] is None:
            document.history.mark_unsaved()
            text = f"{document.name} is gone from the disk. Saving writes it again."
            self.notice = Notice(text, topic="file")
        elif storage.matches_disk(document):
            document.disk_stamp = now[1]
            document.history.mark_saved()
        else:
            reload, keep = partial(storage.reload, document), document.history.mark_unsaved
            text = f"Another program has changed {document.name}."
            self.notice = Notice(text, {"Reload": reload, "Keep mine": keep}, topic="file")

    def _edited(self, changed: Rect | None) -> None:
        document, view = self.document, self.viewport
        turned = self._shown_level != document.index
        if turned or view.bounds != document.bounds:
            was_whole, (top, left) = view.shows_all, document.corner
            self._shown_level, view.bounds, self.target = document.index, document.bounds, None
            if not (turned or view.fitted):
                view.pan(left * view.zoom, top * view.zoom)  # the cells that remain stay in place
            if turned or view.fitted or (was_whole and not view.shows_all):
                view.fit()
