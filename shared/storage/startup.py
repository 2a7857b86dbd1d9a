"""Lets a starting process wait for a Redis that will soon be usable, and fail on any other."""

import asyncio
import logging
import re
import time
from collections.abc import Awaitable, Callable

from redis import exceptions

from .site import unreachable_error
from .store import Store, StoreError

_PATIENCE_SECONDS = 30
_RETRY_SECONDS = 0.25
_WRONG_LOGIN = (exceptions.AuthenticationError, exceptions.AuthorizationError)
_NO_ANSWER = (OSError, exceptions.ConnectionError, exceptions.TimeoutError)
_PASSING_REFUSAL = re.compile(r"\b(NOREPLICAS|BUSY)\b")

log = logging.getLogger(__name__)


async def retry_at_startup(
    store: Store, step: Callable[[], Awaitable[None]], *, reached: bool = True
) -> None:
    """Repeat `step` until Redis lets it finish, or raise `StartupError`.

    Until Redis has been `reached`, a failure to connect is taken for a wrong address.
    """
    give_up_at = None
    while True:
        try:
            return await step()
        except StoreError as error:
            now = time.monotonic()
            if not _may_pass(error, reached=reached) or now > (give_up_at or now):
                raise unreachable_error(store, error) from error
            if give_up_at is None:
                log.warning("Waiting for Redis at %s: %s", store.address, error)
            # Loading takes as long as the data is large.
            if give_up_at is None or isinstance(error.__cause__, exceptions.BusyLoadingError):
                give_up_at = now + _PATIENCE_SECONDS
        reached = True
        await asyncio.sleep(_RETRY_SECONDS)


def _may_pass(error: StoreError, *, reached: bool) -> bool:
    cause = error.__cause__
    if isinstance(cause, _WRONG_LOGIN):
        return False
    # redis-py has one class for a connection that could not be made, and for one that was cut.
    if isinstance(cause, exceptions.ConnectionError) and " connecting to " in str(cause):
        return reached
    if cause is None or isinstance(cause, (*_NO_ANSWER, exceptions.ClusterDownError)):
        return True
    return error.from_replica or bool(_PASSING_REFUSAL.search(str(error)))
