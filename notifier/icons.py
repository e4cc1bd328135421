"""The icons: a sign on a tile.

The tile brings its own background, so it reads on light and dark panels alike. Each state has its
own sign as well as its own colour. Shapes lie on a grid of 16, to stay sharp at the usual sizes.
"""

from collections.abc import Callable
from functools import partial

from PIL import Image, ImageDraw

from notifier.menu import IconState
from notifier.message import Urgency

GRID = 16
DRAWN_SIZE = 256  # pillow draws without smoothing, so we draw large and scale down

WHITE, INK = "#ffffff", "#2b2110"
TEAL, GREY, INDIGO, AMBER, RED = "#12897e", "#717882", "#6465d6", "#e8960c", "#d03a32"


class _Pen:
    """Draws in units of the grid. A box is left, top, right, bottom."""

    def __init__(self, size: int) -> None:
        self.image = Image.new("RGBA", (size, size))
        self._draw = ImageDraw.Draw(self.image)
        self._unit = size / GRID

    def box(self, box: tuple[float, float, float, float], radius: float, colour: str) -> None:
        self._draw.rounded_rectangle(self._pixels(box), round(radius * self._unit), colour)

    def disc(self, x: float, y: float, radius: float, colour: str) -> None:
        self._draw.ellipse(self._pixels((x - radius, y - radius, x + radius, y + radius)), colour)

    def polygon(self, corners: list[tuple[float, float]], colour: str) -> None:
        self._draw.polygon([(x * self._unit, y * self._unit) for x, y in corners], colour)

    def _pixels(self, box: tuple[float, float, float, float]) -> tuple[int, int, int, int]:
        left, top, right, bottom = (round(edge * self._unit) for edge in box)
        return left, top, right - 1, bottom - 1


def _way_back(pen: _Pen) -> None:
    pen.disc(9, 9, 4, WHITE)
    pen.disc(9, 9, 2, TEAL)
    pen.box((4, 4, 9, 14), 0, TEAL)
    pen.box((6, 5, 9, 7), 0, WHITE)
    pen.box((5, 11, 9, 13), 0, WHITE)
    pen.polygon([(2.5, 6), (6.5, 2.5), (6.5, 9.5)], WHITE)


def _target(pen: _Pen) -> None:
    pen.disc(8, 8, 5.5, WHITE)
    pen.disc(8, 8, 4, TEAL)
    pen.disc(8, 8, 2, WHITE)


def _pause_bars(pen: _Pen) -> None:
    pen.box((4, 4, 7, 12), 0.6, WHITE)
    pen.box((9, 4, 12, 12), 0.6, WHITE)


def _moon(pen: _Pen) -> None:
    pen.disc(8, 8, 5, WHITE)
    pen.disc(10.6, 5.8, 4, INDIGO)


def _exclamation(pen: _Pen, colour: str = INK) -> None:
    pen.box((7, 3, 9, 10), 0.6, colour)
    pen.box((7, 11, 9, 13), 0.6, colour)


def _dots(pen: _Pen) -> None:
    for x in (4.5, 8, 11.5):
        pen.disc(x, 8, 1.2, WHITE)


_LOOKS: dict[IconState, tuple[str, Callable[[_Pen], None]]] = {
    "watching": (TEAL, _way_back),
    "focus": (TEAL, _target),
    "paused": (GREY, _pause_bars),
    "quiet": (INDIGO, _moon),
    "waiting": (AMBER, _exclamation),
}
_BANNER_LOOKS: dict[Urgency, tuple[str, Callable[[_Pen], None]]] = {
    "critical": (RED, partial(_exclamation, colour=WHITE)),
    "normal": _LOOKS["watching"],
    "low": (GREY, _dots),
}


def state_icon(state: IconState) -> Image.Image:
    """Large, for a tray to scale to the sizes that it needs."""
    return _tile(*_LOOKS[state], DRAWN_SIZE)


def banner_icon(urgency: Urgency, size: int) -> Image.Image:
    return scaled(_tile(*_BANNER_LOOKS[urgency], max(DRAWN_SIZE, 4 * size)), size)


def _tile(colour: str, draw_sign: Callable[[_Pen], None], size: int) -> Image.Image:
    pen = _Pen(size)
    pen.box((0, 0, GRID, GRID), 4, colour)
    draw_sign(pen)
    return pen.image


def app_icon(size: int) -> Image.Image:
    return banner_icon("normal", size)


def scaled(icon: Image.Image, size: int) -> Image.Image:
    # Plain averaging keeps edges that lie on the grid sharp; Lanczos would give them a halo.
    return icon.resize((size, size), Image.Resampling.BOX)
