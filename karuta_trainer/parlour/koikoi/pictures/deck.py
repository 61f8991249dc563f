"""Puts each card's picture together."""

from karuta_trainer.parlour.koikoi.cards import IDS, KINDS, Card, Kind, month
from karuta_trainer.parlour.koikoi.pictures import pen
from karuta_trainer.parlour.koikoi.pictures.figures import FIGURES
from karuta_trainer.parlour.koikoi.pictures.pen import at, disc, mirrored, patch, shape, writing
from karuta_trainer.parlour.koikoi.pictures.plants import PLANTS

_POETRY = {1: "あかよろし", 2: "あかよろし", 3: "みよしの"}
_BLUE_MONTHS = (6, 9, 10)
_SEALS = {Kind.BRIGHT: ("光", pen.YELLOW), Kind.ANIMAL: ("種", pen.WHITE)}


def picture(card: Card | None, font_family: str) -> str:
    """A card's face, or for None the back, as an SVG document."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {pen.WIDTH} {pen.HEIGHT}">'
        f'<g stroke-linecap="round" stroke-linejoin="round" font-family="{font_family}">'
        f"{_back() if card is None else _face(card)}</g></svg>"
    )


def _face(card: Card) -> str:
    paper, plant = patch("M0 0H100V160H0Z", pen.PAPER), PLANTS[month(card) - 1]()
    if IDS[card] in FIGURES:
        return paper + FIGURES[IDS[card]]() + _seal(KINDS[card])
    if KINDS[card] is Kind.RIBBON:
        return paper + plant + _ribbon(month(card))
    copy = card - IDS.index(IDS[card])
    if copy == 2:  # By custom, one paulownia stands on yellow.
        paper += patch("M0 104H100V160H0Z", pen.YELLOW)
    return paper + (mirrored(plant) if copy == 1 else plant)


def _ribbon(of_month: int) -> str:
    """Blue ones are marked 青, so that colour is not the only sign."""
    outline, blue = "M-11 -44H11Q15 0 11 44H-11Q-7 0 -11 -44Z", of_month in _BLUE_MONTHS
    strip = shape(outline, "none", pen.PAPER, 5) + shape(outline, pen.BLUE if blue else pen.RED)
    if blue:
        strip += writing(1.5, -10, 17, "青", pen.WHITE)
    words = _POETRY.get(of_month, "")
    return at(52, 76, strip + writing(1.5, -8 * len(words), 16, words, pen.WHITE), turn=12)


def _seal(kind: Kind) -> str:
    if kind not in _SEALS:
        return ""
    character, fill = _SEALS[kind]
    return disc(86, 146, 10, fill, pen.BLACK) + writing(86, 138.5, 14.5, character, pen.BLACK)


def _back() -> str:
    crest = pen.whorl(disc(0, -10, 7, "#8d3a2e"), 5) + disc(0, 0, 3.5, "#c99a4b")
    border = pen.line("M9 9H91V151H9Z", "#8d3a2e", 1.5)
    return patch("M0 0H100V160H0Z", "#5d211c") + border + at(50, 80, crest)
