"""Signs that are drawn over a tile to say more about it."""

from mapkit.core.art import Pen
from mapkit.render.shared_art import INK, WHITE, shade


def tick(pen: Pen, colour: str) -> None:
    """A check mark, drawn over a box that hides its goal."""
    pen.oval((50, 50), 21, colour, INK)
    pen.line([(39, 51), (47, 59), (61, 41)], WHITE, 7)


def letter(pen: Pen, symbol: str, colour: str) -> None:
    """The tile's symbol, for a tile that only its colour would tell from others."""
    pen.text((50, 50), symbol, shade(colour, -0.45), 48)


def badge(pen: Pen, number: int) -> None:
    """A tile's number. Its corner varies, to tell tiles apart when it is too small to read."""
    centre = ((22, 78), (22, 22), (78, 22), (78, 78))[number % 4]
    pen.oval(centre, 17, WHITE, INK)
    pen.text(centre, str(number), INK, 30)


def arrow(pen: Pen, down: int, right: int) -> None:
    """An arrow on the side that a patrol is heading for."""
    tip, back, wing = 47, 33, 11
    points = [
        (50 + right * along + down * across, 50 + down * along + right * across)
        for along, across in ((tip - 2, 0), (back, wing), (back, -wing))
    ]
    pen.shape(points, WHITE, INK)
