import pytest


@pytest.fixture
def run_command(assay):
    """The fixture `assay`, under a name that does not hide the module."""
    return assay
