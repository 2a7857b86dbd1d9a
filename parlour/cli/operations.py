"""The commands that watch a site and keep it. Each imports what it runs."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any, Literal

import typer

DataDir = Annotated[
    str | None,
    typer.Option(help="The folder of a `parlour serve`.", show_default="your data folder"),
]
RedisUrl = Annotated[str | None, typer.Option(help="The site's Redis, instead of a folder.")]


def status(
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
    watch: Annotated[bool, typer.Option("--watch", help="Look again every second.")] = False,
    json: Annotated[bool, typer.Option("--json", help="Print a line of JSON.")] = False,
) -> None:
    """Show the live processes, who is waiting, and each partition's holder and backlog."""
    from .status import show_status

    _run(show_status, watch, json, data_dir=data_dir, redis_url=redis_url)


def backup(
    archive: Annotated[str, typer.Argument(help="The file to write, or - for standard output.")],
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
) -> None:
    """Copy a site into an archive. A live site pauses meanwhile, clocks and all."""
    from .backup import write_backup

    _run(write_backup, archive, data_dir=data_dir, redis_url=redis_url)


def restore(
    archive: Annotated[str, typer.Argument(help="The file to read, or - for standard input.")],
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
) -> None:
    """Copy an archive into an empty store."""
    from .backup import read_backup

    _run(read_backup, archive, data_dir=data_dir, redis_url=redis_url)


def alive(
    kind: Annotated[Literal["gateway", "worker"], typer.Argument()],
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
) -> None:
    """A health check: succeed if a gateway or worker on this host is reporting to Redis."""
    from .status import check_alive

    _run(check_alive, kind, data_dir=data_dir, redis_url=redis_url)


def _run(job: Callable[..., Coroutine[Any, Any, None]], *arguments: Any, **flags: Any) -> None:
    """Unlike a service, a job is cancelled by a signal, and tidies up on its way out."""
    import asyncio

    from ..shared.settings import Settings
    from .running import run_until_stopped

    async def until_stopped(settings: Settings, stop: asyncio.Event) -> None:
        working = asyncio.create_task(job(settings, *arguments))
        stopping = asyncio.create_task(stop.wait())
        await asyncio.wait([working, stopping], return_when="FIRST_COMPLETED")
        stopping.cancel()
        working.cancel()
        await asyncio.wait([working])
        if working.cancelled():
            raise typer.Exit(130)
        working.result()

    run_until_stopped(until_stopped, **flags)
