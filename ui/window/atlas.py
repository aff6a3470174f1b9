"""A few textures that hold all text and plain drawings, so that a page is drawn in few goes."""

from bisect import insort
from collections import deque
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from kivy.graphics.texture import Texture

from ui.kit.marks import Image

GAP = 1  # clear pixels between neighbours, or a turned one would show a fringe of the next
SLIVER = 12  # a narrower space is not worth keeping track of
WIDEST = 2048  # a Pi 3 allows no longer side
TEXTURES = 3
STENCIL = "luminance"  # one byte to a pixel, which says how much of it the ink covers


class Bitmap(NamedTuple):
    width: int
    height: int
    pixels: bytes  # top row first
    top: int = 0  # how many clear rows were cut from above it


class Sprite(NamedTuple):
    """Where a bitmap lies in a texture, in pixels from its top left."""

    texture: Any
    x: int
    y: int
    width: int
    height: int
    top: int = 0


def _texture(width: int, height: int, format: str) -> Any:
    texture = Texture.create(size=(width, height), colorfmt=format)
    # Most sprites lie pixel for pixel on the screen, where blending neighbours only costs time.
    texture.min_filter = texture.mag_filter = "nearest"
    return texture


def _alone(width: int, height: int, rgba: bytes) -> Sprite:
    texture = _texture(width, height, "rgba")
    texture.blit_buffer(rgba, colorfmt="rgba")
    return Sprite(texture, 0, 0, width, height)


@lru_cache(maxsize=24)
def coloured(make: Callable[..., Bitmap], *arguments: Hashable) -> Sprite:
    """What `make(*arguments)` draws in RGBA, in a texture to itself."""
    return _alone(*make(*arguments)[:3])


_large: WeakKeyDictionary[Image, Sprite] = WeakKeyDictionary()


def of_its_own(image: Image) -> Sprite:
    """An image in a texture to itself, which lasts as long as the image does."""
    if image not in _large:
        sprite = _large[image] = _alone(image.width, image.height, image.rgba)
        sprite.texture.min_filter = sprite.texture.mag_filter = "linear"  # since it is stretched
    return _large[image]


class _Space(NamedTuple):
    """A free rectangle in one of the textures."""

    texture: Any
    x: int
    y: int
    w: int
    h: int

    def area(self) -> int:
        return self.w * self.h


class Atlas:
    """Packs stencils into textures. When they are full it starts one, and forgets the oldest.

    A page on show keeps the textures that it uses.
    """

    def __init__(self, on_forgetting: Callable[[], None]) -> None:
        self.size = WIDEST, 512  # of the next texture
        self._on_forgetting = on_forgetting
        self._textures: deque[Any] = deque()
        self._sprites: dict[Hashable, Sprite] = {}
        self._free: list[_Space] = []  # the smallest first

    def sprite(self, make: Callable[..., Bitmap], *arguments: Hashable) -> Sprite:
        """What `make(*arguments)` draws. It is called only if the atlas does not hold that yet."""
        if (sprite := self._sprites.get((make, arguments))) is None:
            width, height, pixels, top = make(*arguments)
            texture, x, y, *_room = self._take_room(width + GAP, height + GAP)
            texture.blit_buffer(pixels, pos=(x, y), size=(width, height), colorfmt=STENCIL)
            sprite = self._sprites[make, arguments] = Sprite(texture, x, y, width, height, top)
        return sprite

    def suit(self, window_height: int) -> None:
        """A larger window has larger letters, and needs more room for as many pages."""
        self.size = WIDEST, min(max(window_height * 3 // 4, 512), WIDEST)

    def make_room(self) -> None:
        """Start a texture if a headline would not fit. Better now than in the middle of a tap."""
        if not self._space_for(self.size[0] // 2, self.size[1] // 6):
            self._start_another().texture.bind()  # which has Kivy set its memory aside

    def _space_for(self, width: int, height: int) -> _Space | None:
        return next((each for each in self._free if width <= each.w and height <= each.h), None)

    def _start_another(self, width: int = 0, height: int = 0) -> _Space:
        """The whole of a new texture, big enough for at least a bitmap of that size."""
        if len(self._textures) == TEXTURES:
            oldest = self._textures.popleft()
            self._sprites = {k: s for k, s in self._sprites.items() if s.texture is not oldest}
            self._free = [each for each in self._free if each.texture is not oldest]
            self._on_forgetting()
        width, height = max(width, self.size[0]), max(height, self.size[1])
        self._textures.append(texture := _texture(width, height, STENCIL))
        self._free.append(whole := _Space(texture, 0, 0, width, height))
        return whole

    def _take_room(self, width: int, height: int) -> _Space:
        """Take the corner of the smallest space that will do, and split the rest in two."""
        space = self._space_for(width, height) or self._start_another(width, height)
        self._free.remove(space)
        texture, x, y, w, h = space
        # Cut so that the larger part stays as large as it can.
        is_beside_larger = (w - width) * h > w * (h - height)
        beside = _Space(texture, x + width, y, w - width, h if is_beside_larger else height)
        below = _Space(texture, x, y + height, width if is_beside_larger else w, h - height)
        for rest in beside, below:
            if min(rest.w, rest.h) >= SLIVER:
                insort(self._free, rest, key=_Space.area)
        return space
