from karuta_trainer.ui.widgets import shortcut
from tests.rig import xdo
from tests.rig.window import open_window


def test_each_key_has_been_handled_when_its_call_returns(clock):
    with open_window(clock) as (window, _services):
        handled = []
        shortcut(window, "F9", lambda: handled.append(True))
        for count in range(1, 1001):
            xdo.key("F9")
            assert len(handled) == count
