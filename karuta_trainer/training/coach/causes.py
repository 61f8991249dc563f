"""Why a card was lost or a fault made, as far as the record of that turn can say."""

from typing import NamedTuple

from karuta_trainer.reasons import Reason, reason
from karuta_trainer.rules.board import Side
from karuta_trainer.rules.judged import JudgedTurn
from karuta_trainer.rules.kimariji import kimariji
from karuta_trainer.rules.match import Match, Turn
from karuta_trainer.rules.poems import Poems
from karuta_trainer.rules.ruling import Take
from karuta_trainer.training.coach.attempts import Attempt
from karuta_trainer.training.coach.model import PlayerModel
from karuta_trainer.training.coach.results import Cause, FaultKind
from karuta_trainer.training.coach.slips import first_wrong_swing, mistaken_rival

_SLOW = 1.25  # times the usual start
_SEARCHING = 2.0  # likewise
_FAR = 1.15  # times the middling distance


class Explanation(NamedTuple):
    cause: Cause
    reason: Reason


def explain_loss(
    match: Match, turn: Turn, attempt: Attempt | None, model: PlayerModel
) -> Explanation | None:
    """Why A lost this card. `attempt` is None unless its times can be set against the model's."""
    poems, card = match.poems, kimariji(match.poems, turn.poem, turn.unread)
    if turn.played.assisted or turn.ruling.facts.take is Take.A:
        return None
    if wrong := first_wrong_swing(turn, Side.A):
        if (rival := mistaken_rival(poems, turn.poem, wrong)) is not None:
            sister = kimariji(poems, rival, turn.unread)
            why = reason("coach.lost.confusion", card=card, sister=sister)
            return Explanation(Cause.CONFUSION, why)
        if turn.poem in turn.moved_at:
            return Explanation(Cause.MOVED_CARD, reason("coach.lost.old_place", card=card))
        return None
    rival_time = turn.reaction(Side.B)
    if attempt is None or rival_time is None:
        return None
    first = kimariji(poems, turn.poem, match.deal.deck)
    return _explain_by_times(attempt, model, rival_time, card, first)


def _explain_by_times(
    attempt: Attempt, model: PlayerModel, rival_time: float, card: str, first: str
) -> Explanation | None:
    usual, travel = model.usual_start(attempt.length), model.timing.travel * attempt.distance
    # Without a swing, this is the earliest that the hand can have been about to leave.
    start = attempt.touch - travel if attempt.start is None else attempt.start
    slow = start > _SLOW * usual
    awkward = attempt.distance >= _FAR or attempt.corner in model.timing.slow
    here = model.usual_start(attempt.length, attempt.corner) + travel
    if rival_time < min(model.seconds, usual + travel):
        why = reason("coach.lost.faster", card=card, ms=_ms(rival_time), usual=_ms(model.seconds))
        return Explanation(Cause.FASTER_OPPONENT, why)
    if slow and attempt.moved and start > _SEARCHING * usual:
        return Explanation(Cause.MOVED_CARD, reason("coach.lost.moved", card=card))
    # The start was late, and would have been ordinary if counted from the old deciding mora.
    if slow and attempt.shortening and usual / 2 <= start - attempt.shortening <= _SLOW * usual:
        why = reason("coach.lost.shortening", card=card, first=first)
        return Explanation(Cause.MISSED_SHORTENING, why)
    if awkward and (rival_time < here or not slow):
        return Explanation(Cause.FAR_CORNER, reason("coach.lost.far", card=card))
    if attempt.start is None:
        why = reason("coach.lost.no_start", card=card, ms=_ms(rival_time))
        return Explanation(Cause.SLOW_START, why) if slow else None
    if start > usual:
        why = reason("coach.lost.slow", card=card, ms=_ms(start - usual))
        return Explanation(Cause.SLOW_START, why)
    return None


def judged_fault_kind(poems: Poems, turn: JudgedTurn, side: Side, was_sent: bool) -> FaultKind:
    """A judge notes only the territory, so this goes by what is known to have lain there."""
    holdings, wrong = turn.holdings, turn.facts.touched[side] - {turn.facts.read}
    if holdings is not None:
        for rival, shared in poems.rivals(turn.poem):
            places = holdings.may_lie_in(rival)
            if shared > 1 and places and places <= wrong:
                return FaultKind.SISTER
    return FaultKind.MOVED if was_sent and turn.facts.read else FaultKind.OTHER


def fault_reason(kind: FaultKind, **figures: int) -> Reason:
    return {
        FaultKind.EARLY: reason("coach.fault.early", **figures),
        FaultKind.SISTER: reason("coach.fault.sister", **figures),
        FaultKind.MOVED: reason("coach.fault.moved", **figures),
        FaultKind.OTHER: reason("coach.fault.other", **figures),
    }[kind]


def _ms(seconds: float) -> int:
    return round(1000 * seconds)
