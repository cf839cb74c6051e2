import pytest


@pytest.fixture
def sandbox(sandbox):
    sandbox.cloud.echoed.add("test")
    return sandbox
