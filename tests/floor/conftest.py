import pytest


@pytest.fixture(autouse=True)
def no_desktop(monkeypatch):
    """A reading must not ask the desktop of whoever runs the tests to stay awake."""
    monkeypatch.delenv("DBUS_SESSION_BUS_ADDRESS", raising=False)
