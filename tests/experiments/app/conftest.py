import pytest

from rixe.experiments.app import state


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    """The app draws the seed of each fight at the table."""
    monkeypatch.setattr("secrets.randbelow", lambda _: 1)


@pytest.fixture
def no_verdict(monkeypatch):
    """For the tests of files, which need no fight played."""
    monkeypatch.setattr(state, "sharpening", lambda scenario, work: ())
