"""Small deals whose order is known. Their ghosts, さ and せ, sound like no card in play."""

from karuta_trainer.rules.board import PerSide
from karuta_trainer.rules.deal import Deal

OWN, THEIRS, GHOSTS = (87, 57), (22, 81, 17, 61, 74), (70, 77)


def small_deal(*first):
    rest = [poem for poem in OWN + THEIRS + GHOSTS if poem not in first]
    return Deal(1, PerSide(OWN, THEIRS), (*first, *rest))
