"""Cards or tiles laid out to be looked at, on a rules page or a menu."""

from collections.abc import Hashable, Sequence

from PySide6.QtCore import QRectF, QSizeF, Qt

from karuta_trainer.parlour.screens.table import DrawFace, Item, PaintedTable, Piece, Words

_GAP, _GROUP_GAP, _CAPTION = 6, 30, 30


def spread(count: int, size: QSizeF, middle: float, top: float, gap: float) -> list[QRectF]:
    """Places for a row of pieces, centred on `middle`."""
    step = size.width() + gap
    left = middle - (step * count - gap) / 2
    return [QRectF(left + step * index, top, size.width(), size.height()) for index in range(count)]


def showcase(
    groups: Sequence[tuple[str, Sequence[Hashable]]], size: QSizeF, draw_face: DrawFace, cloth: str
) -> PaintedTable:
    """Groups of faces side by side, each over its caption."""
    items: list[Item] = []
    left = _GROUP_GAP / 2
    for caption, faces in groups:
        width = len(faces) * (size.width() + _GAP) + _GROUP_GAP
        places = spread(len(faces), size, left + width / 2, 18, _GAP)
        for face, place in zip(faces, places, strict=True):
            items.append(Piece(len(items), face, place))
        items.append(Words(caption, QRectF(left, size.height() + 22, width, _CAPTION)))
        left += width
    height = round(size.height()) + 28 + (_CAPTION if groups[0][0] else 8)
    table = PaintedTable(round(left + _GROUP_GAP / 2), height, draw_face, cloth)
    table.show_items(items)
    table.setMinimumHeight(height)
    table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    table.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    return table
