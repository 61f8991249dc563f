"""Where cards and hands are while they move. The match is the same with or without it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from karuta_trainer.rules.board import Board, Side
from karuta_trainer.rules.geometry import FIELD_WIDTH, Point, card_centre, hand_rest
from karuta_trainer.rules.hand import Sample
from karuta_trainer.rules.swing import Swing

GLIDE_TIME = 0.28
_LEAST_TRAVEL = 0.08
_LINGER, _WITHDRAW = 0.3, 0.3


class Pose(NamedTuple):
    x: float
    y: float
    angle: float = 0.0


@dataclass(frozen=True)
class _Glide:
    start: Pose
    end: Pose
    began: float

    def pose(self, now: float) -> Pose:
        left = max(1 - (now - self.began) / GLIDE_TIME, 0) ** 3
        return Pose(*(b + (a - b) * left for a, b in zip(self.start, self.end, strict=True)))


class CardMotion:
    """Each card glides from where it is to where it is told to be."""

    def __init__(self) -> None:
        self._targets: dict[int, Pose] = {}
        self._glides: dict[int, _Glide] = {}

    def aim(self, targets: Mapping[int, Pose], now: float, *, animate: bool = True) -> None:
        for card, target in targets.items():
            if animate and self._targets.get(card, target) != target:
                self._glides[card] = _Glide(self.pose(card, now), target, now)
        self._targets = dict(targets)
        if not animate:
            self._glides.clear()

    def hold(self, card: int, pose: Pose) -> None:
        """Put a card somewhere at once, as under a dragging pointer."""
        self._glides.pop(card, None)
        self._targets[card] = pose

    def pose(self, card: int, now: float) -> Pose:
        glide = self._glides.get(card)
        return glide.pose(now) if glide else self._targets[card]

    def moving(self, now: float) -> set[int]:
        self._glides = {c: g for c, g in self._glides.items() if now < g.began + GLIDE_TIME}
        return set(self._glides)


def flown_pose(card: int, centre: Point) -> Pose:
    """Off the nearer side of the field, scattered differently for each card."""
    way = -1 if centre.x < FIELD_WIDTH / 2 else 1
    scatter = card * 37 % 21 / 10 - 1
    x = FIELD_WIDTH / 2 + way * (FIELD_WIDTH / 2 + 34 + 14 * abs(scatter))
    return Pose(x, centre.y + scatter * 45, way * (50 + 60 * scatter))


def hand_position(board: Board, side: Side, swings: Sequence[Swing], elapsed: float) -> Point:
    """Where a hand is `elapsed` seconds into the verse: out to each card it meets, and back."""
    rest = hand_rest(side)
    path = [Sample(float("-inf"), rest)]
    for swing in swings:
        for index, (card, at) in enumerate(sorted(swing.contacts, key=lambda hit: hit.at)):
            if index == 0:
                leaves = min(swing.began, at - _LEAST_TRAVEL)
                if leaves > path[-1].at + _LINGER + _WITHDRAW and path[-1].point != rest:
                    path += _withdrawal(path[-1], rest)
                path.append(Sample(max(leaves, path[-1].at), path[-1].point))
            path.append(Sample(max(at, path[-1].at), card_centre(board, card)))
    path += _withdrawal(path[-1], rest)
    for (start_at, start), (end_at, end) in pairwise(path[1:]):
        if start_at <= elapsed < end_at:
            share = ((elapsed - start_at) / (end_at - start_at)) ** 2
            return Point(start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share)
    return rest


def _withdrawal(last: Sample, rest: Point) -> list[Sample]:
    return [Sample(last.at + _LINGER, last.point), Sample(last.at + _LINGER + _WITHDRAW, rest)]
