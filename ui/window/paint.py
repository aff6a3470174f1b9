"""Turns a page's marks into rectangles from the atlas, aligned to whole pixels."""

from array import array
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import zip_longest
from math import cos, radians, sin
from typing import NamedTuple

from msgspec.structs import replace

from ui.kit import theme, typeset
from ui.kit.box import Box
from ui.kit.marks import Art, Mark, Panel, Picture, Pixels, Point, Text, Turn
from ui.kit.theme import Colour
from ui.window import bitmaps, lettering
from ui.window.atlas import Atlas, Sprite, coloured, of_its_own
from ui.window.bitmaps import MARGIN, is_one_colour
from ui.window.quads import OWN_COLOURS, Quads

# Where the baseline lies below the middle of a line, as a share of the size.
BASELINE = 0.355
SMALL_PANEL = 4096  # pixels; a larger one is nine pieces of a small square, stretched
THICKEN_EVERY = 28  # pixels of size for each pixel of added weight


class View(NamedTuple):
    """Converts a page's coordinates (top down) to the window's pixels (bottom up)."""

    scale: float
    height: int
    han: str = ""  # the language's letter forms; being here, they are part of every cache's key

    def place(self, box: Box) -> tuple[int, int, int, int]:
        left, right = round(box.x * self.scale), round(box.right * self.scale)
        top, bottom = round(box.y * self.scale), round(box.bottom * self.scale)
        return left, self.height - bottom, max(right - left, 1), max(bottom - top, 1)

    def point(self, point: Point) -> tuple[int, int]:
        return round(point[0] * self.scale), self.height - round(point[1] * self.scale)


class Placed(NamedTuple):
    run: lettering.Run
    x: int
    y: int


# From and to in the window, then from and to in the sprite, which counts from its top left.
Span = tuple[float, float, float, float]


class Piece(NamedTuple):
    """A sprite in the window. Each span across makes a quad with each span up."""

    sprite: Sprite
    across: list[Span]
    up: list[Span]
    is_solid: bool = False


def paint(mark: Mark, view: View) -> tuple[Quads, ...]:
    """The mark where it ends up, which is the same whichever motion brings it there."""
    if isinstance(mark, Panel | Text) or (isinstance(mark, Art) and is_one_colour(mark.svg)):
        if mark.motion:
            return _inked(replace(mark, motion=None), view, mark.motion.degrees != 0)
        return _inked(mark, view, False)
    return (_quads(_in_its_own_colours(mark, view), OWN_COLOURS, mark.turn, view),)


@lru_cache(maxsize=600)
def _inked(mark: Panel | Text | Art, view: View, spins: bool) -> tuple[Quads, ...]:
    colour = rgb(mark.colour)
    lights = _highlights(mark, view) if isinstance(mark, Text) and mark.lit else ()
    return (
        *(quads for light in lights for quads in _inked(light, view, spins)),
        *(_quads(piece, colour, mark.turn, view) for piece in _stencils(mark, view, spins)),
    )


atlas = Atlas(on_forgetting=_inked.cache_clear)  # or the cache would keep old textures alive


def showing(marks: list[Mark]) -> list[Mark]:
    """Leave out repeats, and any panel that the next one hides, such as a key under its tint."""
    marks = list(dict.fromkeys(marks))
    return [
        mark
        for mark, over in zip_longest(marks, marks[1:])
        if not (
            isinstance(over, Panel)
            and mark.box == over.box
            and isinstance(mark, Panel)
            and replace(mark, colour=over.colour) == over
        )
    ]


def on_ground(marks: list[Mark], whole: Box) -> tuple[Colour, list[Mark]]:
    """The colour to clear the window with, and what to paint on it.

    Clearing is far quicker than painting, so a flood of colour becomes the ground.
    """
    match marks:
        case [Panel(Box(0, 0, w, h), colour, 0, 0, turn=None, motion=None), *others] if (
            w >= whole.w and h > whole.h / 2
        ):
            rest = Panel(Box(0, h, w, whole.h - h), theme.BACKGROUND, 0, 0)
            return colour, [rest, *others] if h < whole.h else others
    return theme.BACKGROUND, marks


@cache
def rgb(colour: str) -> tuple[float, ...]:
    return tuple(part / 255 for part in bytes.fromhex(colour[1:]))


def setting_of(mark: Text, view: View) -> typeset.Setting:
    # Our own words shrink further rather than be lost; the looks test reports it.
    least = mark.least if mark.elide else typeset.SIZES[-1]
    w, h = mark.box.w, mark.box.h
    return lettering.fit(
        mark.text, mark.size, mark.bold, w, h, view.scale, least, mark.ending, view.han
    )


def set_text(mark: Text, view: View) -> list[Placed]:
    setting = setting_of(mark, view)
    x, y, w, h = view.place(mark.box)
    pixels = round(setting.size * view.scale)
    leading = pixels * typeset.LEADING
    top = y + h if mark.top else y + (h + leading * len(setting.lines)) / 2
    placed = []
    for number, line in enumerate(setting.lines):
        runs = lettering.line_of(line, pixels, mark.bold, view.han) if line else ()
        spare = w - sum(run.width for run in runs)
        left = x + {"left": 0, "centre": spare // 2, "right": spare}[mark.align]
        baseline = round(top - leading * (number + 0.5) - pixels * BASELINE)
        for run in runs:
            placed.append(Placed(run, left, baseline + run.ascent - run.height))
            left += run.width
    return placed


def _highlights(mark: Text, view: View) -> Iterator[Panel]:
    """A panel behind each lit part of a text that is set from the left."""
    setting = setting_of(mark, view)
    pixels = round(setting.size * view.scale)
    leading = pixels * typeset.LEADING / view.scale
    top = mark.box.y + (0 if mark.top else (mark.box.h - leading * len(setting.lines)) / 2)

    def width(text: str) -> float:
        runs = lettering.line_of(text, pixels, mark.bold, view.han) if text else ()
        return sum(run.width for run in runs) / view.scale

    at = 0
    for number, line in enumerate(setting.lines):
        if (at := mark.text.find(line.removesuffix("…"), at)) < 0:
            return
        for start, end in mark.lit:
            if start < at + len(line) and end > at:
                left, right = width(line[: max(0, start - at)]), width(line[: end - at])
                box = Box(mark.box.x + left, top + number * leading, right - left, leading)
                yield Panel(box.inset(-2, 0.5), theme.WARNING, 5, 0, turn=mark.turn)
        at += len(line)


def _picture(mark: Picture, view: View) -> Piece:
    image, whole = mark.image, mark.whole
    x, y, w, h = view.place(mark.box)
    left, right = (
        (edge - whole.x) / whole.w * image.width for edge in (mark.box.x, mark.box.right)
    )
    top, bottom = (
        (edge - whole.y) / whole.h * image.height for edge in (mark.box.y, mark.box.bottom)
    )
    return Piece(of_its_own(image), [(x, x + w, left, right)], [(y, y + h, bottom, top)])


def _in_its_own_colours(mark: Art | Pixels | Picture, view: View) -> Piece:
    x, y, w, h = view.place(mark.box)
    match mark:
        case Art():
            sprite = coloured(bitmaps.of_art, mark.svg, mark.colour, w, h)
            return _hung(sprite, x - MARGIN, y + h + MARGIN)
        case Pixels():
            sprite = coloured(bitmaps.of_squares, mark.rows)
            across, down = sprite.width, sprite.height
            side = max(1, min(w // across, h // down))
            x, y = x + (w - across * side) // 2, y + (h - down * side) // 2
            return Piece(
                sprite, [(x, x + across * side, 0, across)], [(y, y + down * side, down, 0)]
            )
    return _picture(mark, view)


def _stencils(mark: Panel | Text | Art, view: View, spins: bool) -> Iterator[Piece]:
    match mark:
        case Panel():
            yield from _panel(mark, view, needs_soft_edges=spins or _is_askew(mark.turn))
        case Text():
            yield from _letters(mark, view)
        case Art():
            x, y, w, h = view.place(mark.box)
            sprite = atlas.sprite(bitmaps.stencil_of_art, mark.svg, w, h)
            yield _hung(sprite, x - MARGIN, y + h + MARGIN)


def _letters(mark: Text, view: View) -> Iterator[Piece]:
    """Large text in a font with no bold is drawn again a little aside, to thicken it."""
    size = setting_of(mark, view).size * view.scale
    aside = int(size / THICKEN_EVERY)
    shifts = {(0, 0), (aside, 0), (0, aside // 2), (aside, aside // 2)}
    for run, x, y in set_text(mark, view):
        if run.width:
            sprite = atlas.sprite(lettering.bitmap_of, run, round(size))
            for across, up in shifts if run.thin else [(0, 0)]:
                yield _hung(sprite, x + across, y + run.height + up)


def _hung(sprite: Sprite, left: int, top: int) -> Piece:
    """A whole sprite, by the corner that its bitmap had before any rows were cut."""
    w, h, top = sprite.width, sprite.height, top - sprite.top
    return Piece(sprite, [(left, left + w, 0, w)], [(top - h, top, h, 0)])


def _panel(mark: Panel, view: View, *, needs_soft_edges: bool) -> Iterator[Piece]:
    x, y, w, h = view.place(mark.box)
    outline = round(mark.outline * view.scale)
    radius = max(min(round(mark.radius * view.scale), w // 2, h // 2), outline)
    if w * h <= SMALL_PANEL:
        sprite = atlas.sprite(bitmaps.of_panel, w, h, radius, outline)
        yield _hung(sprite, x - MARGIN, y + h + MARGIN)
        return
    sprite = atlas.sprite(bitmaps.of_panel, 2 * radius + 2, 2 * radius + 2, radius, outline)

    def stretched(start: int, length: int) -> list[Span]:
        """The two ends as they are, and the sprite's middle drawn out between them."""
        start, end, side = start - MARGIN, start + length + MARGIN, sprite.width
        corner = min(side, end - start) / 2
        return [
            (start, start + corner, 0, corner),
            (start + corner, end - corner, side / 2, side / 2),
            (end - corner, end, side - corner, side),
        ]

    across, up = stretched(x, w), stretched(y, h)
    if outline:
        yield Piece(sprite, across, up[::2])
        yield Piece(sprite, across[::2], up[1:2])
    elif needs_soft_edges:
        yield Piece(sprite, across, up)
    else:
        # A solid band, and each rounded end by itself, so that what lies between is clear of ink.
        middle = sprite.width / 2
        wide: list[Span] = [(x, x + w, middle, middle)]
        tall: list[Span] = [(y, y + h, middle, middle)]
        if not radius:
            yield Piece(sprite, wide, tall, is_solid=True)
        elif w > h:
            yield Piece(sprite, across[1:2], tall, is_solid=True)
            yield from (Piece(sprite, [end], up) for end in across[::2])
        else:
            yield Piece(sprite, wide, up[1:2], is_solid=True)
            yield from (Piece(sprite, across, [end]) for end in up[::2])


def _is_askew(turn: Turn | None) -> bool:
    return bool(turn and turn.degrees % 90)


def _quads(piece: Piece, colour: tuple[float, ...], turn: Turn | None, view: View) -> Quads:
    texture, in_x, in_y, *_size = piece.sprite
    numbers: list[float] = []
    wide, tall = texture.size
    r, g, b = colour
    for left, right, u0, u1 in piece.across:
        u0, u1 = (in_x + u0) / wide, (in_x + u1) / wide
        for bottom, top, v0, v1 in piece.up:
            v0, v1 = (in_y + v0) / tall, (in_y + v1) / tall
            numbers += (left, bottom, u0, v0, r, g, b, right, bottom, u1, v0, r, g, b)
            numbers += (right, top, u1, v1, r, g, b, left, top, u0, v1, r, g, b)
    if turn:
        x, y = view.point(turn.pivot)
        along, across = cos(radians(turn.degrees)), sin(radians(turn.degrees))
        for at in range(0, len(numbers), 7):
            dx, dy = numbers[at] - x, numbers[at + 1] - y
            numbers[at : at + 2] = x + dx * along + dy * across, y + dy * along - dx * across
    xs, ys = numbers[::7], numbers[1::7]
    bounds = min(xs), min(ys), max(xs), max(ys)
    return Quads(texture, _is_askew(turn), array("f", numbers).tobytes(), bounds, piece.is_solid)
