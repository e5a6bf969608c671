"""The inputs of the worked example in docs/worlds.md: a height map, a colour map and a house."""

import math

from shapes import Mesh, lathe

COLUMNS, ROWS = 121, 81  # 20 m apart.


def height(column: int, row: int) -> int:
    """A valley that winds from west to east between two ridges, in grey levels."""
    across = abs(row - 42 - 7 * math.sin(column / 13)) / 26
    ridge = math.exp(-(across - 1) ** 2 * 4.5) * (150 + 50 * math.sin(column / 7 + row / 9))
    return round(30 + ridge + 6 * math.sin(column / 2.9) * math.cos(row / 2.3))


def colour(column: int, row: int) -> tuple[int, int, int, int]:
    """Fields round the village. The rest is clear, and keeps the biomes' colours."""
    crops = ((134, 120, 72), (74, 104, 72), (104, 84, 70))
    opacity = min(1, max(0, 4 - 4 * math.hypot((column - 60) / 22, (row - 35) / 9)))
    return *crops[(column // 3 + 2 * (row // 2) + column // 9) % 3], round(220 * opacity)


def house() -> Mesh:
    walls_and_roof = lathe(4, "old_bone sandstone", (4.2, -1), (4.2, 4.5), (5.2, 4.3), (0, 8))
    return walls_and_roof.yaw(45).scale(1, 1, 1.5)
