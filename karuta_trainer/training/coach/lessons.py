"""The three things to practise after a match."""

from collections import defaultdict
from collections.abc import Sequence

from karuta_trainer.reasons import Reason, reason
from karuta_trainer.training.coach.results import Cause, Finding, Topic, TurnNote

MOST_LESSONS = 3
_TOPICS = {
    Cause.SLOW_START: Topic.SLOW_START,
    Cause.MISSED_SHORTENING: Topic.SHORTENING,
    Cause.MOVED_CARD: Topic.MOVED_CARDS,
    Cause.CONFUSION: Topic.CONFUSED_PAIR,
    Cause.FAR_CORNER: Topic.SLOW_CORNER,
}


def lessons(findings: Sequence[Finding], notes: Sequence[TurnNote]) -> tuple[Finding, ...]:
    """The history's findings, then whatever else cost the most cards in this match."""
    cards: dict[Topic, list[int]] = defaultdict(list)
    for note in notes:
        if note.fault is not None:
            cards[Topic.FAULTS].append(note.poem)
        elif note.cause in _TOPICS:
            cards[_TOPICS[note.cause]].append(note.poem)
    told = {finding.topic for finding in findings}
    today = [
        Finding(topic, _reason(topic, count=len(poems)), tuple(poems), float(len(poems)))
        for topic, poems in cards.items()
        if topic not in told
    ]
    return (*findings, *sorted(today, key=lambda lesson: -lesson.cost))[:MOST_LESSONS]


def _reason(topic: Topic, **figures: int) -> Reason:
    return {
        Topic.SLOW_START: reason("coach.lesson.slow_start", **figures),
        Topic.SHORTENING: reason("coach.lesson.shortening", **figures),
        Topic.MOVED_CARDS: reason("coach.lesson.moved", **figures),
        Topic.CONFUSED_PAIR: reason("coach.lesson.confusion", **figures),
        Topic.SLOW_CORNER: reason("coach.lesson.far", **figures),
        Topic.FAULTS: reason("coach.lesson.faults", **figures),
    }[topic]
