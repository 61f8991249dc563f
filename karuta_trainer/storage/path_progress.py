"""How far one profile has come along the beginner's path. The home screen reads it."""

from karuta_trainer.reasons import Reason, reason
from karuta_trainer.storage.database import Store
from karuta_trainer.storage.matches import Matches
from karuta_trainer.storage.settings import Settings
from karuta_trainer.training.path import STEPS, Kind, Step, first_undone

_DONE, _MATCHES = "path.done", "path.matches"


class PathProgress:
    def __init__(self, store: Store, profile_id: int) -> None:
        self._settings = Settings(store, profile_id)
        self._matches = Matches(store, profile_id)

    def done(self) -> frozenset[str]:
        """The keys of the finished steps. A match counts once it is over, whoever won."""
        played = (key for key, match_id in self._begun().items() if self._is_over(match_id))
        return frozenset((*self._settings.get(_DONE, list[str]()), *played))

    def mark(self, step: Step) -> None:
        self._settings.set(_DONE, sorted(self.done() | {step.key}))

    def begin_match(self, step: Step, match_id: int) -> None:
        self._settings.set(_DONE, sorted(self.done()))  # A rematch must not undo the step.
        self._settings.set(_MATCHES, self._begun() | {step.key: match_id})

    def unfinished_match(self, step: Step) -> int | None:
        match_id = self._begun().get(step.key)
        return None if match_id is None or self._is_over(match_id) else match_id

    def _begun(self) -> dict[str, int]:
        return self._settings.get(_MATCHES, {})

    def _is_over(self, match_id: int) -> bool:
        return self._matches.entry(match_id).winner is not None


def step_name(step: Step) -> Reason:
    if step.kind is Kind.GROUP:
        return reason("path.group", sounds=step.sounds, romaji=step.romaji)
    if step.kind is Kind.RULES:
        return reason("path.rules")
    return reason("path.full_match") if step is STEPS[-1] else reason("path.first_match")


def next_step(store: Store, profile_id: int) -> Reason | None:
    """What the path asks for next; None when it is finished."""
    step = first_undone(PathProgress(store, profile_id).done())
    return None if step is None else step_name(step)
