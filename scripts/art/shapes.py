"""The modelling tools: a lathe and a plate. Units are metres, y is up, and models face -z."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

Point = tuple[float, float, float]
Pair = tuple[float, float]
Triangle = tuple[str, Point, Point, Point]  # A material, and corners counter-clockwise from outside.


@dataclass(frozen=True)
class Mesh:
    """Triangles. Every operation returns a new mesh, and + joins two."""

    triangles: tuple[Triangle, ...] = ()

    def __add__(self, other: Mesh) -> Mesh:
        return Mesh(self.triangles + other.triangles)

    def bend(self, move: Callable[[float, float, float], Point]) -> Mesh:
        return Mesh(tuple((material, move(*a), move(*b), move(*c)) for material, a, b, c in self.triangles))

    def move(self, dx: float = 0, dy: float = 0, dz: float = 0) -> Mesh:
        return self.bend(lambda x, y, z: (x + dx, y + dy, z + dz))

    def scale(self, sx: float, sy: float, sz: float) -> Mesh:
        return self.bend(lambda x, y, z: (x * sx, y * sy, z * sz))

    def yaw(self, degrees: float) -> Mesh:
        """Turns the nose to the right."""
        c, s = direction(degrees)
        return self.bend(lambda x, y, z: (x * c - z * s, y, x * s + z * c))

    def pitch(self, degrees: float) -> Mesh:
        """Raises the nose."""
        c, s = direction(degrees)
        return self.bend(lambda x, y, z: (x, y * c - z * s, y * s + z * c))

    def roll(self, degrees: float) -> Mesh:
        """Raises the right side."""
        c, s = direction(degrees)
        return self.bend(lambda x, y, z: (x * c - y * s, x * s + y * c, z))

    def mirrored(self) -> Mesh:
        """Both this and its reflection from right to left."""
        return self + Mesh(tuple((material, a, c, b) for material, a, b, c in self.scale(-1, 1, 1).triangles))

    def repeated(self, count: int) -> Mesh:
        """Copies, evenly round the y axis."""
        return join(self.yaw(360 * i / count) for i in range(count))

    def roughened(self, amount: float, seed: int) -> Mesh:
        """Moves each corner at random, and its triangles with it."""
        draw = random.Random(seed).random
        moved: dict[Point, Point] = {}
        return self.bend(lambda x, y, z: moved.setdefault(
            (x, y, z), (x + amount * (2 * draw() - 1), y + amount * (2 * draw() - 1), z + amount * (2 * draw() - 1))))


def direction(degrees: float) -> Pair:
    return math.cos(math.radians(degrees)), math.sin(math.radians(degrees))


def join(meshes: Iterable[Mesh]) -> Mesh:
    return sum(meshes, Mesh())


def skin(rings: Sequence[Sequence[Point]], materials: str) -> Mesh:
    """Joins rings that run clockwise from above. The materials name each band; the last serves for any left."""
    names = materials.split()
    triangles: list[Triangle] = []
    for band, (low, high) in enumerate(zip(rings, rings[1:])):
        for i in range(len(low)):
            for a, b, c in ((low[i], low[i - 1], high[i - 1]), (low[i], high[i - 1], high[i])):
                if len({a, b, c}) == 3:
                    triangles.append((names[min(band, len(names) - 1)], a, b, c))
    return Mesh(tuple(triangles))


def lathe(sides: int, materials: str, *profile: Pair) -> Mesh:
    """Spins a profile of (radius, y), from the bottom up, round the y axis. One corner points at -z."""
    spokes = [direction(360 * i / sides) for i in range(sides)]
    return skin([[(radius * s, y, -radius * c) for c, s in spokes] for radius, y in profile], materials)


def spindle(sides: int, materials: str, *profile: Pair) -> Mesh:
    """A lathe that lies along z. The profile is (radius, z), from the nose back."""
    return lathe(sides, materials, *profile).pitch(90)


def plate(materials: str, height: float, inset: float, *outline: Pair) -> Mesh:
    """An outline of (x, z), clockwise from above, with a raised top that is `inset` times its size and a shallow keel.

    The materials are those of the underside, the bevel and the top.
    """
    mid_x, mid_z = (sum(axis) / len(outline) for axis in zip(*outline))
    return skin([[(mid_x + (x - mid_x) * size, y, mid_z + (z - mid_z) * size) for x, z in outline]
                 for size, y in ((0, -height / 2), (1, 0), (inset, height), (0, height))], materials)


def kite(nose: float, waist: float, tail: float, half_width: float) -> tuple[Pair, ...]:
    """The outline of a kite along z."""
    return (0, nose), (half_width, waist), (0, tail), (-half_width, waist)


def curled(mesh: Mesh, radius: float) -> Mesh:
    """Bends what stands on the y axis round a circle whose centre is at x = -radius."""
    return mesh.bend(
        lambda x, y, z: ((radius + x) * math.cos(y / radius) - radius, (radius + x) * math.sin(y / radius), z))
