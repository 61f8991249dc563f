"""The brights, the animals and Lightning, each whole with its plant."""

from karuta_trainer.parlour.koikoi.pictures import pen, plants
from karuta_trainer.parlour.koikoi.pictures.pen import (
    at,
    disc,
    leaf,
    line,
    mirrored,
    oval,
    patch,
    scattered,
    shape,
    whorl,
    writing,
)

_WHOLE = "M0 0H100V160H0Z"


def _eye(x: float, y: float) -> str:
    return disc(x, y, 1.9, pen.WHITE) + disc(x, y, 1.1, pen.BLACK)


def _cloud(x: float, y: float) -> str:
    billows = "M-34 6Q-40 -4 -26 -5Q-22 -15 -8 -10Q4 -18 14 -8Q30 -12 32 -1Q44 6 28 9H-26Z"
    return at(x, y, patch(billows, pen.RED))


def crane() -> str:
    return (
        disc(34, 34, 29, pen.RED)
        + at(-12, 74, plants.pine(), 0.58)
        + at(62, 92, plants.pine(), 0.46)
        + line("M52 112L50 154L43 156M60 112L63 134L58 154L52 156", width=1.8)
        + shape("M66 92Q92 96 94 122Q86 116 84 124Q78 116 72 120Q66 112 58 110Z", pen.BLACK)
        + shape("M36 84Q50 74 68 84Q84 94 80 110Q60 120 44 110Q30 100 36 84", pen.WHITE)
        + line("M48 92Q58 108 76 106M54 90Q62 100 76 99", pen.GREY)
        + shape("M35 92Q30 76 48 62Q58 54 54 46L62 42Q70 58 54 70Q44 78 48 84Z", pen.BLACK)
        + shape("M52 38L28 45L53 44Z", pen.YELLOW)
        + oval(57, 41, 7, 5.5, pen.WHITE, pen.BLACK)
        + oval(58, 36.6, 4.2, 2.2, pen.RED, pen.BLACK)
        + disc(55, 41, 1.2, pen.BLACK)
    )


def warbler() -> str:
    bird = (
        line("M-2 12L-4 21M5 12L4 21", width=1.3)
        + shape("M12 2L38 -8L40 -1L16 10Z", pen.DEEP_GREEN)
        + shape("M-21 -13L-30 -10L-21 -7Z", pen.ORANGE)
        + shape("M-22 -10C-22 -22 -6 -22 -2 -12Q12 -8 20 4Q8 18 -8 13Q-22 6 -22 -10", pen.LIME)
        + patch("M-20 -4Q-8 -2 -4 6Q2 11 10 11Q0 16 -8 12Q-18 7 -20 -4", pen.YELLOW)
        + shape("M-6 -6Q10 -10 24 5Q4 10 -6 -6", pen.GREEN)
        + _eye(-14, -12)
    )
    return _cloud(66, 14) + at(0, 44, plants.plum(), 0.8) + at(48, 56, bird, 1.2)


def curtain() -> str:
    def edge(x: float) -> tuple[float, float]:
        sag = 1 - ((x - 50) / 50) ** 2
        return 80 + 12 * sag, 138 + 12 * sag

    inks = (pen.RED, pen.WHITE, pen.PURPLE, pen.WHITE)
    stripes = ""
    for number, x in enumerate(range(-5, 100, 10)):
        (top, bottom), (next_top, next_bottom) = edge(x), edge(x + 10)
        outline = f"M{x} {top}L{x + 10} {next_top}V{next_bottom}Q{x + 5} {bottom + 5} {x} {bottom}Z"
        stripes += shape(outline, inks[number % 4], width=0.6)
    tassel = line("M0 0V26", pen.ORANGE, 2) + shape("M0 22L-4 38H4Z", pen.YELLOW)
    return (
        at(0, -58, plants.cherry())
        + stripes
        + line("M-2 80Q50 104 102 80", pen.BLACK, 7)
        + line("M-2 80Q50 104 102 80", pen.YELLOW, 2)
        + scattered(tassel + disc(0, 0, 3.4, pen.YELLOW, pen.BLACK), [(30, 90), (70, 90)])
    )


def cuckoo() -> str:
    bird = (
        shape("M-4 -2Q0 -26 26 -34L20 -24L23 -22L15 -14L17 -11L8 0Z", pen.BROWN)
        + shape("M14 0L40 -2L36 4L40 10L14 7Z", pen.BROWN)
        + shape("M-24 -2L-33 2L-24 4Z", pen.RED)
        + shape("M-25 1Q-22 -8 -12 -5Q4 -6 20 3Q4 14 -12 9Q-24 9 -25 1", pen.YELLOW)
        + shape("M-6 4Q-2 24 22 30L16 21L19 19L12 13L14 10L8 4Z", pen.BROWN)
        + _eye(-18, 0)
    )
    crescent = patch("M80 68A23 23 0 1 1 50 96A19 19 0 0 0 80 68", pen.RED)
    return at(0, -2, mirrored(at(18, 0, plants.wisteria(), 0.82))) + at(
        0, 12, crescent + at(46, 110, bird, 1.1, -12)
    )


def bridge() -> str:
    def plank(outline: str, grain: str) -> str:
        return at(0, 4, shape(outline, pen.BROWN)) + shape(outline, pen.ORANGE) + line(grain)

    return (
        patch("M0 92Q50 80 100 92V160H0Z", pen.WATER)
        + _cloud(70, 12)
        + at(-2, -6, plants.iris(), 0.8)
        + line("M20 118V140M78 104V124M84 140V160M40 136V158", pen.BLACK, 4)
        + plank("M14 112L102 82V102L36 126Z", "M26 119L102 92")
        + plank("M-2 108L22 104L102 138V156L78 154L-2 122Z", "M4 113L98 150")
    )


def butterflies() -> str:
    def butterfly(ink: str, spots: str) -> str:
        wing = (
            shape("M0 1C16 0 20 12 13 16L13 22L9 17Q2 16 0 1", ink, width=1.3)
            + shape("M0 0C4 -16 20 -22 24 -16Q24 0 0 2", ink, width=1.3)
            + disc(16, -11, 2.8, spots)
            + disc(9, 9, 2.2, spots)
            + line("M0 -7Q1 -14 5 -18")
        )
        return wing + mirrored(wing, 0) + oval(0, 2, 2.1, 10, pen.BLACK)

    return (
        at(8, 42, plants.peony(), 0.76)
        + at(32, 58, butterfly(pen.YELLOW, pen.RED), 1.05, -24)
        + at(68, 27, butterfly(pen.WATER, pen.BLUE), 0.95, 22)
    )


def boar() -> str:
    back = "L-14 -17L-11 -23L-6 -19L-1 -25L3 -20L9 -24L12 -19L18 -21L20 -16Q38 -12 36 6"
    beast = (
        line("M-12 12L-24 26M-4 14L-8 28M22 12L22 28M30 8L38 24", pen.BLACK, 4.5)
        + line("M35 -4Q44 -8 41 -15", width=1.8)
        + shape(f"M-43 3Q-28 -4 -22 -13{back}Q30 20 4 19Q-16 20 -26 14L-41 12Z", pen.BROWN)
        + line("M-6 -10L4 -8M8 -12L18 -9M0 0L11 2M16 -2L27 1M4 9L16 10M-12 6L-4 9", pen.TAN, 1.3)
        + oval(-42, 7.5, 2.6, 5, pen.PINK, pen.BLACK)
        + shape("M-21 -10L-19 -24L-12 -12Z", pen.TAN)
        + shape("M-29 13Q-38 10 -36 -3Q-33 6 -26 8Z", pen.WHITE)
        + _eye(-24, -2)
    )
    return at(0, -8, plants.bush_clover()) + oval(52, 118, 52, 30, pen.PAPER) + at(52, 116, beast)


def moon() -> str:
    return patch(_WHOLE, pen.RED) + disc(48, 46, 31, pen.WHITE) + plants.silver_grass()


def geese() -> str:
    goose = (
        shape("M-2 0Q-4 -14 12 -22L9 -14L12 -12L7 0Z", pen.BLACK)
        + shape("M-22 -3L-28 0L-21 1Z", pen.RED)
        + shape("M-22 -2Q-19 -6 -15 -2L-6 -1Q6 -5 20 3Q4 10 -6 3L-20 2Z", pen.BROWN)
        + shape("M-1 3Q2 14 18 17L13 11L15 9L8 3Z", pen.BLACK)
        + disc(-19, -1.5, 0.9, pen.WHITE)
    )
    flock = scattered(goose, [(70, 30, 0.95, 8), (33, 46, 1, 8), (70, 68, 0.95, 8)])
    return patch(_WHOLE, "#f6dfa0") + plants.silver_grass() + flock


def sake_cup() -> str:
    cup = (
        shape("M-12 20L-14 31Q0 36 14 31L12 20Z", pen.CRIMSON)
        + shape("M-36 0Q-28 25 0 26Q28 25 36 0Z", pen.CRIMSON)
        + oval(0, 0, 36, 17, pen.YELLOW, pen.BLACK)
        + oval(0, 0, 33, 14.6, pen.RED)
        + writing(0, -12, 23, "寿", pen.YELLOW)
    )
    stream = line("M0 146Q24 136 50 148T100 144M0 154Q24 144 50 156T100 152", pen.BLUE, 2)
    return at(6, -8, plants.chrysanthemum(), 0.88) + stream + at(52, 112, cup, 1.1, -10)


def deer() -> str:
    antler = line("M2 0Q10 -8 9 -24M6 -6L14 -9M9 -13L3 -19M9 -16L16 -21", width=1.8)
    spots = [(46, 104), (55, 101), (64, 103), (72, 106), (52, 110), (61, 110)]
    return (
        at(42, -4, plants.maple(), 0.62)
        + scattered(plants.maple_leaf(pen.RED), [(16, 146, 0.6, -30), (56, 148, 0.5, 40)])
        + line("M38 118L34 152M45 118L45 152M68 118L73 134L69 152M76 114L83 132L82 152", width=3)
        + at(30, 62, antler + mirrored(antler, 0), 1.15)
        + shape("M78 101L88 96L83 108Z", pen.WHITE)
        + shape("M26 76L38 70Q40 92 50 96Q66 94 78 99Q86 112 76 122Q56 126 36 122Z", pen.TAN)
        + shape("M35 66L48 60Q46 70 38 71Z", pen.TAN)
        + shape("M11 76Q20 66 26 62Q38 60 38 72Q34 80 14 81Z", pen.TAN)
        + scattered(disc(0, 0, 1.7, pen.WHITE), spots)
        + disc(12, 78, 2.2, pen.BLACK)
        + disc(27, 69, 1.6, pen.BLACK)
    )


def rain_man() -> str:
    ribs = "".join(line(f"M0 -16L{x} 4", pen.BROWN, 0.7) for x in range(-24, 25, 8))
    umbrella = line("M0 -20V44", width=1.8) + shape("M-33 4Q0 -36 33 4Q0 9 -33 4", pen.YELLOW)
    frog = (
        line("M-4 2L-11 7L-5 9M5 -2L10 -8M2 3L6 8", pen.DEEP_GREEN, 2)
        + at(0, 0, oval(0, 0, 7.5, 4.6, pen.LIME, pen.BLACK), turn=-35)
        + _eye(4, -6)
    )
    rain = scattered(line("M0 0L-4 14", pen.GREY, 0.7), [(22, 90), (30, 106), (14, 112), (92, 84)])
    return (
        patch("M0 128Q26 122 40 140T100 152V160H0Z", pen.WATER)
        + at(0, -22, plants.willow())
        + rain
        + line("M52 140V147H46M70 140V147H76", width=3)
        + shape("M50 112L44 141H58L61 128L65 141H79L72 112Z", pen.PURPLE)
        + shape("M54 84H68Q84 94 88 122L74 120L72 126H48L46 116L36 114Q40 94 54 84", pen.RED)
        + line("M55 85L62 97L67 85M72 100L74 120M48 100L46 116", pen.YELLOW, 1.3)
        + at(56, 56, umbrella + ribs, turn=14)
        + disc(60, 78, 7, "#fbe3c4", pen.BLACK)
        + patch("M53 75Q56 62 66 63L68 78Q62 72 53 75", pen.BLACK)
        + line("M55 78H57.5M56 82H59")
        + disc(46, 98, 2.8, "#fbe3c4", pen.BLACK)
        + at(20, 140, frog, 1.15)
    )


def swallow() -> str:
    bird = (
        shape("M8 -2L44 -12L24 1L44 12L8 6Z", pen.RED)
        + shape("M-10 -2Q-8 -28 26 -38Q8 -20 6 -2Z", pen.BLACK)
        + shape("M-10 4Q-8 30 26 38Q8 22 6 4Z", pen.BLACK)
        + shape("M-24 -1L-32 2L-24 4Z", pen.BLACK)
        + shape("M-25 1Q-22 -8 -12 -5Q4 -7 18 2Q4 11 -12 8Q-24 9 -25 1", pen.YELLOW)
        + patch("M-25 2Q-18 2 -14 8Q-23 9 -25 2", pen.RED)
        + _eye(-18, -1)
    )
    return plants.willow() + at(46, 112, bird, 1, -22)


def lightning() -> str:
    drum = disc(0, 0, 11, pen.YELLOW, pen.BLACK) + whorl(
        patch("M0 0Q9 -2 3 -9Q4 -3 0 0", pen.BLACK), 3
    )
    rain = scattered(line("M0 0L-30 160", pen.CRIMSON, 1.4), ((x, 0) for x in range(10, 130, 12)))
    return (
        patch(_WHOLE, pen.RED)
        + rain
        + at(0, -40, plants.willow())
        + patch("M0 0H100V26Q88 40 72 30Q56 44 40 30Q18 42 0 26Z", pen.BLACK)
        + shape("M56 26L28 80H46L32 128L74 66H54L72 26Z", pen.YELLOW, width=1.4)
        + patch("M0 160V138Q16 126 32 140Q52 128 68 138Q86 124 100 134V160Z", pen.BLACK)
        + scattered(drum, [(20, 138), (76, 132)])
    )


def phoenix() -> str:
    plumes = ""
    for course, tip, ink in (
        ("M56 62Q92 56 88 14", (88, 14), pen.GREEN),
        ("M56 64Q86 74 90 46", (90, 46), pen.RED),
        ("M56 66Q74 92 90 80", (90, 80), pen.PURPLE),
    ):
        plumes += line(course, ink, 4.5) + disc(*tip, 5, pen.YELLOW, pen.BLACK) + disc(*tip, 2, ink)
    inks = (pen.RED, pen.PURPLE) * 3
    wing = "".join(
        at(0, 0, leaf(44 - 3 * n, 9, ink, pen.BLACK), turn=14 * n) for n, ink in enumerate(inks)
    )
    return (
        patch(_WHOLE, "#f6dfa0")
        + at(12, 42, plants.paulownia(), 0.76)
        + plumes
        + at(44, 56, wing, turn=-8)
        + at(40, 66, wing, 0.8, 175)
        + scattered(leaf(14, 5, pen.RED, pen.BLACK), [(23, 28, 1, n) for n in (-5, 30, 65)])
        + shape("M17 29L6 36L18 36Z", pen.YELLOW)
        + shape("M16 32Q20 22 28 29Q32 36 32 48Q50 48 62 64Q40 78 25 62Q18 52 22 39Z", pen.GREEN)
        + line("M26 50Q29 54 32 50M30 58Q33 62 36 58M38 63Q41 67 44 63", pen.YELLOW)
        + _eye(22, 31)
    )


FIGURES = {
    "01-bright": crane,
    "02-animal": warbler,
    "03-bright": curtain,
    "04-animal": cuckoo,
    "05-animal": bridge,
    "06-animal": butterflies,
    "07-animal": boar,
    "08-bright": moon,
    "08-animal": geese,
    "09-animal": sake_cup,
    "10-animal": deer,
    "11-bright": rain_man,
    "11-animal": swallow,
    "11-plain": lightning,
    "12-bright": phoenix,
}
