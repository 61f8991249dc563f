"""Imports sqlite-utils without the libraries that it would load only to know their types.

numpy alone would add a fifth to the home screen's start.
"""

import sys

_HIDDEN = {"numpy", "pandas"} - sys.modules.keys()

sys.modules.update(dict.fromkeys(_HIDDEN))  # type: ignore[arg-type]
try:
    from sqlite_utils import Database
finally:
    for _name in _HIDDEN:
        del sys.modules[_name]

__all__ = ["Database"]
