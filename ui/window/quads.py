"""Coloured rectangles cut from the atlas, and the meshes that draw many of them at once.

Kivy's own shapes each cost a buffer and a call to GL, and a busy page has hundreds.
"""

from array import array
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import groupby
from operator import itemgetter
from struct import Struct
from typing import Any, NamedTuple

from kivy.graphics import Callback, Mesh, RenderContext
from kivy.graphics.opengl import GL_BLEND, glDisable, glEnable

FORMAT = [(b"vPosition", 2, "float"), (b"vTexCoords0", 2, "float"), (b"vColour", 3, "float")]
QUAD = Struct("28f")  # four corners in that format, going round
MOST_QUADS = 2048  # in one mesh; the busiest page has about 1,000

VERTEX_SHADER = """$HEADER$
attribute vec3 vColour;

void main(void) {
    frag_color = vec4(vColour, opacity);
    tex_coord0 = vTexCoords0;
    gl_Position = projection_mat * modelview_mat * vec4(vPosition, 0.0, 1.0);
}
"""
# A stencil is inked in the quad's colour. A negative red asks for the texture's own colours.
OWN_COLOURS = (-1.0, 0.0, 0.0)
INK_SHADER = """$HEADER$
void main(void) {
    vec4 texel = texture2D(texture0, tex_coord0);
    vec4 inked = frag_color.r < -0.5 ? texel : vec4(frag_color.rgb, texel.r);
    gl_FragColor = vec4(inked.rgb, inked.a * frag_color.a);
}
"""
FILL_SHADER = """$HEADER$
void main(void) {
    gl_FragColor = frag_color;
}
"""

Bounds = tuple[float, float, float, float]  # left, bottom, right and top, in the window's pixels


class Quads(NamedTuple):
    texture: Any
    askew: bool  # their pixels fall between the screen's
    packed: bytes
    bounds: Bounds
    is_solid: bool  # all ink, so they look the same without the texture


def canvas_for_meshes(shader: str) -> Any:
    return RenderContext(
        vs=VERTEX_SHADER, fs=shader, use_parent_projection=True, use_parent_modelview=True
    )


def meshes(drawn: Iterable[Quads], *, askew: bool = False) -> Iterator[Any]:
    """Make as few meshes as can draw the quads in order: one for each run of a texture.

    `askew` is for quads that will all be turned or scaled.
    """
    for (texture, is_askew), same in groupby(drawn, itemgetter(0, 1)):
        is_smoothed = (askew or is_askew) and texture.mag_filter == "nearest"
        if is_smoothed:
            yield Callback(partial(_filter, texture, "linear"))
        yield from _meshes_of(same, texture)
        if is_smoothed:
            yield Callback(partial(_filter, texture, "nearest"))


def fill_meshes(solid: Iterable[Quads], *, fading: bool) -> list[Any]:
    """Make the meshes of solid quads, which need no blending either unless they fade."""
    drawings = list(_meshes_of(solid, None))
    if fading:
        return drawings
    return [Callback(partial(_blend, glDisable)), *drawings, Callback(partial(_blend, glEnable))]


def _meshes_of(drawn: Iterable[Quads], texture: Any) -> Iterator[Any]:
    packed = b"".join([quads.packed for quads in drawn])
    for start in range(0, len(packed), MOST_QUADS * QUAD.size):
        some = packed[start : start + MOST_QUADS * QUAD.size]
        vertices, indices = array("f", some), _triangles()[: len(some) // QUAD.size * 6]
        yield Mesh(
            fmt=FORMAT, mode="triangles", vertices=vertices, indices=indices, texture=texture
        )


def _blend(switch: Callable[[int], None], _instruction: Any) -> bool:
    switch(GL_BLEND)
    return True


def _filter(texture: Any, how: str, _instruction: Any) -> bool:
    texture.min_filter = texture.mag_filter = how
    texture.bind()
    return True  # or Kivy would draw frame after frame


@cache
def _triangles() -> "array[int]":
    firsts = range(0, 4 * MOST_QUADS, 4)
    return array("H", [first + corner for first in firsts for corner in (0, 1, 2, 2, 3, 0)])
