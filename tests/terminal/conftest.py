import contextlib

import pytest

from tests.terminal.person import Person


@pytest.fixture
async def terminal(tmp_path):
    """Starts `parlour play` with these arguments and variables."""
    async with contextlib.AsyncExitStack() as stack:
        yield lambda *arguments, **variables: stack.enter_async_context(
            Person.playing(tmp_path, *arguments, **variables)
        )
