"""The canvas that shows a game in play: tiles, or the frames of a first-person game."""

import math
import tkinter as tk
from contextlib import suppress
from typing import TYPE_CHECKING

from PIL import Image, ImageEnhance, ImageOps

from mapkit.core.engine import Body, Motion, State
from mapkit.core.tiles import Look
from mapkit.play.camera import Placement, follow, trailing
from mapkit.play.playthrough import Playthrough
from mapkit.render.overlays import Stack
from mapkit.render.painter import as_array, cell_keys, split_key
from mapkit.render.shared_art import shade
from mapkit.render.skin import Skin
from mapkit_editor.ui.compat import photo
from mapkit_editor.ui.play.glide import Flight, Glide
from mapkit_editor.ui.theme import Theme

if TYPE_CHECKING:
    from PIL.ImageTk import PhotoImage

Content = int | tuple[int, Stack]
"""What a cell shows: its sprite's key, alone or with the looks drawn above it."""

BODY = "body"
_SMALLEST_TILE = 24
_SCROLLING_TILE = 32
_LARGEST_ZOOM = 3
_FEWEST_COLUMNS = 24
"""A side view that scrolls shows at least so many columns, so that a runner sees what comes."""
_DIMMING = 0.55
"""The share of its light that the board loses behind a card."""
_MOST_PIXELS = 1_300_000
"""The most pixels rendered per frame. A larger view is scaled up, to keep the frame rate."""
_WIDEST = 2
"""The largest ratio of a frame's width to its height. A wider view would look like a slit."""


class BoardCanvas(tk.Canvas):
    """Has one canvas item per visible cell, so that a move only swaps a few images."""

    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        super().__init__(parent, background=theme.colours.stage, highlightthickness=0)
        self.placement: Placement | None = None
        self._theme = theme
        self._layout: object = None
        self._state: State | None = None
        self._items: list[int] = []
        self._wanted: list[Content] = []
        """What the cells show when nothing glides."""
        self._shown: list[Content] = []
        self._photos: Photos | None = None
        self._frames: Frames | None = None
        self._kept: dict[int, tuple[Content, float]] = {}
        """What some cells show instead, and until which share of the glide."""
        self._glide = Glide(self, self._show_glided)

    @property
    def is_sliding(self) -> bool:
        return self._glide.steps > 1

    def clear(self) -> None:
        self._glide.cancel()
        self.delete("all")
        self._layout = self.placement = self._frames = self._photos = None
        self._items, self._shown = [], []

    def draw(self, play: Playthrough, skin: Skin, dimmed: bool) -> None:
        width, height = self.winfo_width(), self.winfo_height()
        stage = self._theme.colours.stage
        if self["background"] != (colour := shade(stage, -_DIMMING) if dimmed else stage):
            self.configure(background=colour)
        if not play.first_person:
            self._draw_cells(play, skin, dimmed, width, height)
            return
        if self._frames is None or self._layout != (width, height):
            self.clear()
            self._frames, self._layout = Frames(self, width, height), (width, height)
        self._frames.draw(play, dimmed)

    def _draw_cells(
        self, play: Playthrough, skin: Skin, dimmed: bool, width: int, height: int
    ) -> None:
        body = play.side_view.body(play.state) if play.side_view else None
        placement = self._place(play, skin, body, width, height)
        layout = skin, dimmed, width, height, placement.cell_width, placement.window[2:]
        if self._layout != layout:
            self.clear()
            self._lay_out(placement)
            self._layout, self._photos = layout, Photos(self, skin, placement.cell_width, dimmed)
        elif self.placement and self.placement[2:] != placement[2:]:
            self.move(
                "all", placement.left - self.placement.left, placement.top - self.placement.top
            )
        holds_still = self.placement and self.placement.window == placement.window
        motions = play.motions_since(self._state) if self._state and holds_still else []
        before, self._wanted = self._wanted, _contents(play, skin, placement)
        self.placement, self._state = placement, play.state
        self._glide.cancel()
        self._kept = {}
        if motions:
            self._start_glide(motions, before)
        self._show_glided(0)
        if body:
            self._draw_body(body, placement)

    def _place(
        self, play: Playthrough, skin: Skin, body: Body | None, width: int, height: int
    ) -> Placement:
        grid = play.state.level.grid
        columns = min(grid.width, _FEWEST_COLUMNS) if body else grid.width
        size = min(width // columns, height // grid.height)
        size = min(size, self._theme.px(_LARGEST_ZOOM * skin.art.tile_size))
        if size < self._theme.px(_SMALLEST_TILE):
            size = self._theme.px(_SCROLLING_TILE)
        if body:
            return trailing(self.placement, grid, body, size, width, height)
        rows, columns = max(1, height // size), max(1, width // size)
        before = self.placement.window if self.placement else None
        window = follow(before, grid, play.engine.focus(play.state), rows, columns)
        left, top = (width - window.width * size) // 2, (height - window.height * size) // 2
        return Placement(grid, window, left, top, size, size)

    def _lay_out(self, placement: Placement) -> None:
        _, window, left, top, size, _ = placement
        self._items = [
            self.create_image(left + column * size, top + row * size, anchor="nw")
            for row in range(window.height)
            for column in range(window.width)
        ]
        self._shown = [-1] * len(self._items)

    def _draw_body(self, body: Body, placement: Placement) -> None:
        assert self._photos
        if not self.find_withtag(BODY):
            self.create_image(0, 0, anchor="nw", tags=BODY)
        (x, y), size = placement.corner_of(0), placement.cell_width
        self.coords(BODY, x + round(body.x * size), y + round(body.y * size))
        self.itemconfigure(BODY, image=self._photos.sprite(body.look, mirrored=body.faces_left))

    def _start_glide(self, motions: list[Motion], before: list[Content]) -> None:
        """Set the visible motions going. A cell keeps its old picture until a thing gets there."""
        placement, photos = self.placement, self._photos
        assert placement
        assert photos
        flights, starts = [], {motion.cells[0] for motion in motions}
        for motion in motions:
            indexes = [i for i in map(placement.index_of, motion.cells) if i is not None]
            if len(indexes) < len(motion.cells):
                continue
            for number, (cell, index) in enumerate(zip(motion.cells, indexes, strict=True)):
                if cell not in starts:
                    self._kept[index] = before[index], number / (len(indexes) - 1)
            if motion.cells[-1] in starts:  # what was there is leaving
                self._kept[indexes[-1]] = _without_top(self._wanted[indexes[-1]], photos.skin), 1
            corner = placement.corner_of
            steps = [(corner(here), corner(there)) for here, there in motion.steps(placement.grid)]
            flights.append(Flight(photos.sprite(motion.look), steps))
        self._glide.start(flights)

    def _show_glided(self, share: float) -> None:
        """Show the cells as they are after that share of the move."""
        contents = list(self._wanted)
        for index, (content, until) in self._kept.items():
            if share < until:
                contents[index] = content
        self._show(contents)

    def _show(self, contents: list[Content]) -> None:
        assert self._photos
        # A scroll changes hundreds of cells, so all changes go to Tcl in one script.
        self.tk.eval(
            "\n".join(
                f"{self} itemconfigure {item} -image {self._photos.cell(new)}"
                for item, old, new in zip(self._items, self._shown, contents, strict=True)
                if old != new
            )
        )
        self._shown = contents


def _contents(play: Playthrough, skin: Skin, placement: Placement) -> list[Content]:
    # A wall's picture depends on its neighbours, so the view is one cell larger all round.
    window = placement.window
    look_at = play.side_view.scenery if play.side_view else play.engine.view
    view = look_at(play.state, window.grown(1).clipped(placement.grid.bounds))
    keys = cell_keys(as_array(view.grid), window.within(view.window), skin, placement.cell_width)
    contents: list[Content] = [*keys.reshape(-1).tolist()]
    for cell, looks in view.above.items():
        if (index := placement.index_of(cell)) is not None:
            contents[index] = int(keys.flat[index]), looks
    return contents


def _without_top(content: Content, skin: Skin) -> Content:
    return (content[0], content[1][:-1]) if isinstance(content, tuple) else skin.tiles.floor.code


def _dim(picture: Image.Image) -> Image.Image:
    return ImageEnhance.Brightness(picture).enhance(1 - _DIMMING)


class Photos:
    """A cache of the Tk images of one skin at one size."""

    def __init__(self, widget: tk.Misc, skin: Skin, size: int, dimmed: bool) -> None:
        self.skin = skin
        self._widget, self._size, self._dimmed = widget, size, dimmed
        self._cells: dict[Content, tk.PhotoImage] = {}
        self._sprites: dict[tuple[Look, bool], tk.PhotoImage] = {}

    def cell(self, content: Content) -> tk.PhotoImage:
        if content not in self._cells:
            key, above = content if isinstance(content, tuple) else (content, ())
            code, joins = split_key(key, self.skin)
            self._cells[content] = self._photo(self.skin.cell(code, self._size, joins, above))
        return self._cells[content]

    def sprite(self, look: Look, mirrored: bool = False) -> tk.PhotoImage:
        if (look, mirrored) not in self._sprites:
            picture = self.skin.sprite(look, self._size)
            self._sprites[look, mirrored] = self._photo(
                ImageOps.mirror(picture) if mirrored else picture
            )
        return self._sprites[look, mirrored]

    def _photo(self, picture: Image.Image) -> tk.PhotoImage:
        return photo(self._widget, _dim(picture) if self._dimmed else picture)


class Frames:
    """Draws the frames of a first-person game on a canvas of a fixed size."""

    def __init__(self, canvas: tk.Canvas, width: int, height: int) -> None:
        self._canvas = canvas
        self._item = canvas.create_image(width // 2, height // 2)
        width = min(width, _WIDEST * height)
        self._zoom = math.ceil(math.sqrt(width * height / _MOST_PIXELS))
        self._size = max(1, width // self._zoom), max(1, height // self._zoom)
        self._zoomed = self._size[0] * self._zoom, self._size[1] * self._zoom
        self._shown: tk.PhotoImage | None = None
        self._reused = _reusable_photo(canvas, self._zoomed)
        if self._reused:
            canvas.itemconfigure(self._item, image=self._reused)

    def draw(self, play: Playthrough, dimmed: bool = False) -> None:
        assert play.first_person
        frame = play.first_person.picture(play.state, self._size)
        if dimmed:
            frame = _dim(frame)
        if self._zoom > 1:
            frame = frame.resize(self._zoomed, Image.Resampling.NEAREST)
        if self._reused:
            self._reused.paste(frame)
        else:
            new = photo(self._canvas, frame)
            self._canvas.itemconfigure(self._item, image=new)
            self._shown = new


def _reusable_photo(widget: tk.Misc, size: tuple[int, int]) -> "PhotoImage | None":
    """Pillow's ImageTk is the quickest way into Tk, but it is broken on some Pythons."""
    with suppress(ImportError, TypeError, tk.TclError):
        from PIL import ImageTk

        return ImageTk.PhotoImage(Image.new("RGB", size), master=widget)
    return None
