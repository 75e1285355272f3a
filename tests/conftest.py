import pytest

from checkworthy import Detector


@pytest.fixture(scope="session")
def default_detector():
    return Detector.load("default", device="cpu")


@pytest.fixture(scope="session", params=["default", "bilstm"])
def offline_detector(request):
    """Each shipped model that needs no download."""
    return Detector.load(request.param, device="cpu")
