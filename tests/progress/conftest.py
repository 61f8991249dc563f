import pytest

from karuta_trainer.storage.database import Store
from karuta_trainer.storage.profiles import Profiles


@pytest.fixture
def store():
    with Store() as opened:
        Profiles(opened).current()
        yield opened
