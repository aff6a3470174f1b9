"""The widgets: one stage that shows a page, and a key for each of its targets."""

import time
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any

from kivy.core.window import Window
from kivy.graphics import Color, InstructionGroup, Rectangle
from kivy.uix.widget import Widget

from companion.table.scheduler import Timer
from companion.words import customs
from ui.kit import theme
from ui.kit.box import Box
from ui.kit.marks import Mark, Motion, Panel, Point
from ui.kit.page import Page, Target
from ui.shell.host import Host
from ui.window.ahead import paint_ahead
from ui.window.animator import Animator
from ui.window.echoes import Echoes, Touch
from ui.window.layers import Batch, layers
from ui.window.paint import View, atlas, on_ground, paint, rgb, showing
from ui.window.quads import FILL_SHADER, INK_SHADER, canvas_for_meshes, fill_meshes, meshes

KEY_FILLS = {style.fill for style in theme.Style}


class Key(Widget):
    """A touch target. It acts as the finger lands, since waiting for the lift feels slow."""

    target: Target

    def __init__(self, on_press: Callable[[Target, float, float], None]) -> None:
        super().__init__()
        self._on_press = on_press
        self._place = (0, 0, 0, 0)

    def stand_for(self, target: Target, place: tuple[int, int, int, int]) -> None:
        self.target = target
        if place != self._place:
            self._place, self.pos, self.size = place, place[:2], place[2:]

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        self._on_press(self.target, *touch.pos)
        return True


class Stage(Widget):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self.host = host
        self.page = Page()
        self.view = View(1, theme.HEIGHT)
        self.keys: list[Key] = []
        self.animator = Animator()
        self._spare: list[Key] = []
        self._shown: tuple[list[Mark], View] | None = None
        self._pressed: Target | None = None
        self._ahead: Iterator[bool] = iter(())
        self._echoes = Echoes()
        self._dragging: dict[int, Point] = {}  # the fingers that landed on no key
        self._veiled: tuple[Panel | None, list[Box], float, View] | None = None
        self._unveiling = Timer()
        self._fills, self._ink, self._outline, self._shade = (InstructionGroup() for _ in range(4))
        under, over = canvas_for_meshes(FILL_SHADER), canvas_for_meshes(INK_SHADER)
        under.add(self._fills)
        over.add(self._ink)
        over.add(self._outline)
        for layer in under, over, self._shade:
            self.canvas.before.add(layer)
        self.bind(size=lambda *_size: self.refresh())

    def refresh(self) -> None:
        scale = min(self.width / theme.WIDTH, self.height / theme.HEIGHT)
        if scale <= 0:
            return
        self.page = self.host.page(self.width / scale, self.height / scale, scale)
        self.view = View(scale, round(self.height), customs().han)
        self._place_keys()
        self._paint()
        self._paint_veil()

    def paint_ahead(self) -> bool:
        """Do a little for the pages that may come next. False when nothing is left to do."""
        return next(self._ahead, False)

    def on_touch_down(self, touch: Any) -> bool:
        if getattr(touch, "is_mouse_scrolling", False):
            return True
        x, y = touch.x / self.view.scale, touch.y / self.view.scale
        if self._echoes.is_echo(Touch(touch.uid, touch.device, x, y, self.host.now())):
            return True
        # Kivy stamps a touch as it reads it, which can be a frame or more before it gets here.
        spot, age = (x, self.height / self.view.scale - y), time.time() - touch.time_start
        if self.host.press_pad(touch.uid, spot, age):
            return True
        is_on_no_key = self.host.touched() and not super().on_touch_down(touch)
        if is_on_no_key and not self.host.taps.is_second_half(spot, self.host.now()):
            self.host.touch(spot)
            self._dragging[touch.uid] = spot
        self.refresh()
        return True

    def on_touch_move(self, touch: Any) -> bool:
        by_frame = touch.device in ("sdl", "mouse")
        self.host.table.buttons.pads.rate.note(touch.uid, touch.time_update, by_frame=by_frame)
        if start := self._dragging.pop(touch.uid, None):
            other = next(iter(self._dragging.values()), None)
            end = touch.x / self.view.scale, (self.height - touch.y) / self.view.scale
            self._dragging[touch.uid] = end
            if self.host.drag(start, end, other):
                self.refresh()
        return True

    def on_touch_up(self, touch: Any) -> bool:
        self._echoes.lifted(touch.uid)
        self._dragging.pop(touch.uid, None)
        self.host.release_pad(touch.uid)
        if self._pressed:
            self._pressed = None
            self._paint_veil()
        return True

    def _press(self, target: Target, x: float, y: float) -> None:
        if self.host.tap(target, (x / self.view.scale, (self.height - y) / self.view.scale)):
            self._pressed = target

    def _place_keys(self) -> None:
        targets = self.page.targets
        while len(self.keys) > len(targets):
            self._spare.append(self.keys.pop())
            self.remove_widget(self._spare[-1])
        while len(self.keys) < len(targets):
            self.keys.append(self._spare.pop() if self._spare else Key(self._press))
            self.add_widget(self.keys[-1])
        for key, target in zip(self.keys, targets, strict=True):
            key.stand_for(target, self.view.place(target.box))

    def _paint(self) -> None:
        if (self.page.marks, self.view) == self._shown:
            return
        self._shown = list(self.page.marks), self.view
        marks = showing(self.page.marks)
        top = self.host.nav.top
        self._ahead = paint_ahead(top, self.page, self.view) if top and marks else iter(())
        self._fills.clear()
        self._ink.clear()
        atlas.suit(self.view.height)
        ground, marks = on_ground(marks, self.page.whole)
        Window.clearcolor = (*rgb(ground), 1)
        now = self.host.now()
        self.animator.turn_page((mark.motion for mark in marks if mark.motion), now)
        if not self.host.table.settings.display.motion:
            self.animator.finish()
        fills, inks = layers(self._batches(marks, now), self.view)
        for motion, quads, _askew in fills:
            fading = bool(motion and motion.opacity < 1)
            self._add(self._fills, fill_meshes(quads, fading=fading), motion, now)
        for motion, quads, askew in inks:
            self._add(self._ink, meshes(quads, askew=askew), motion, now)

    def _batches(self, marks: list[Mark], now: float) -> Iterator[Batch]:
        def motion_of(mark: Mark) -> Motion | None:
            motion = mark.motion
            return motion if motion and self.animator.is_under_way(motion, now) else None

        for motion, same in groupby(marks, motion_of):
            group = list(same)
            drawn = [quads for mark in group for quads in paint(mark, self.view)]
            yield Batch(motion, drawn, self._is_worth_smoothing(group, motion))

    def _add(self, layer: Any, drawings: Iterable[Any], motion: Motion | None, now: float) -> None:
        if motion:
            drawings = [self.animator.group(motion, self.view, drawings, now)]
        for drawing in drawings:
            layer.add(drawing)

    def _is_worth_smoothing(self, group: list[Mark], motion: Motion | None) -> bool:
        """Whether the marks turn or grow as they move. Smoothing a backdrop costs too much."""
        whole = self.page.whole
        turns = bool(motion and (motion.degrees or motion.scale != 1))
        return turns and all(mark.box.w * mark.box.h < whole.w * whole.h / 2 for mark in group)

    def _paint_veil(self) -> None:
        """What lies over the page: a held key's outline, and shade on dead keys or a dim screen."""
        outline, held = None, self._pressed
        if held and any(
            (each.name, each.box) == (held.name, held.box) for each in self.page.targets
        ):
            outline = Panel(held.box, theme.TEXT, theme.RADIUS, 2)
        covered = self._covered_keys()
        if (veil := (outline, covered, self.host.shade, self.view)) == self._veiled:
            return
        self._veiled = veil
        self._outline.clear()
        for mesh in meshes(paint(outline, self.view) if outline else ()):
            self._outline.add(mesh)
        self._shade.clear()
        for place in map(self.view.place, covered):
            self._shade.add(Color(*rgb(theme.BACKGROUND), 0.7))
            self._shade.add(Rectangle(pos=place[:2], size=place[2:]))
        if self.host.shade:
            self._shade.add(Color(0, 0, 0, self.host.shade))
            self._shade.add(Rectangle(pos=self.pos, size=self.size))

    def _covered_keys(self) -> list[Box]:
        """The keys that are dead because pads have just been there. A timer brings them back."""
        self._unveiling.cancel()
        hands, now = self.host.taps.hands, self.host.now()
        if hands.covers_until(self.page.whole) <= now:
            return []
        boxes = {each.box for each in self.page.targets if hands.covers_until(each.box) > now}
        wait = hands.covers_until(self.page.whole) - now
        self._unveiling = self.host.scheduler.later(wait, self._paint_veil)
        panels = (mark for mark in self.page.marks if isinstance(mark, Panel))
        return sorted({each.box for each in panels if each.colour in KEY_FILLS} & boxes)
