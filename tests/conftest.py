import pytest
from support.scripted_model import ScriptedModel


@pytest.fixture(scope="module")
def model():
    with ScriptedModel() as scripted:
        yield scripted
