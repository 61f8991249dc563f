"""How a match on screen is played, apart from its deal. It is stored with the match."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

FULL_MEMORISING = 15 * 60
LONGEST_MEMORISING = 60 * 60


@dataclass(frozen=True)
class MatchOptions:
    """`speed` scales the opponent, `memorise` is in seconds, and `hints` prints the kimariji."""

    opponent: str = "E"
    speed: float = 1.0
    memorise: int = FULL_MEMORISING
    pace: str = "normal"
    hints: bool = False
    strict_start: bool = False
    watch: bool = False
    voice: str | None = None

    def to_data(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "MatchOptions":
        """An option that was not stored takes its default."""
        return cls(**{f.name: data[f.name] for f in fields(cls) if f.name in data})
