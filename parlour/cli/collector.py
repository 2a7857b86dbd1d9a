"""Collects garbage only when the heap has grown.

Nearly everything is freed by its reference count. Left to itself the collector would still walk
every live table now and then, which at 5,000 tables stops them all for over 100 ms.
"""

import asyncio
import gc
import sys

_GROWTH = 1.5
_LOOK_EVERY_SECONDS = 1


class Collector:
    def __init__(self) -> None:
        self._least_blocks = sys.getallocatedblocks()

    def look(self) -> None:
        blocks = sys.getallocatedblocks()
        if blocks > self._least_blocks * _GROWTH:
            gc.collect()
            self._least_blocks = sys.getallocatedblocks()
        else:
            self._least_blocks = min(self._least_blocks, blocks)

    async def take_over(self) -> None:
        # Without Python's own allocator there is no count of blocks.
        if not self._least_blocks:
            return
        # What has been imported lives for ever.
        gc.freeze()
        gc.disable()
        while True:
            await asyncio.sleep(_LOOK_EVERY_SECONDS)
            self.look()
