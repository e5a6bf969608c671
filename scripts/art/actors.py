"""The craft and its enemies, at their true size. The origin is at the height of flight."""

from shapes import Mesh, curled, kite, lathe, plate, spindle


def craft() -> Mesh:
    hull = plate("slate ivory", 0.62, 0.42, (0, -3.7), (0.62, -0.9), (1.0, 1.3), (0.45, 2.0), (-0.45, 2.0), (-1.0, 1.3),
                 (-0.62, -0.9))
    canopy = plate("black black cyan_glass", 0.26, 0.55, *kite(-1.2, 0.35, 1.2, 0.36)).move(dy=0.58)
    wing = plate("slate ivory", 0.2, 0.7, (0.5, -0.3), (1.7, 0.7), (1.7, 1.6), (0.5, 1.4))
    pod = spindle(6, "ivory ivory slate cyan", (0, -1.9), (0.42, 0.3), (0.48, 1.6), (0.38, 2.15), (0, 2.35))
    fin = plate("ivory", 0.1, 0.7, (0, 0.3), (1.15, 2.0), (1.1, 2.45), (0, 1.7)).roll(42).move(1.75, 0.2)
    return hull + canopy + (wing + pod.move(1.7, 0.1) + fin).mirrored()


def turret() -> Mesh:
    body = lathe(6, "black black bone red black", (0, -2.2), (1.3, -1.7), (2.3, -0.7), (1.9, 0.1), (1.7, 0.3), (0, 0.3))
    thigh = plate("black bone black", 0.45, 0.5, *kite(-2.6, -1.7, 0.3, 0.75)).pitch(10).move(0, -0.8, -1.6)
    shin = lathe(4, "black bone", (0, -3.2), (0.5, -0.5), (0, 0.35)).pitch(11).move(0, -0.36, -3.9)
    return body + (thigh + shin).repeated(6).yaw(30)


def turret_head() -> Mesh:
    skull = plate("black bone black", 1.0, 0.55, (0, -2.3), (1.6, -0.7), (1.3, 1.5), (0, 2.1), (-1.3, 1.5),
                  (-1.6, -0.7))
    barrel = spindle(4, "red black bone", (0, -4.6), (0.24, -4.2), (0.32, -2.4), (0.5, -0.8)).move(0.75, 0.15)
    light = lathe(4, "red", (0, 1.3), (0.7, 2.2), (0, 3.6))
    horn = lathe(4, "bone", (0.4, 0), (0, 2.2)).pitch(35).roll(-25).move(0.9, 0.4, 1.0)
    return (skull + (barrel + horn).mirrored()).move(dy=0.6) + light


def drone() -> Mesh:
    body = spindle(4, "black", (0, -2.3), (1.0, -0.2), (0, 2.4)).scale(1, 0.7, 1)
    wing = plate("black bone black", 0.35, 0.5, (0.6, -0.5), (3.5, -2.3), (2.7, 0.7), (0.7, 1.5)).roll(9)
    eye = lathe(6, "red", (0.7, 0.3), (0.55, 0.85), (0, 1.15)).move(dz=-0.2)
    return body + wing.mirrored() + eye


def petal(length: float, half_width: float, light: str) -> Mesh:
    """It grows from the origin along -z."""
    height = 0.3 * half_width
    blade = plate("black bone black", height, 0.66, *kite(-length, -0.42 * length, 0, half_width))
    inlay = plate(light, 0.25, 0.5, *kite(-0.66 * length, -0.42 * length, -0.25 * length, 0.25 * half_width))
    return blade + inlay.move(dy=height + 0.05)


def warden() -> Mesh:
    hub = lathe(8, "black black bone black magenta black",
                (0, -2.5), (6, 0), (10.5, 5), (9, 7.6), (6.6, 8), (6, 8.1), (0, 8.1))
    outer = petal(26.3, 6.2, "magenta").pitch(-7).move(0, 5.4, -6.4).repeated(8)
    inner = petal(14.5, 3.2, "magenta").pitch(17).move(0, 6.4, -6.5).repeated(8).yaw(22.5)
    horn = curled(lathe(4, "black black black bone", (1.3, 0), (2.0, 5), (1.7, 10), (0.9, 15), (0, 20)), 21)
    core = lathe(6, "amber", (0, 8.5), (3.3, 14), (0, 23))
    halo = lathe(16, "amber_trim", (12.6, 14), (12.9, 14.2), (12.6, 14.4), (12.3, 14.2), (12.6, 14))
    jewel = lathe(4, "amber_trim", (0, -1.4), (1.1, 0), (0, 1.4)).move(0, 1, -27)
    horns = horn.roll(-27).move(6, 7.5).repeated(4).yaw(45)
    return hub + outer + inner + horns + core + halo + jewel.repeated(8).yaw(22.5)


def shard() -> Mesh:
    return spindle(3, "bone black", (0, -0.6), (0.2, 0.15), (0, 0.4))
