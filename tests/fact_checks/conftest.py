import pytest
from support.fact_checks import example_index


@pytest.fixture(scope="session")
def example(tmp_path_factory):
    """An index of the example archive. Its encoder's folder stands beside it."""
    return example_index(tmp_path_factory.mktemp("example"))
