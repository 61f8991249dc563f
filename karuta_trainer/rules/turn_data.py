"""Single turns as JSON data, the shape that `karuta rule` reads and prints."""

import json
import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any, TypeVar

from karuta_trainer.reasons import KarutaError
from karuta_trainer.rules.board import PerSide, Side
from karuta_trainer.rules.ruling import Ruling, Take, TurnFacts

T = TypeVar("T")

_FIELDS = ("read", "cards", "take", "touched", "false_start", "missing")
_SIDES = {"a": Side.A, "b": Side.B}
_READ: dict[str, Side | None] = {**_SIDES, "ghost": None}
_TAKES = {take.value.lower(): take for take in Take}


def facts_from_data(data: object, position: int) -> TurnFacts:
    """Check and convert one turn. `position` counts from 1 and is quoted in errors."""
    if not isinstance(data, Mapping):
        raise KarutaError("turn.not_an_object", turn=position)
    turn = _TurnReader({_fold(key): value for key, value in data.items()}, position)
    facts = TurnFacts(
        read=turn.choice("read", turn.required("read"), _READ),
        cards=turn.counts(),
        take=turn.take(),
        touched=turn.touched(),
        false_start=turn.sides("false_start", turn.fields.get("false_start")),
        missing=turn.missing(),
    )
    if facts.read is None and (facts.take is not None or facts.missing):
        raise KarutaError("turn.ghost_taken", turn=position)
    return facts


def ruling_to_data(ruling: Ruling) -> dict[str, Any]:
    return {
        "taker": ruling.taker,
        "faults": ruling.faults.as_dict(),
        "sender": ruling.sender,
        "sends": ruling.sends,
        "cards": ruling.cards.as_dict(),
        "winner": ruling.winner,
        "name": ruling.name,
    }


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().lower()


class _TurnReader:
    def __init__(self, fields: dict[str, Any], position: int) -> None:
        self.fields, self.position = fields, position
        # A mistyped optional field would otherwise change the ruling without a word.
        for name in sorted(fields.keys() - _FIELDS):
            for meant in get_close_matches(name, _FIELDS, n=1, cutoff=0.7):
                raise KarutaError("turn.mistyped_field", turn=position, field=name, meant=meant)

    def required(self, name: str) -> Any:
        if name not in self.fields:
            raise KarutaError("turn.missing_field", turn=self.position, field=name)
        return self.fields[name]

    def choice(self, name: str, value: object, options: Mapping[str, T]) -> T:
        if not isinstance(value, str) or _fold(value) not in options:
            spelled = (option.upper() if option in _SIDES else option for option in options)
            raise self._wrong(name, value, " | ".join(f'"{option}"' for option in spelled))
        return options[_fold(value)]

    def take(self) -> Take | None:
        value = self.required("take")
        return None if value is None else self.choice("take", value, _TAKES)

    def sides(self, name: str, value: object) -> frozenset[Side]:
        if value is not None and not isinstance(value, list):
            raise self._wrong(name, value, '[] | ["A"] | ["B"] | ["A", "B"]')
        return frozenset(self.choice(name, item, _SIDES) for item in value or ())

    def touched(self) -> PerSide[frozenset[Side]]:
        lists = self._by_side("touched", '{"A": ["A"], "B": []}')
        return PerSide(*(self.sides(f"touched.{side}", lists.get(side)) for side in Side))

    def counts(self) -> PerSide[int]:
        values = self._by_side("cards", '{"A": 25, "B": 25}')
        counts = PerSide(*(self._count(f"cards.{side}", values.get(side)) for side in Side))
        if counts.a + counts.b > 100:
            raise self._wrong("cards", self.fields["cards"], "A + B <= 100")
        return counts

    def missing(self) -> bool:
        value = self.fields.get("missing")
        if value is not None and not isinstance(value, bool):
            raise self._wrong("missing", value, "true | false")
        return bool(value)

    def _by_side(self, name: str, example: str) -> dict[Side, Any]:
        value = self.required(name)
        if not isinstance(value, Mapping):
            raise self._wrong(name, value, example)
        return {self.choice(name, key, _SIDES): item for key, item in value.items()}

    def _count(self, name: str, value: object) -> int:
        for count in range(1, 100):
            if value is not True and (value == count or _fold(str(value)) == str(count)):
                return count
        raise self._wrong(name, value, "1..99")

    def _wrong(self, name: str, value: object, expected: str) -> KarutaError:
        found = json.dumps(value, ensure_ascii=False)[:60]
        return KarutaError(
            "turn.wrong_value", turn=self.position, field=name, found=found, expected=expected
        )
