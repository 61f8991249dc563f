"""Reasons and errors as codes with parameters; `karuta_trainer.text` puts them into words."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Reason:
    """Something to tell a player. A parameter may itself be a Reason."""

    code: str
    params: Mapping[str, object] = field(default_factory=dict)


def reason(code: str, /, **params: object) -> Reason:
    return Reason(code, params)


class KarutaError(Exception):
    """A failure that a player can understand and cure. It is shown without a traceback."""

    def __init__(self, code: str, /, **params: object) -> None:
        super().__init__(code)
        self.reason = Reason(code, params)

    def __str__(self) -> str:
        return f"{self.reason.code} {dict(self.reason.params)}"
