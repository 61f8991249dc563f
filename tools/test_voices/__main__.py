"""Renders test voices into build/test-voices. Run it with the Python that builds the chant."""

import argparse
import sys
from pathlib import Path

from karuta_trainer.resources import load_poems
from tools.chant.hts import BuildError
from tools.test_voices.readers import READERS, babble, read_poems
from tools.test_voices.takes import FOLDER, write_takes


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.test_voices", description=__doc__)
    parser.add_argument("names", nargs="+", choices=["babble", *READERS])
    parser.add_argument("--voices", type=Path, default=Path(sys.prefix) / "voices")
    options = parser.parse_args()
    poems = load_poems()
    try:
        for name in options.names:
            if name == "babble":
                write_takes(FOLDER / name, babble(poems, options.voices))
            else:
                write_takes(FOLDER / name, read_poems(READERS[name], poems, options.voices))
            print(FOLDER / name, flush=True)
    except BuildError as error:
        raise SystemExit(str(error)) from None


main()
