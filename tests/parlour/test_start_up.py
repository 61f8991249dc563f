import json
import subprocess
import sys

HOME_THEN_PARLOUR = """
import json, sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QAbstractButton
from karuta_trainer.cli import main
from karuta_trainer.ui.window import MainWindow

def report():
    # A migration is part of the data file, whatever its tables are for.
    names = [n for n in sys.modules if "parlour" in n and ".migrations." not in n]
    print(json.dumps(names))

def visit(window):
    report()
    tiles = window.top.findChildren(QAbstractButton)
    next(tile for tile in tiles if tile.accessibleName() == "Parlour").click()
    report()
    window.close()

def show_then_visit(window, event):
    QTimer.singleShot(100, lambda: visit(window))

MainWindow.showEvent = show_then_visit
main()
"""


def test_the_home_screen_imports_nothing_of_the_games():
    run = subprocess.run(
        [sys.executable, "-c", HOME_THEN_PARLOUR], capture_output=True, text=True, timeout=120
    )
    assert run.returncode == 0, run.stderr
    at_home, in_the_parlour = map(json.loads, run.stdout.splitlines())
    assert at_home == []
    assert "karuta_trainer.parlour.hub" in in_the_parlour
