"""A progress bar on standard error, for work that reports (done, total)."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

_STEPS = 1000


@contextmanager
def meter(label: str) -> Iterator[Callable[[int, int], None]]:
    with click.progressbar(
        length=_STEPS, label=label, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        yield lambda done, total: bar.update(_STEPS * done // max(total, 1) - bar.pos)
