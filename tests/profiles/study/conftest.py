import pytest


@pytest.fixture(autouse=True)
def short_chains(monkeypatch):
    monkeypatch.setattr("profiles.study.population._STEPS", 200)
