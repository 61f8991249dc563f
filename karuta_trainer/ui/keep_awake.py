"""Keeps the screen lit while nobody touches the computer. Every hold ends with the process."""

import os
import subprocess
import sys
from collections.abc import Callable

_CONTINUOUS, _SYSTEM_AND_DISPLAY = 0x80000000, 0x3
_SCREEN_SAVER = "org.freedesktop.ScreenSaver"
_PATIENCE_MS = 1000

Release = Callable[[], object]


class KeepAwake:
    def __init__(self) -> None:
        self._release: Release | None = None

    def hold(self, why: str) -> bool:
        """False if the system would not promise it."""
        if self._release is None:
            try:
                self._release = self._ask_the_system(why)
            except (OSError, ImportError):
                return False
        return self._release is not None

    def release(self) -> None:
        release, self._release = self._release, None
        if release is not None:
            release()

    def _ask_the_system(self, why: str) -> Release | None:
        if sys.platform == "win32":
            import ctypes

            set_state = ctypes.windll.kernel32.SetThreadExecutionState
            held = set_state(ctypes.c_uint(_CONTINUOUS | _SYSTEM_AND_DISPLAY))
            return (lambda: set_state(ctypes.c_uint(_CONTINUOUS))) if held else None
        if sys.platform == "darwin":
            process = subprocess.Popen(["caffeinate", "-di", "-w", str(os.getpid())])
            return lambda: (process.terminate(), process.wait())
        return _inhibit_screen_saver(f"keep-awake-{id(self)}", why)


def _inhibit_screen_saver(name: str, why: str) -> Release | None:
    """On a connection of its own, since a desktop lifts the hold when that closes."""
    address = os.environ.get("DBUS_SESSION_BUS_ADDRESS")
    if not address:
        return None
    from PySide6.QtDBus import QDBus, QDBusConnection, QDBusMessage

    request = QDBusMessage.createMethodCall(
        _SCREEN_SAVER, "/org/freedesktop/ScreenSaver", _SCREEN_SAVER, "Inhibit"
    )
    request.setArguments(["karuta-trainer", why])
    bus = QDBusConnection.connectToBus(address, name)
    reply = bus.call(request, QDBus.CallMode.Block, _PATIENCE_MS)
    if reply.type() is QDBusMessage.MessageType.ReplyMessage:
        return lambda: QDBusConnection.disconnectFromBus(name)
    QDBusConnection.disconnectFromBus(name)
    return None
