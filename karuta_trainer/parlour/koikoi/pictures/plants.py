"""The twelve plants."""

from karuta_trainer.parlour.koikoi.pictures import pen
from karuta_trainer.parlour.koikoi.pictures.pen import (
    Curve,
    along,
    at,
    disc,
    leaf,
    line,
    oval,
    pair,
    patch,
    scattered,
    shape,
    stem,
    whorl,
)


def pine() -> str:
    needles = "".join(
        at(0, 0, line("M0 0V-17", pen.DEEP_GREEN, 1.5), turn=turn) for turn in range(-84, 85, 12)
    )
    ribs = "".join(
        at(0, 0, line("M0 -2V-11", pen.LIME, 0.7), turn=turn) for turn in range(-60, 61, 30)
    )
    tuft = needles + patch("M-13 1A13 13 0 0 1 13 1Q0 4 -13 1", pen.DEEP_GREEN) + ribs
    trunk = line("M30 165Q22 135 42 116T46 70L52 44", pen.BROWN, 7)
    boughs = line("M40 118L76 112M46 92L20 88M48 76L76 72M28 140L12 130", pen.BROWN, 3.5)
    tufts = [(52, 44, 1.2), (76, 72, 1.1), (36, 62), (19, 90, 1.1), (78, 112, 1.2), (58, 98)]
    ground = patch("M0 160V150Q30 138 60 148T100 144V160Z", pen.BLACK)
    return trunk + boughs + ground + scattered(tuft, [*tufts, (14, 128), (68, 146, 1.1)])


def plum() -> str:
    stamens = whorl(line("M0 0V-4.5", pen.YELLOW, 0.7) + disc(0, -4.8, 0.9, pen.YELLOW), 5, 36)
    blossom = whorl(disc(0, -6.2, 5, pen.RED, pen.CRIMSON), 5) + disc(0, 0, 4, pen.RED) + stamens
    wood = line("M4 162L30 128L26 108L62 84L70 50", pen.BLACK, 6.5)
    twigs = line("M70 50L82 14M26 108L16 66L24 26M30 128L72 132L92 104M62 84L42 46", width=2.4)
    buds = [(82, 14), (24, 26), (93, 102), (21, 41), (88, 112), (52, 133)]
    blossoms = [(72, 42, 1.2), (42, 50), (16, 76, 1.1, 20), (58, 90, 1.25, 30), (74, 130, 1.2)]
    return (
        wood
        + twigs
        + scattered(disc(0, 0, 3.2, pen.RED, pen.CRIMSON), buds)
        + scattered(blossom + disc(0, 0, 1.8, pen.YELLOW), [*blossoms, (24, 128, 1, 10)])
    )


def cherry() -> str:
    def blossom(fill: str) -> str:
        petal = shape("M0 0C-8 -5 -6 -12 -2 -13L0 -10L2 -13C6 -12 8 -5 0 0", fill, pen.CRIMSON, 0.5)
        return whorl(petal, 5) + whorl(line("M0 0V-4", pen.RED, 0.9), 5)

    leaves = [(24, 44, 1, -40), (70, 30, 1, 50), (78, 84, 1, 60), (22, 98, 1, -90)]
    leaves += [(70, 122, 1, 140), (34, 130, 1, -150), (50, 30, 1, -10)]
    behind = [(36, 36), (78, 52), (18, 70), (56, 72), (82, 104), (34, 106), (56, 132), (16, 134)]
    before = [(58, 42), (20, 46), (40, 60), (76, 76), (32, 86), (58, 102), (80, 132), (36, 134)]
    return (
        line("M104 150Q56 120 44 34M60 106L16 72M52 76L80 50", pen.BROWN, 3)
        + scattered(leaf(26, 10, pen.BROWN), leaves)
        + scattered(blossom(pen.PINK), ((x, y, 1, x * y) for x, y in behind))
        + scattered(blossom(pen.BLUSH), ((x, y, 1.05, x * y) for x, y in before))
    )


def wisteria() -> str:
    fronds: list[Curve] = [((50, 2), (14, 10), (8, 62)), ((50, 2), (88, 8), (92, 58))]
    fronds += [((30, 0), (40, 30), (38, 66)), ((72, 0), (62, 26), (64, 56))]
    racemes: list[Curve] = [((24, 22), (16, 80), (24, 128)), ((50, 14), (56, 80), (48, 150))]
    racemes += [((76, 22), (84, 66), (76, 114))]
    florets = pair(oval(0, -5.5, 3.8, 5, pen.LILAC, pen.PURPLE), 75) + disc(0, -3, 3, pen.PURPLE)
    leaflets = pair(leaf(15, 6, pen.DEEP_GREEN), 50)
    return (
        "".join(stem(c) + scattered(leaflets, along(c, 7)) for c in fronds)
        + "".join(stem(c) + scattered(florets, along(c, 13, 0.15)) for c in racemes)
        + line("M-2 12Q20 0 42 10T102 6", pen.BROWN, 4)
    )


def iris() -> str:
    fall = shape("M0 0C-11 6 -9 19 0 23C9 19 11 6 0 0", pen.BLUE) + line("M0 3V12", pen.YELLOW, 2)
    standard = leaf(21, 9, pen.PURPLE, pen.BLACK)
    flower = pair(standard, 28) + standard + pair(fall, 68) + fall
    blades = [(14, 162, 1, -6), (28, 164, 0.8, -14), (44, 164, 0.95, 5), (58, 164, 0.7, -8)]
    blades += [(76, 164, 1.15, 7), (86, 164, 0.7, 8)]
    return (
        line("M36 160V50M70 160V90", pen.DEEP_GREEN, 2.4)
        + scattered(leaf(104, 11, pen.GREEN, pen.DEEP_GREEN), blades)
        + at(36, 44, flower, 1.15)
        + at(68, 92, flower, 0.95, 8)
    )


def peony() -> str:
    frill = "M0 0C-14 -6 -17 -20 -9 -23Q-6 -29 0 -25Q6 -29 9 -23C17 -20 14 -6 0 0"
    rings = ((pen.CRIMSON, 1, 0), (pen.RED, 0.76, 25), (pen.PINK, 0.42, 5))
    bloom = "".join(
        at(0, 0, whorl(shape(frill, ink, pen.BLUSH, 0.8), 7, turn), scale)
        for ink, scale, turn in rings
    )
    bloom += disc(0, 0, 4, pen.YELLOW)
    blade = leaf(30, 12, pen.DEEP_GREEN) + line("M0 -3V-24", pen.LIME, 0.7)
    sprays = [(34, 122, 1, -120), (62, 128, 1, 130), (66, 100, 1, 70), (30, 88, 0.9, -50)]
    sprays += [(62, 52, 0.8, -50), (46, 140, 0.8, 180)]
    return (
        line("M50 162V110Q74 90 70 50", pen.BLACK, 2.4)
        + scattered(pair(blade, 38) + blade, sprays)
        + at(70, 50, bloom, 0.72)
        + at(46, 104, bloom, 1.15)
    )


def bush_clover() -> str:
    stems: list[Curve] = [((8, 162), (0, 40), (58, 18)), ((16, 162), (22, 44), (88, 48))]
    stems += [((26, 162), (44, 74), (92, 92)), ((38, 164), (62, 112), (92, 134))]
    return "".join(
        stem(curve, pen.BROWN, 1.3)
        + scattered(pair(oval(0, -6.5, 3.2, 5, pen.DEEP_GREEN), 62), list(along(curve, 12))[:6])
        + scattered(pair(oval(0, -6.5, 3.6, 5.4, pen.CRIMSON), 55), list(along(curve, 12))[6:])
        for curve in stems
    )


def silver_grass() -> str:
    plume = line(
        "M0 0Q0 -14 6 -22M3 -16Q8 -22 13 -20M2 -13Q8 -18 13 -15M0 0Q-2 -8 -7 -12", pen.GREY
    )
    rows = ((118, (12, 30, 48, 66)), (138, (4, 22, 40, 58, 76)), (158, (12, 30, 48, 66, 84)))
    hill = patch("M0 160V102Q46 66 100 106V160Z", pen.BLACK)
    return hill + scattered(plume, ((x, y) for y, columns in rows for x in columns))


def chrysanthemum() -> str:
    petal = oval(0, -13, 2.9, 9, pen.YELLOW, pen.BROWN)
    bloom = whorl(petal, 18) + at(0, 0, whorl(petal, 14, 10), 0.6) + disc(0, 0, 4.5, pen.RED)
    lobes = "M0 0Q-12 -2 -8 -9Q-15 -15 -6 -17Q-7 -26 0 -27Q7 -26 6 -17Q15 -15 8 -9Q12 -2 0 0"
    blade = patch(lobes, pen.DEEP_GREEN) + line("M0 -2V-21", pen.LIME, 0.7)
    leaves = [(44, 146, 1.0, -70), (48, 150, 1, 80), (62, 122, 1, 80), (38, 124, 1, -80)]
    leaves += [(62, 74, 0.9, 80), (54, 66, 0.9, -70)]
    return (
        line("M46 162Q44 120 30 92M46 160Q66 100 62 42M56 130L76 104", pen.BLACK, 2)
        + scattered(blade, leaves)
        + scattered(bloom, [(62, 40, 1.1), (30, 90, 1.05), (76, 102, 0.7)])
    )


def maple_leaf(ink: str) -> str:
    lobes = ((115, 10), (76, 15), (38, 19), (0, 21))
    blade = "".join(pair(leaf(length, 7, ink), turn) for turn, length in lobes)
    veins = "".join(pair(line(f"M0 0V{5 - size}", pen.BROWN, 0.4), turn) for turn, size in lobes)
    return blade + veins + line("M0 0V8", pen.BROWN, 0.9)


def maple() -> str:
    return (
        line("M104 8Q60 30 46 70T30 130M62 42L24 34M46 76L76 98", pen.BLACK, 2.4)
        + scattered(maple_leaf(pen.ORANGE), [(26, 34, 1, -80), (74, 102, 1, 140)])
        + scattered(maple_leaf(pen.LIME), [(76, 58, 0.85, 120), (22, 102, 0.8, -110)])
        + scattered(maple_leaf(pen.RED), [(66, 24, 1, -20), (38, 68, 1.2, -130)])
        + scattered(maple_leaf(pen.CRIMSON), [(36, 128, 1.1, 190), (76, 140, 0.7, 60)])
    )


def willow() -> str:
    withes: list[Curve] = [((24, 0), (4, 30), (10, 118)), ((40, 0), (24, 34), (28, 86))]
    withes += [((52, 0), (48, 24), (50, 58)), ((60, 0), (76, 24), (72, 78))]
    withes += [((74, 0), (96, 30), (90, 126))]
    leaves = pair(leaf(15, 3.6, pen.GREEN), 24)
    crown = patch("M0 0H100V12Q76 22 52 12T0 16Z", pen.BLACK)
    return "".join(stem(c) + scattered(leaves, along(c, 11)) for c in withes) + crown


def paulownia() -> str:
    outline = "M0 0C-12 -8 -24 2 -19 16L-22 26L-12 28L0 42L12 28L22 26L19 16C24 2 12 -8 0 0"
    veins = line("M0 2V34M0 6L-14 10M0 6L14 10M0 14L-14 23M0 14L14 23", pen.LIME, 0.9)
    blade = shape(outline, pen.DEEP_GREEN, pen.PAPER) + veins
    bells = pair(line("M0 0V-5") + oval(0, -8, 3.4, 4.2, pen.LILAC, pen.PURPLE), 62)
    spikes: list[Curve] = [((50, 108), (50, 70), (50, 38)), ((44, 108), (22, 96), (20, 60))]
    spikes += [((56, 108), (78, 96), (80, 60))]
    flowers = "".join(
        stem(c, width=1.4) + scattered(bells, along(c, 5, 0.3)) + disc(*c[2], 2.6, pen.PURPLE)
        for c in spikes
    )
    return flowers + at(50, 110, pair(at(0, 4, blade), 66) + blade, 1.05)


PLANTS = (
    pine, plum, cherry, wisteria, iris, peony,
    bush_clover, silver_grass, chrysanthemum, maple, willow, paulownia,
)  # fmt: skip
