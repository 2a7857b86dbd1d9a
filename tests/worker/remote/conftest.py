import pytest

from parlour.worker.remote import RulesCaller
from tests.worker.remote.puppet import puppet_server


@pytest.fixture
async def caller():
    async with RulesCaller(seconds=60) as made:
        yield made


@pytest.fixture
async def puppet():
    async with puppet_server() as server:
        yield server
