"""The craft, the ordinary enemies and what they leave, at their true size. The origin is at the height of flight."""

from shapes import Mesh, curled, gem, hoop, join, kite, lathe, leaf, limb, plate, spindle, swept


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


def lancer() -> Mesh:
    needle = spindle(4, "magenta bone black bone magenta",
                     (0, -5), (0.2, -3.5), (0.6, -0.6), (0.8, 1.2), (0.45, 2.2), (0, 3.3))
    barb = plate("black bone black", 0.28, 0.45, (0.3, -1.1), (2.1, 3.1), (0.4, 1.7)).roll(12)
    guard = plate("bone", 0.14, 0.4, (0.1, -3), (0.95, -1.7), (0.1, -2))
    eye = plate("magenta", 0.3, 0.3, *kite(-1.1, 0.6, 1.5, 0.42)).move(dy=0.68)
    return needle + (barb + guard).mirrored() + eye


def mortar() -> Mesh:
    drum = lathe(8, "black black bone black amber_trim black",
                 (0, -2.2), (3.2, -2), (4, -1), (3.4, -0.1), (2.9, 0), (2.55, 0.05), (0, 0.05))
    foot = plate("black bone black", 0.55, 0.55, (-0.8, -2), (0.8, -2), (1.4, -0.4), (0.9, 0.4), (-0.9, 0.4),
                 (-1.4, -0.4))
    return drum + foot.pitch(-24).move(0, -1, -3.2).repeated(6).yaw(30)


def mortar_head() -> Mesh:
    """Its bore glows, and is open to the camera from every side."""
    pot = lathe(8, "black black bone bone bone black amber",
                (0, -0.6), (1.9, 0), (2, 1.5), (1.7, 2.3), (2.05, 3.1), (1.5, 3.2), (1.25, 2.75), (0, 2.9))
    cheek = limb("bone", (2.1, 0, -0.6), (2.4, 1.9, 2.3), (0, 0), (0.7, 0.3), (0, 1))
    return pot.pitch(-24).move(0, 0.4, 0.4) + cheek.mirrored()


def weaver() -> Mesh:
    """A crescent whose horns point forward, with a comb of needles between them."""
    horn = swept(leaf("black bone black violet", 8.2, 1.25, 1.3, 1.15, 0.9, 0.52), 4.3).yaw(90).move(-1.1, 0, 1.5)
    shuttle = spindle(6, "bone black bone", (0, -1.8), (0.7, 0.2), (0.8, 1.9), (0, 3.7))
    needles = join(limb("bone violet", (x, 0, 1), (x, 0, tip), (0.2, 0), (0.16, 0.6), (0, 1))
                   for x, tip in ((1.1, -1.5), (2.1, -1.8)))
    return (horn.scale(1.14, 1, 0.85) + needles).mirrored() + shuttle + gem(4, "violet", 0.6, 0.9).move(0, 0.9, 1.1)


def sentinel() -> Mesh:
    obelisk = lathe(4, "black bone black bone magenta bone black bone", (0, -2.3), (2.2, -0.4), (2.7, 0.8),
                    (2.1, 5.4), (2.3, 5.7), (1.7, 7), (2.1, 7.3), (1.7, 9.6), (0, 12.2))
    edge = limb("bone", (0, 0.6, -2.6), (0, 9.8, -1.6), (0.5, 0), (0.3, 1)).repeated(4)
    slit = gem(4, "magenta", 0.45, 1.9).pitch(5).move(0, 3.1, -1.6).repeated(4).yaw(45)
    band = lathe(12, "black bone black bone black", (5.4, -0.5), (6.7, 0), (6.2, 0.55), (5.3, 0.55), (4.8, 0),
                 (5.4, -0.5))
    lamp = gem(4, "violet", 0.75, 1.2).move(0, 0.9, -5.75)
    spoke = limb("bone", (0, -0.4, -1.5), (0, 0.1, -8), (0.3, 0), (0.65, 0.7), (0, 1))
    return obelisk + edge + slit + (band + lamp.repeated(4) + spoke.repeated(4).yaw(45)).move(dy=0.6)


def pickup() -> Mesh:
    """It has no hue of its own, so that the game can tint it."""
    corners = ((0, -1.5, 0), (0, 0, -1.42), (0, 1.9, 0))
    bar = join(limb("ivory", start, end, (0, -0.04), (0.1, 0.1), (0.1, 0.9), (0, 1.04))
               for start, end in zip(corners, corners[1:]))
    return gem(4, "ivory_light", 1.05, 1.35).move(dy=0.1) + bar.repeated(4) + hoop(8, "ivory", 1.42, 0.1)


def beacon() -> Mesh:
    """The origin is at its middle."""
    crystal = lathe(6, "beacon_facet beacon_core beacon_facet", (0, -4), (1.3, -1), (1.5, 1.2), (0, 4))
    mote = gem(4, "beacon_core", 0.35, 1).move(0, 0.2, -3.4)
    claw = curled(lathe(4, "bone", (0, 0), (0.35, 1.4), (0.3, 2.8), (0, 4.6)), 3.6).roll(-62).move(0.5, -4)
    return crystal + mote.repeated(3).yaw(30) + claw.repeated(3) + hoop(12, "ruin_light", 2.5, 0.09).move(dy=0.2)


def shard() -> Mesh:
    return spindle(3, "bone black", (0, -0.6), (0.2, 0.15), (0, 0.4))
