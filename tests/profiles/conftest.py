import numpy as np
import pytest

from profiles.driver import Driver


@pytest.fixture
def random():
    return np.random.default_rng(7)


@pytest.fixture
def anna():
    return Driver("anna")
