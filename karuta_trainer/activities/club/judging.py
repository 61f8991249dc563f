"""A club's games on the judge's mats, and the way back for their results."""

from collections.abc import Mapping
from dataclasses import astuple

from karuta_trainer.club.event import Event, Mat, Result
from karuta_trainer.club.results import results_lost, with_result
from karuta_trainer.reasons import KarutaError
from karuta_trainer.rules import judged
from karuta_trainer.rules.board import PerSide
from karuta_trainer.storage.club import ClubStore


def judged_mat(event: Event, mat: Mat, names: Mapping[int, str]) -> judged.Mat:
    game = event.game_at(mat)
    players = PerSide(names[game.a or 0], names[game.b or 0])
    return judged.Mat(players, PerSide(game.start_a, game.start_b), _origin(event, mat))


def pass_back(
    store: ClubStore, mat: judged.Mat, before: judged.Result | None, after: judged.Result | None
) -> None:
    """Enter, correct or withdraw a mat's result in the event that it was played for, if any."""
    if not mat.origin:
        return
    found = (
        (event, place)
        for event in store.events()
        if event.id == mat.origin[0]
        for place, _game in event.games()
        if _origin(event, place) == mat.origin
    )
    event, place = next(found, (None, None))
    if event is None or place is None:
        raise KarutaError("club.game_gone", a=mat.names.a, b=mat.names.b)
    if after is None and event.game_at(place).result != _result(before):
        return  # The organiser has entered another since, which stands.
    changed = with_result(event, place, _result(after))
    if results_lost(event, changed, place.round):
        raise KarutaError("club.later_results", title=event.title)
    store.save_event(changed, over=event)


def _origin(event: Event, mat: Mat) -> tuple[int, ...]:
    """The seed and the players tell it from a later event with that id, or a new pairing."""
    game = event.game_at(mat)
    return event.id, event.seed, *astuple(mat), game.a or 0, game.b or 0


def _result(result: judged.Result | None) -> Result | None:
    return None if result is None else Result(result.winner, result.margin or None)
