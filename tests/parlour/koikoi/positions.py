"""Rounds set out by hand."""

from karuta_trainer.parlour.koikoi.cards import listed, read_cards
from karuta_trainer.parlour.koikoi.round import Round, Rules


def position(hand, field, stock, pile="", rival_hand="", rival_pile="", rules=None, **others):
    """Seat 0 is to play. Each argument is card ids; the stock is in order."""
    named = []

    def take(ids):
        cards = []
        for card_id in ids.split():
            cards += listed(read_cards([*named, card_id]) ^ read_cards(named))
            named.append(card_id)
        return cards

    own, laid, held, rivals, won = (
        sum(1 << card for card in take(ids)) for ids in (hand, field, pile, rival_hand, rival_pile)
    )
    return Round(
        rules or Rules(), 0, 0, (own, rivals), laid, (*take(stock),), (held, won), **others
    )
