import pytest

from rixe.experiments.app import state


@pytest.fixture
def no_verdict(monkeypatch):
    """For the tests of files, which need no fight played."""
    monkeypatch.setattr(state, "sharpening", lambda scenario, work: ())
