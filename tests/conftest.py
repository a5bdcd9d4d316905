import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def byway_home(tmp_path, monkeypatch):
    """Every test has its own stored data. Compiled kernels and samples are shared."""
    home = tmp_path / "byway-home"
    monkeypatch.setenv("BYWAY_HOME", str(home))
    return home
