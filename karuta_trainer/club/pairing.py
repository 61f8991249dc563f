"""Pairing a practice round: no repeat if it can be helped, then the closest strengths."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import combinations
from random import Random

from karuta_trainer.club.draws import Draw, Pair
from karuta_trainer.reasons import KarutaError

Meetings = Counter[frozenset[int]]

_EXACT_UP_TO = 18
_REPEAT_TONIGHT = 1e9
# In squared rating points: meeting again after a recent night is as bad as a gap of one class.
_REPEAT_LATELY = 200.0**2
_CHANCE = 30.0**2


def pair_round(
    ratings: Mapping[int, float],
    tonight: Meetings,
    lately: Meetings,
    rests: Mapping[int, float],
    lots: Random,
) -> Draw:
    """Pairs of the keys of `ratings`, strongest first. Whoever has rested least sits out."""
    if len(ratings) < 2:
        raise KarutaError("club.too_few")
    players = lots.sample(sorted(ratings), len(ratings))
    players.sort(key=lambda player: -ratings[player])
    costs = {}
    for a, b in combinations(players, 2):
        met = frozenset((a, b))
        costs[a, b] = costs[b, a] = (
            (ratings[a] - ratings[b]) ** 2
            + tonight[met] * _REPEAT_TONIGHT
            + lately[met] * _REPEAT_LATELY
            + lots.random() * _CHANCE
        )
    solve = _cheapest if len(players) <= _EXACT_UP_TO else _improved
    if len(players) % 2 == 0:
        return Draw(solve(players, costs), ())
    queue = sorted(lots.sample(players, len(players)), key=lambda player: rests.get(player, 0))
    due = [player for player in queue if int(rests.get(player, 0)) == int(rests.get(queue[0], 0))]
    draws = []
    for spare in due[:_EXACT_UP_TO]:
        pairs = solve([player for player in players if player != spare], costs)
        draws.append((sum(tonight[frozenset(pair)] for pair in pairs), Draw(pairs, (spare,))))
        if not draws[-1][0]:
            break
    return min(draws, key=lambda tried: tried[0])[1]


def _cheapest(players: Sequence[int], costs: Mapping[Pair, float]) -> tuple[Pair, ...]:
    @cache
    def best(left: tuple[int, ...]) -> tuple[float, tuple[Pair, ...]]:
        options = []
        for place in range(1, len(left)):
            cost, pairs = best(left[1:place] + left[place + 1 :])
            pair = (left[0], left[place])
            options.append((cost + costs[pair], (pair, *pairs)))
        return min(options, default=(0.0, ()))

    return best(tuple(players))[1]


def _improved(players: Sequence[int], costs: Mapping[Pair, float]) -> tuple[Pair, ...]:
    """Neighbours in strength, then any exchange of partners that helps, until none does."""
    pairs = list(zip(players[::2], players[1::2], strict=True))
    improving = True
    while improving:
        improving = False
        for i, j in combinations(range(len(pairs)), 2):
            (a, b), (c, d) = pairs[i], pairs[j]
            for one, other in (((a, c), (b, d)), ((a, d), (b, c))):
                if costs[one] + costs[other] < costs[pairs[i]] + costs[pairs[j]] - 1:
                    pairs[i], pairs[j], improving = one, other, True
    place: Callable[[int], int] = {player: i for i, player in enumerate(players)}.__getitem__
    ordered = [(min(pair, key=place), max(pair, key=place)) for pair in pairs]
    return tuple(sorted(ordered, key=lambda pair: place(pair[0])))
