"""Sorts a page's quads into two layers, so that plain colour is filled without a texture.

The fills are drawn first, so a solid quad joins them only if nothing earlier can be under it.
"""

from collections.abc import Iterable
from math import hypot
from typing import NamedTuple

from ui.kit.marks import Motion
from ui.window.paint import View
from ui.window.quads import Bounds, Quads


class Batch(NamedTuple):
    """Quads that move as one."""

    motion: Motion | None
    quads: list[Quads]
    askew: bool = False  # they are worth smoothing as they move


def layers(batches: Iterable[Batch], view: View) -> tuple[list[Batch], list[Batch]]:
    """The fills, and the ink to draw over them."""
    fills, inks = [], []
    inked: list[Bounds] = []
    for motion, all_quads, askew in batches:
        fill, ink = [], []
        for quads in all_quads:
            reach = _swept(quads.bounds, motion, view) if motion else quads.bounds
            if quads.is_solid and _is_clear(reach, inked):
                fill.append(quads)
            else:
                ink.append(quads)
                inked.append(reach)
        if fill:
            fills.append(Batch(motion, fill))
        if ink:
            inks.append(Batch(motion, ink, askew))
    return fills, inks


def _is_clear(bounds: Bounds, others: list[Bounds]) -> bool:
    left, bottom, right, top = bounds
    for x0, y0, x1, y1 in others:  # a loop is quicker than `any`
        if y0 < top and bottom < y1 and x0 < right and left < x1:
            return False
    return True


def _swept(bounds: Bounds, motion: Motion, view: View) -> Bounds:
    """Everywhere that a rectangle can be while it moves into place."""
    x, y = view.point(motion.pivot)
    left, bottom, right, top = bounds[0] - x, bounds[1] - y, bounds[2] - x, bounds[3] - y
    if motion.degrees:
        right = top = hypot(max(-left, right), max(-bottom, top))
        left = bottom = -right
    size, lift = motion.scale, motion.lift * view.scale
    across, up = motion.offset[0] * view.scale, -motion.offset[1] * view.scale
    return (
        x + min(left, left * size + across) - 1,  # the shift is rounded to a pixel
        y + min(bottom, bottom * size + up) + min(lift, 0) - 1,
        x + max(right, right * size + across) + 1,
        y + max(top, top * size + up) + max(lift, 0) + 1,
    )
