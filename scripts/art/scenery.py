"""Props and landmarks. The origin is on the ground, and each reaches below it so that it stands on a slope."""

import math

from shapes import Mesh, curled, join, lathe, plate, skin


def pine() -> Mesh:
    """Thousands are in view at once, so it is ten triangles, with no underside or trunk."""
    return lathe(5, "pine", (2.5, -0.3), (0, 6.6)) + lathe(5, "pine_top", (1.7, 3.7), (0, 9)).yaw(36)


def boulder() -> Mesh:
    return lathe(5, "boulder", (1.15, -0.4), (0.85, 0.6), (0, 1)).roughened(0.2, seed=3).scale(1.2, 1, 0.9)


def sandstone() -> Mesh:
    return lathe(5, "sandstone", (1.2, -0.4), (1, 0.75), (0, 0.9)).roughened(0.2, seed=8).scale(1.3, 1, 0.85)


def crystal() -> Mesh:
    prism = lathe(4, "crystal crystal_tip", (0.35, -0.6), (0.75, 3), (0, 4.6))
    return prism.roll(7) + join(prism.scale(size, size, size).roll(lean).yaw(turn)
                                for size, lean, turn in ((0.75, 42, 20), (0.6, 50, 150), (0.5, 38, 265)))


def basalt() -> Mesh:
    columns = ((0, 0, 4.2), (1.9, 0.3, 2.9), (-1.2, 1.5, 2.1), (-0.7, -1.8, 1.3))
    return join(lathe(6, "basalt basalt_top", (1.1, -1), (1.05, top), (0, top + 0.1)).move(x, 0, z)
                for x, z, top in columns)


def grass() -> Mesh:
    blade = lathe(3, "grass", (0.17, -0.1), (0, 1.05))
    return join(blade.scale(1, size, 1).roll(24).move(-0.2).yaw(turn)
                for size, turn in ((1, 0), (0.8, 125), (0.65, 235)))


def flame(y: float, size: float) -> Mesh:
    return lathe(4, "beacon", (0, y), (0.26 * size, y + 0.36 * size), (0, y + size))


def spire() -> Mesh:
    shaft = lathe(6, "ruin", (15, -30), (12, 4), (8.6, 16), (6.4, 80), (4.2, 138), (5.8, 143), (3, 149), (0, 149))
    band = lathe(6, "ruin_light", (4.8, 128), (4.75, 129.4))
    buttress = lathe(4, "ruin", (5, -25), (3.6, 8), (0, 38)).pitch(9).move(dz=-13)
    return shaft + band + buttress.repeated(3) + flame(152, 24)


def monoliths() -> Mesh:
    """A circle of leaning stones, wide enough to fly between."""
    def stone(number: int, height: float) -> Mesh:
        slab = lathe(4, "ruin", (6, -16), (5, 0.8 * height), (0, height)).scale(1, 1, 0.6).roughened(0.8, seed=number)
        rune = lathe(4, "ruin_light", (0, 0.45 * height), (0.9, 0.6 * height), (0, 0.72 * height)).move(dz=3.4)
        return (slab + rune).pitch(6).move(dz=-46).yaw(360 * number / 7)

    return join(stone(*entry) for entry in enumerate((74, 48, 62, 30, 68, 42, 56))) + flame(52, 16)


def arc(material: str, inner: float, outer: float, depth: float, start: float, end: float) -> Mesh:
    """A closed piece of an upright ring about the origin, between two angles clockwise from its top."""
    middle, bevel = (inner + outer) / 2, (outer - inner) / 4
    section = ((-depth / 2, inner - middle + bevel), (0, inner - middle), (depth / 2, inner - middle + bevel),
               (depth / 2, outer - middle - bevel), (0, outer - middle), (-depth / 2, outer - middle - bevel))
    length = math.radians(end - start) * middle
    stations = ((0, 0.0), (1, 0.0), (1, length), (0, length))
    bar = skin([[(size * out, y, -size * across) for across, out in reversed(section)] for size, y in stations],
               material)
    return curled(bar, middle).move(middle).roll(90 - end)


def ring() -> Mesh:
    """660 m across, sunk to a fifth of its height and broken near the top."""
    step = 7.5
    parts = []
    for number in range(44):
        start = 40 + step * number
        proud = 7 if number % 3 == 0 else 0
        parts.append(arc("ruin", 292 - proud / 2, 323 + proud, 40 + 2 * proud, start, start + step))
        if number % 5 != 2:
            parts.append(arc("ring_light", 285, 290, 16, start + 0.8, start + step - 0.8))
    chunk = lathe(4, "ruin", (0, -1), (1, -0.6), (0.9, 0.7), (0, 1))
    for number, (angle, out, size) in enumerate(((20, 322, 13), (26, 352, 14), (32, 384, 16), (35.5, 300, 12))):
        piece = chunk.roughened(0.2, seed=number).scale(size, size, size).pitch(30 * number)
        parts.append(piece.move(dy=out).roll(-angle))
    return join(parts).move(dy=180)


def ribcage() -> Mesh:
    """It lies along z, and is open at both ends."""
    bone = lathe(4, "old_bone", (4.2, -28), (4, -6), (3.8, 12), (3.4, 28), (2.9, 44), (2.3, 58), (1.5, 71), (0, 84))
    studs = join(lathe(3, "ruin_light", (0, y - 2), (0.7, y), (0, y + 2)).move(5.3 - y / 18) for y in (50, 60, 70))
    parts = []
    for number, size in enumerate((0.66, 0.84, 0.96, 1, 0.97, 0.88, 0.74, 0.58)):
        rib = curled(bone + studs, 56).roll(-8).move(47).scale(size, 1.12 * size, size)
        vertebra = plate("old_bone", 4, 0.5, (0, -9), (6, -3), (3.5, 7), (-3.5, 7), (-6, -3)).scale(size, size, 1)
        parts.append((rib.mirrored() + vertebra.move(dy=-0.5)).move(dz=23 * number - 80))
    return join(parts)
