"""Master: guess the hidden cards many times, try every move on each guess, and play it out."""

from random import Random

import numpy as np
from numpy.typing import NDArray

from karuta_trainer.parlour.koikoi.cards import FACE_VALUES, listed, same_month
from karuta_trainer.parlour.koikoi.match import View
from karuta_trainer.parlour.koikoi.outlook import winning_chances
from karuta_trainer.parlour.koikoi.playouts import OWN, Ints, Playouts, pile_code
from karuta_trainer.parlour.koikoi.round import KOIKOI, STOP, Move, Phase

# A count and not a time, so that a slow computer meets the same Master.
GUESSES = 400
# How much less likely the rival is to hold a card that would have made a better play.
_TOOK_NOTHING = 0.05
_TOOK_LESS = 0.3
_CLEARLY_BETTER = 9  # In face value: an animal for a plain.
# Lets points break the tie once the match is as good as won or lost.
_PER_POINT = 1e-6


def chances(view: View, chance: Random) -> dict[Move, float]:
    """The mover's estimated chance of winning the match after each legal move."""
    deciding = view.phase is Phase.DECIDE
    moves = (KOIKOI,) if deciding else view.moves
    games = _playouts(view, moves, np.random.default_rng(chance.getrandbits(64)))
    if deciding:
        games.call_koikoi()
    else:
        if view.phase is Phase.PLAY:
            games.draw(OWN)
        games.check(OWN)
    games.finish()
    means = _values(view, games.gains).reshape(len(moves), -1).mean(axis=1)
    rated = dict(zip(moves, means.tolist(), strict=True))
    if deciding:
        # Winning every guess is still not certainty, and must not outbid a stop that wins.
        rated[KOIKOI] = min(rated[KOIKOI], 1 - 1 / GUESSES)
        rated[STOP] = float(_values(view, np.array([view.pot]))[0])
    return rated


def likelihoods(view: View) -> list[float]:
    """For each unseen card, how well the rival's plays fit their having held it."""
    weights = []
    for card in listed(view.unseen):
        weight = 1.0
        for play in view.rival_plays:
            matches = listed(play.field & same_month(card))
            if matches and not play.takes:
                weight = min(weight, _TOOK_NOTHING)
            elif matches:
                taken = sum(FACE_VALUES[each] for each in (play.card, *listed(play.takes)))
                if FACE_VALUES[card] + FACE_VALUES[matches[0]] >= taken + _CLEARLY_BETTER:
                    weight = min(weight, _TOOK_LESS)
        weights.append(weight)
    return weights


def guess(view: View, generator: np.random.Generator, count: int) -> tuple[Ints, Ints]:
    """The rival's hand and the stock in order, a guess to each column."""
    unseen, held = np.array(listed(view.unseen)), view.rival_hand_size
    # The first to arrive in a race of exponential times are a weighted sample.
    times = generator.standard_exponential((count, len(unseen))) / likelihoods(view)
    cards = unseen[times.argsort(axis=1)]
    return cards[:, :held].T, generator.permuted(cards[:, held:], axis=1).T


def _playouts(view: View, moves: tuple[Move, ...], generator: np.random.Generator) -> Playouts:
    """Every move meets the same guesses, so that luck cancels when they are compared."""
    rival_hand, stock = guess(view, generator, GUESSES)
    stock = stock[: view.hand.bit_count() + view.rival_hand_size]
    hands, fields = [], []
    for move in moves:
        card = 0 if move == KOIKOI else 1 << move.card
        hands.append(listed(view.hand & ~card))
        fields.append(view.field ^ (move.takes or card))
    own_hand = np.repeat(np.array(hands, dtype=np.int64).T, GUESSES, axis=1)
    return Playouts(
        view,
        (np.ascontiguousarray(own_hand), np.ascontiguousarray(np.tile(rival_hand, len(moves)))),
        np.tile(stock, len(moves)),
        np.repeat(fields, GUESSES),
        np.repeat([pile_code(view.pile | move.captured) for move in moves], GUESSES),
    )


def _values(view: View, gains: Ints) -> NDArray[np.float64]:
    return winning_chances(view, gains) + _PER_POINT * gains
