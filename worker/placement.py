"""Chooses a new table's id, and with it its partition."""

import random

from ..shared.model.ids import new_table_id
from ..shared.model.partitions import TABLES_KIND
from .runtime.context import SiteState


def choose_table_id(site: SiteState) -> str:
    return new_table_id(_choose_partition(site))


def _choose_partition(site: SiteState) -> int:
    # Each partition in a batch costs a stream entry, a script and a message. So a lone worker opens
    # all its tables in one: the first that it holds, since another may be damaged.
    if site.alone:
        for number, name in enumerate(TABLES_KIND.partition_names(site.partitions)):
            if name in site.held:
                return number
    return random.randrange(site.partitions)
