"""Animates the marks that move into place on a new page."""

from collections.abc import Hashable, Iterable
from typing import Any

from kivy.graphics import Canvas, PopMatrix, PushMatrix, Rotate, Scale, Translate

from ui.kit.marks import Motion
from ui.window.paint import View

STEP = 1 / 60


class _Group:
    def __init__(self, motion: Motion, view: View, drawings: Iterable[Any]) -> None:
        self.motion, self.view = motion, view
        pivot = view.point(motion.pivot)
        self.canvas = Canvas()
        self._shift = Translate()
        self._turn = Rotate(origin=pivot)
        self._size = Scale(1, 1, 1, origin=pivot)
        for each in (PushMatrix(), self._shift, self._turn, self._size, *drawings, PopMatrix()):
            self.canvas.add(each)

    def pose(self, progress: float) -> None:
        """From 0 at the start to 1 in place, slowing as it arrives."""
        motion, left = self.motion, (1 - progress) ** 3
        across, down = (left * length for length in motion.offset)
        up = 4 * motion.lift * left * (1 - left) - down
        self._shift.xy = round(across * self.view.scale), round(up * self.view.scale)
        self._turn.angle = -motion.degrees * left
        size = 1 + (motion.scale - 1) * left
        self._size.xyz = size, size, 1
        self.canvas.opacity = 1 + (motion.opacity - 1) * left


class Animator:
    def __init__(self) -> None:
        self._began: dict[Hashable, float] = {}
        self._groups: list[_Group] = []
        self._moving: list[_Group] = []
        self._stepped = 0.0

    @property
    def moving(self) -> bool:
        return bool(self._moving)

    def turn_page(self, motions: Iterable[Motion], now: float) -> None:
        """Note a new page's motions. Those that the last page had too do not start again."""
        for group in self._groups:
            group.canvas.clear()
        self._groups, self._moving = [], []
        self._began = {motion.key: self._began.get(motion.key, now) for motion in motions}

    def is_under_way(self, motion: Motion, now: float) -> bool:
        return self._progress(motion, now) < 1

    def group(self, motion: Motion, view: View, drawings: Iterable[Any], now: float) -> Any:
        """A canvas that holds the drawings, posed for this instant."""
        group = _Group(motion, view, drawings)
        self._groups.append(group)
        if self._pose(group, now):
            self._moving.append(group)
        return group.canvas

    def step(self, now: float) -> None:
        if self._moving and now - self._stepped >= STEP * 0.9:
            self._stepped = now
            self._moving = [group for group in self._moving if self._pose(group, now)]

    def finish(self) -> None:
        self._began = dict.fromkeys(self._began, float("-inf"))
        for group in self._moving:
            group.pose(1)
        self._moving = []

    def _pose(self, group: _Group, now: float) -> bool:
        """True while it has further to go."""
        progress = self._progress(group.motion, now)
        group.pose(min(max(progress, 0), 1))
        return progress < 1

    def _progress(self, motion: Motion, now: float) -> float:
        return (now - self._began[motion.key] - motion.delay) / motion.seconds
