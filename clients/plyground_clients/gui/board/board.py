"""A scene on the screen: animated, marked, and played with the pointer or the keyboard."""

import time
from collections.abc import Callable, Iterator, Sequence

import pygame
from msgspec.structs import replace
from pygame import Surface, Vector2

from plyground.primitives import turned
from plyground.scene import Scene, Shape, Spot
from plyground.theme import resolve
from plyground_clients.gui.board import marks
from plyground_clients.gui.board.entry import Entry
from plyground_clients.gui.board.marks import Idea
from plyground_clients.gui.board.motion import THINGS, Motion
from plyground_clients.gui.board.picture import Layer, Picture, drawable
from plyground_clients.gui.board.writer import Writer

_BLANK = Scene(1, 1, ())
#: By the names that scenes use.
ARROW_KEYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
#: Pixels that the pointer must travel for a press to become a drag.
_SLACK = 5


def key_name(key: int) -> str:
    """A key as scenes name it."""
    return "shift" if key in (pygame.K_LSHIFT, pygame.K_RSHIFT) else pygame.key.name(key)


class Board:
    """Calls `on_move` with each move that is entered, and takes no other until `show` or `undo`.

    A pad's moves are the exception: people type faster than a server answers.
    """

    def __init__(self, on_move: Callable[[str], None] = lambda move: None) -> None:
        self._on_move = on_move
        self.entry, self.writer = Entry(_BLANK), Writer()
        #: Where the picture is on the screen.
        self.box = pygame.Rect()
        self._room, self._theme, self._turned = pygame.Rect(0, 0, 1, 1), "light", False
        self._scene, self._last = _BLANK, ""
        self._picture = Picture(_BLANK, (1, 1), self._theme)
        self._frame, self._frame_is_stale = Surface((1, 1)), True
        self._motion: Motion | None = None
        self._started = 0.0
        self._ideas: Sequence[Idea] = ()
        self._marks: list[Layer] | None = None
        self._hovered: Spot | None = None
        self._entered = False
        self._carried: str | None = None  # the id of the piece that follows the picked spots
        self._pressed: Vector2 | None = None
        self._dragged_to: Vector2 | None = None
        self._picked_before_press = False

    @property
    def moving(self) -> bool:
        return self._progress() < 1

    @property
    def waiting(self) -> bool:
        """Whether a move has been entered, and not yet answered."""
        return self._entered

    @property
    def captures(self) -> bool:
        """Whether the latest change of scene took a piece away."""
        return self._motion is not None and self._motion.takes

    def show(
        self, scene: Scene, last: str = "", *, animate: bool = True, forward: bool = True
    ) -> None:
        """Go on to a scene, which the move `last` led to."""
        self._scene, self._last = drawable(scene), last
        origins = self._origins()
        if self._entered:
            self.entry.clear()
        self._entered = False
        self.entry.show(turned(self._scene) if self._turned else self._scene)
        self._repaint(origins if animate else None, forward)

    def undo(self) -> None:
        """Forget a move that was begun, or entered and refused."""
        origins = self._origins()
        self._entered, self._pressed, self._dragged_to = False, None, None
        self.entry.clear()
        self.writer.refused()
        self._repaint(origins, forward=False)

    def suggest(self, ideas: Sequence[Idea]) -> None:
        if ideas != self._ideas:
            self._ideas, self._marks = ideas, None

    def arrange(self, room: pygame.Rect, theme: str, is_turned: bool) -> None:
        if (room, theme, is_turned) != (self._room, self._theme, self._turned):
            self._room, self._theme, self._turned = room.copy(), theme, is_turned
            self.entry.show(turned(self._scene) if is_turned else self._scene)
            self._repaint(None)

    def where(self, name: str) -> tuple[int, int]:
        """The middle of a spot on the screen."""
        x, y = self._picture.pixel(self.entry.spots[name].centre)
        return self.box.x + x, self.box.y + y

    def draw(self, target: Surface, focused: bool = False) -> None:
        dragged = None
        if self._dragged_to:
            dragged = next((x for x in self._picture.layers if x.shape.id == self._carried), None)
        if self._motion and (t := self._progress()) < 1:
            self._motion.draw(self._frame, t)
            self._frame_is_stale = True
        elif self._frame_is_stale:
            self._frame.fill(resolve("background", self._theme))
            for layer in self._picture.layers:
                if layer is not dragged:
                    layer.press(self._frame)
            self._frame_is_stale = False
        target.blit(self._frame, self.box)
        if self._marks is None:
            self._marks = self._layers(self._marked())
        outer = target.get_clip()
        target.set_clip(self.box.clip(outer))
        for layer in self._marks + self._layers(self._pointed(focused)):
            layer.stamp.press(target, self.box.x + layer.x, self.box.y + layer.y)
        target.set_clip(outer)
        if dragged and self._dragged_to:
            dragged.stamp.press(target, round(self._dragged_to.x), round(self._dragged_to.y))

    def hover(self, pixel: Vector2) -> None:
        x, y = (pixel - self.box.topleft) / self._picture.scale
        self._hovered = self.entry.spot_at((x, y)) if self.box.collidepoint(pixel) else None

    def press(self, pixel: Vector2, button: int) -> None:
        self.hover(pixel)
        entry, name = self.entry, self._hovered.name if self._hovered else None
        entry.cursor = None
        if name and self.writer.takes(name) and button == pygame.BUTTON_LEFT:
            self._write(name, bool(pygame.key.get_mods() & pygame.KMOD_SHIFT))
            return
        if self._entered:
            return
        if button == pygame.BUTTON_RIGHT:
            self._flag_or_undo(name)
        elif button == pygame.BUTTON_LEFT:
            # A press on the piece in hand may begin a drag, so it is put down only on release.
            held = entry.carries and name == entry.picked[-1] and name not in entry.targets
            self._picked_before_press = held
            if not held:
                self._click(name)
            self._pressed = pixel if entry.carries else None

    def drag(self, pixel: Vector2) -> None:
        if self._pressed is None or self._carried is None:
            return
        if self._dragged_to is None and pixel.distance_to(self._pressed) >= _SLACK:
            self._dragged_to, self._motion, self._frame_is_stale = pixel, None, True
        elif self._dragged_to is not None:
            self._dragged_to = pixel

    def release(self, pixel: Vector2) -> None:
        self.hover(pixel)
        name = self._hovered.name if self._hovered else None
        pressed, self._pressed = self._pressed, None
        if pressed is None or not self.entry.picked:
            return
        if name in self.entry.targets and name != self.entry.picked[-1]:
            self._click(name)
        elif self._dragged_to is not None:
            origins, self._dragged_to = self._origins(), None
            self._repaint(origins, forward=False)
        elif self._picked_before_press:
            self.undo()

    def key(self, name: str, held: set[str]) -> bool:
        """Take a key, which is among those `held`. Returns whether it meant something here."""
        entry = self.entry
        if entry.scene.pad and self._write_key(name, "shift" in held):
            return True
        if self._entered and name not in ARROW_KEYS:
            return False
        if not self._entered and (move := entry.press(held) or entry.press({name})):
            self.enter(move)
        elif name in ARROW_KEYS and entry.spots:
            if not any(key in ARROW_KEYS for action in entry.choices for key in action.keys):
                entry.steer(*ARROW_KEYS[name])
        elif name in ("return", "enter", "space") and entry.cursor:
            self._click(entry.cursor.name)
            if entry.carries:
                entry.cursor = entry.spots[min(entry.targets)]
        elif name == "f" and entry.scene.flaggable and (spot := entry.cursor or self._hovered):
            self._flag_or_undo(spot.name)
        elif name in ("escape", "backspace") and entry.picked:
            self.undo()
        else:
            return False
        return True

    def enter(self, move: str) -> None:
        if not self._entered:
            self._entered, self._marks = True, None
            self._on_move(move)

    def _write_key(self, name: str, shifted: bool) -> bool:
        if name in ARROW_KEYS:
            self.writer.steer(*ARROW_KEYS[name])
        elif button := self.writer.button_for(name):
            self._write(button, shifted)
        elif name == "escape" and self.writer.chosen:
            self.writer.chosen = None
        else:
            return False
        self._marks = None
        return True

    def _write(self, name: str, shifted: bool) -> None:
        move, self._marks = self.writer.touch(name, shifted), None
        if move:
            self.writer.wrote(move)
            self._entered = True
            self._on_move(move)

    def _flag_or_undo(self, name: str | None) -> None:
        if name and not self.entry.picked:
            self.entry.flag(name)
            self._marks = None
        else:
            self.undo()

    def _click(self, name: str | None) -> None:
        origins, self._dragged_to = self._origins(), None
        move = self.entry.click(name)
        self._marks = None
        if self._carried or self._piece_in_hand():
            self._repaint(origins, forward=False)
        if move:
            self.enter(move)

    def _piece_in_hand(self) -> Shape | None:
        """The topmost thing on the first spot of a move that goes from spot to spot."""
        entry = self.entry
        if not entry.picked or entry.any_order or not (entry.targets or entry.picked[1:]):
            return None
        for shape in reversed(entry.scene.shapes):
            if shape.id and isinstance(shape, THINGS):
                spot = entry.spot_at((shape.x, shape.y))
                if spot and spot.name == entry.picked[0]:
                    return shape
        return None

    def _origins(self) -> dict[str, Vector2]:
        """Where the things are that are not where the last scene had them."""
        origins = self._motion.places(t) if self._motion and (t := self._progress()) < 1 else {}
        if self._carried and self._dragged_to:
            origins[self._carried] = self._dragged_to - self.box.topleft
        elif self._carried and self.entry.picked[1:]:
            for layer in self._picture.layers:
                if layer.shape.id == self._carried:
                    origins.setdefault(self._carried, Vector2(layer.x, layer.y))
        return origins

    def _repaint(self, origins: dict[str, Vector2] | None, forward: bool = True) -> None:
        """Make the picture anew and, unless `origins` is None, move towards it."""
        scene, before, piece = self.entry.scene, self._picture, self._piece_in_hand()
        self._carried = piece.id if piece else None
        self.writer.show(scene)
        if piece is None:
            self._pressed = self._dragged_to = None
        elif self.entry.picked[1:]:
            x, y = self.entry.spots[self.entry.picked[-1]].centre
            rest = (shape for shape in scene.shapes if shape is not piece)
            scene = replace(scene, shapes=(*rest, replace(piece, x=x, y=y)))
        self._picture = after = Picture(scene, self._room.size, self._theme, before)
        self.box = pygame.Rect((0, 0), after.size).move_to(center=self._room.center)
        if self._frame.size != after.size:
            self._frame = Surface(after.size)
        self._frame_is_stale, self._marks, self._motion = True, None, None
        if origins is not None and before.size == after.size and not self._dragged_to:
            self._motion, self._started = Motion(before, after, origins, forward), time.monotonic()

    def _progress(self) -> float:
        if self._motion is None or not self._motion.seconds:
            return 1.0
        return min(1.0, (time.monotonic() - self._started) / self._motion.seconds)

    def _marked(self) -> Iterator[Shape]:
        entry = self.entry
        if self._last and not entry.scene.pad:  # where it would look like the chosen cell
            yield from marks.last_move(entry.scene, self._last)
        yield from self.writer.shapes()
        if len(entry.picked) < 2 or entry.any_order:  # or the piece has left the arrows behind
            yield from marks.ideas(entry.scene, self._ideas)
        yield from marks.picks_and_flags(entry)
        if not self._entered:
            yield from marks.targets(entry)

    def _pointed(self, focused: bool) -> Iterator[Shape]:
        entry = self.entry
        name = self._hovered.name if self._hovered else ""
        if (name in entry.targets and not self._entered) or self.writer.takes(name):
            yield from marks.hover(entry.spots[name])
        if entry.cursor and focused:
            yield from marks.cursor(entry.cursor)

    def _layers(self, shapes: Iterator[Shape]) -> list[Layer]:
        return [layer for shape in shapes if (layer := self._picture.layer(shape))]
