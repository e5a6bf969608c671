"""The modelling tools: a lathe, a plate and shapes made with them. Units are metres, y is up, and models face -z."""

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

    def reflected(self) -> Mesh:
        """From right to left."""
        return Mesh(tuple((material, a, c, b) for material, a, b, c in self.scale(-1, 1, 1).triangles))

    def mirrored(self) -> Mesh:
        """Both this and its reflection."""
        return self + self.reflected()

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


def swept(mesh: Mesh, radius: float) -> Mesh:
    """Bends what lies along -z to the left, round a level circle."""
    return curled(mesh.pitch(90), radius).pitch(-90)


def leaf(materials: str, length: float, *half_widths: float) -> Mesh:
    """A long plate that grows along -z between two points, with joints at which it can bend.

    The materials are those of the underside, the bevel, the top and the inlay.
    """
    side = [(width, length * (number / (len(half_widths) + 1) - 0.5))
            for number, width in enumerate((0, *reversed(half_widths), 0))]
    outline = side + [(-x, z) for x, z in reversed(side[1:-1])]
    height = 0.3 * max(half_widths)
    levels = ((0, 1, -height / 2), (1, 1, 0), (0.62, 0.84, height), (0.3, 0.6, height), (0, 0.6, 1.15 * height))
    return skin([[(x * across, y, z * along - length / 2) for x, z in outline] for across, along, y in levels],
                materials)


def limb(materials: str, start: Point, end: Point, *profile: Pair) -> Mesh:
    """A four-sided lathe from one point to another. The profile is (radius, share of the way)."""
    dx, dy, dz = (to - origin for origin, to in zip(start, end))
    length = math.dist(start, end)
    upright = lathe(4, materials, *((radius, share * length) for radius, share in profile))
    return upright.pitch(-math.degrees(math.acos(dy / length))).yaw(math.degrees(math.atan2(dx, -dz))).move(*start)


def hoop(sides: int, materials: str, radius: float, thickness: float) -> Mesh:
    """A level ring of diamond section. Its bands are the lower outer, upper outer, upper inner and lower inner."""
    return lathe(sides, materials, (radius, -thickness), (radius + thickness, 0), (radius, thickness),
                 (radius - thickness, 0), (radius, -thickness))


def gem(sides: int, materials: str, radius: float, half_height: float) -> Mesh:
    return lathe(sides, materials, (0, -half_height), (radius, 0), (0, half_height))
