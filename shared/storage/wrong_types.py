"""Reads keys that may hold the wrong type, where the reader can do without them."""

import logging
from collections.abc import Sequence
from typing import Any

from .store import Call, StoreError

log = logging.getLogger(__name__)


def is_wrong_type(reply: object) -> bool:
    return isinstance(reply, StoreError) and "WRONGTYPE" in str(reply)


def or_default(reply: Any, default: Any) -> Any:
    """A reply of `Store.pipeline`. Any other refusal than for the key's type is raised."""
    if is_wrong_type(reply):
        return default
    if isinstance(reply, StoreError):
        raise reply
    return reply


def items_or_empty(calls: Sequence[Call], replies: Sequence[Any]) -> list[list[bytes]]:
    """For calls that each list one key's items. One of the wrong type is logged, and has none."""
    for call, reply in zip(calls, replies, strict=True):
        if is_wrong_type(reply):
            log.error("%r has the wrong type, so it is read as empty. Delete it.", call[1])
    return [or_default(reply, []) for reply in replies]
