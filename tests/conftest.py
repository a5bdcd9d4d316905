import gc

import pytest
from hypothesis import settings

from tests.services import Services

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.register_profile("thorough", settings.get_profile("seeded"), max_examples=3000)
settings.load_profile("seeded")
# As the command does: with numba loaded, collecting at the usual rate is a third of some tests.
gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def byway_home(tmp_path, monkeypatch):
    """Every test has its own stored data. Compiled kernels and samples are shared."""
    home = tmp_path / "byway-home"
    monkeypatch.setenv("BYWAY_HOME", str(home))
    for service in ("GEOFABRIK", "NOMINATIM", "OVERPASS"):
        monkeypatch.setenv(f"BYWAY_{service}_URL", "nowhere")  # so none can reach a live one
    return home


@pytest.fixture
def services(byway_home, monkeypatch):
    local = Services()
    for name, value in local.environment.items():
        monkeypatch.setenv(name, value)
    yield local
    local.close()
