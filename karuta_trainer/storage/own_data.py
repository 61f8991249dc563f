"""Keeps a file that the player asked for from landing on their history."""

from pathlib import Path

from karuta_trainer.reasons import KarutaError
from karuta_trainer.storage.home import DATA_FILE, data_home


def refuse_data_file(target: Path) -> None:
    if target.resolve() == (data_home() / DATA_FILE).resolve():
        raise KarutaError("file.is_data", path=target)
