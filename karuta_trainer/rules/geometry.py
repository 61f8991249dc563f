"""The field at true size, in millimetres as A sees it: x to the right, y towards A."""

from typing import NamedTuple

from karuta_trainer.rules.board import AREAS, Area, Board, Place, Side, Territory

CARD_WIDTH = 52.0
CARD_HEIGHT = 73.0
ROW_GAP = 10.0
CENTRE_GAP = 30.0
FIELD_WIDTH = 870.0
TERRITORY_DEPTH = 3 * CARD_HEIGHT + 2 * ROW_GAP
FIELD_DEPTH = 2 * TERRITORY_DEPTH + CENTRE_GAP
HAND_REST_GAP = 20.0
EDGE_ALLOWANCE = 8.0  # A touch this near a card meets it.


class Point(NamedTuple):
    x: float
    y: float


def seen_by(side: Side, point: Point) -> Point:
    """Turn between the field's coordinates and that player's own view of it."""
    return point if side is Side.A else Point(FIELD_WIDTH - point.x, FIELD_DEPTH - point.y)


def hand_rest(side: Side) -> Point:
    """Where the hand waits, behind its own lower row."""
    return seen_by(side, Point(FIELD_WIDTH / 2, FIELD_DEPTH + HAND_REST_GAP))


def in_field(point: Point) -> bool:
    return 0 <= point.x <= FIELD_WIDTH and 0 <= point.y <= FIELD_DEPTH


def outward(side: Side, area: Area) -> int:
    """The sign of x in which this half-row's cards leave the field."""
    return -1 if area.is_left == (side is Side.A) else 1


def place_centre(side: Side, place: Place, row_length: int = 1) -> Point:
    from_edge = (place.depth + 0.5) * _pitch(row_length)
    x = from_edge if place.area.is_left else FIELD_WIDTH - from_edge
    return seen_by(side, Point(x, _row_centre(place.area.row)))


def card_centre(board: Board, card: int) -> Point:
    side = board.owner(card) or Side.A
    place = board[side].place_of(card)
    return place_centre(side, place, board[side].row_length(place.area))


def card_centres(board: Board) -> dict[int, Point]:
    return {
        card: place_centre(side, Place(area, depth), board[side].row_length(area))
        for side in Side
        for area in AREAS
        for depth, card in enumerate(board[side].blocks[area])
    }


def territory_at(point: Point) -> Side:
    return Side.A if point.y >= FIELD_DEPTH / 2 else Side.B


def card_at(board: Board, point: Point, allowance: float = EDGE_ALLOWANCE) -> int | None:
    """The card under a point, or else the nearest one within `allowance`."""
    side = territory_at(point)
    x, y = seen_by(side, point)
    row = _nearest_row(y)
    if abs(y - _row_centre(row)) > CARD_HEIGHT / 2 + allowance:
        return None
    territory = board[side]
    pitch = _pitch(territory.row_length(AREAS[row]))
    nearest, least_gap = None, allowance
    for block, from_edge in (
        (territory.blocks[row], x),
        (territory.blocks[row + 3], FIELD_WIDTH - x),
    ):
        gap = max(-from_edge, from_edge - len(block) * pitch, 0.0)
        if block and gap <= least_gap:
            nearest, least_gap = block[min(max(int(from_edge / pitch), 0), len(block) - 1)], gap
    return nearest


def drop_place(territory: Territory, side: Side, point: Point) -> Place:
    """Where a card let go at `point` joins `territory`, which no longer holds that card."""
    x, y = seen_by(side, point)
    row = _nearest_row(y)
    left_end = len(territory.blocks[row]) * CARD_WIDTH
    right_end = FIELD_WIDTH - len(territory.blocks[row + 3]) * CARD_WIDTH
    area = AREAS[row if x < (left_end + right_end) / 2 else row + 3]
    from_edge = x if area.is_left else FIELD_WIDTH - x
    return Place(area, min(max(int(from_edge / CARD_WIDTH), 0), len(territory.blocks[area])))


def _pitch(row_length: int) -> float:
    return min(CARD_WIDTH, FIELD_WIDTH / max(row_length, 1))


def _row_centre(row: int) -> float:
    return TERRITORY_DEPTH + CENTRE_GAP + row * (CARD_HEIGHT + ROW_GAP) + CARD_HEIGHT / 2


def _nearest_row(y: float) -> int:
    return min(max(round((y - _row_centre(0)) / (CARD_HEIGHT + ROW_GAP)), 0), 2)
