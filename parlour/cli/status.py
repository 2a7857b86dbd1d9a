"""`parlour status` and `parlour alive`."""

import sys
from collections import Counter
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ..shared.settings import Settings, StartupError
from .options import DatabaseUrl, DataDir, RedisUrl
from .running import run_job

if TYPE_CHECKING:
    from ..operations.status import SiteStatus

_WATCH_SECONDS = 1
_CLEAR_SCREEN = "\x1b[H\x1b[2J"


def status(
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
    database_url: DatabaseUrl = None,
    watch: Annotated[bool, typer.Option("--watch", help="Look again every second.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON.")] = False,
) -> None:
    """Show the live processes, who is waiting, and each partition's holder and backlog."""
    import asyncio

    import msgspec
    import orjson

    from ..operations.status import read_status
    from ..services.stores import site_stores
    from ..shared.storage.store import StoreError

    def show(json: bytes, text: str) -> None:
        if watch and not as_json:
            typer.echo(_CLEAR_SCREEN if sys.stdout.isatty() else "\n", nl=False)
        typer.echo(json.decode() if as_json else text)

    def show_status(site: "SiteStatus") -> None:
        show(msgspec.json.encode(site), _format_status(site))

    async def job(settings: Settings) -> None:
        async with site_stores(settings) as (store, archive):
            show_status(await read_status(store, archive))
            while watch:
                await asyncio.sleep(_WATCH_SECONDS)
                try:
                    show_status(await read_status(store, archive))
                except StoreError as error:
                    message = f"Redis at {store.address} is away: {error}"
                    show(orjson.dumps({"error": message}), message)

    run_job(job, data_dir=data_dir, redis_url=redis_url, database_url=database_url)


def alive(
    kind: Annotated[Literal["gateway", "worker"], typer.Argument()],
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
) -> None:
    """A health check: succeed if a gateway or worker on this host is reporting to Redis."""
    from ..operations.status import live_on_this_host
    from ..services.stores import site_store

    async def job(settings: Settings) -> None:
        async with site_store(settings) as store:
            processes = await live_on_this_host(store, kind)
        if not processes:
            raise StartupError(f"No {kind} on this host is reporting to {store.address}.")
        typer.echo(" ".join(processes))

    run_job(job, data_dir=data_dir, redis_url=redis_url)


def _format_status(site: "SiteStatus") -> str:
    from ..shared.storage.site import FULL_ADVICE

    held = Counter(partition.holder for partition in site.partitions)
    workers = [f"{worker} holds {held[worker]}" for worker in site.workers]
    queues = [
        f"{queue.game} for {queue.seats}: {queue.waiting} "
        f"({', '.join(queue.first)}{', …' * (queue.waiting > len(queue.first))})"
        for queue in site.queues
    ]
    events = [
        f"{each.tournament}: {each.game}, {each.entrants} entered, "
        f"round {each.round} of {each.rounds}, {'paused' if each.paused else each.status}"
        for each in site.tournaments
    ]
    lines = [
        *_section("Store", [site.store, FULL_ADVICE] if site.full else [site.store]),
        *_section("Archive", _archive_lines(site)),
        *_section("Gateways", site.gateways or ["none, so nobody can connect"]),
        *_section("Workers", workers or ["none, so nobody can play"]),
        *_section("Waiting", queues or ["nobody"]),
        *_section("Events", events),
        *_section("Set aside", _set_aside_lines(site)),
        *_section("Damaged", [f"{key} has the wrong type." for key in site.wrong_type]),
        "",
        f"{'Partition':<11}{'Backlog':>8}{'Outbox':>8}{'Timers':>8}  Holder",
        *(
            f"{each.name:<11}{each.backlog:>8}{each.outbox:>8}{each.timers:>8}  "
            f"{each.holder or 'nobody'}"
            for each in site.partitions
        ),
    ]
    return "\n".join(lines)


def _archive_lines(site: "SiteStatus") -> list[str]:
    if (archive := site.archive) is None:
        return []
    lines = [f"{archive.address}, backlog {archive.backlog:,}"]
    if archive.problem:
        lines.append(f"Down ({archive.problem}). Play goes on, and finished games wait in Redis.")
    return lines


def _set_aside_lines(site: "SiteStatus") -> list[str]:
    lines = [str(item) for item in site.set_aside]
    if more := sum(partition.set_aside for partition in site.partitions) - len(lines):
        lines.append(f"and {more:,} more")
    return [*lines, "Use `parlour admin retry ID` or `parlour admin drop ID`."] if lines else []


def _section(heading: str, items: list[str]) -> list[str]:
    return [f"{'' if index else heading:<10}{item}" for index, item in enumerate(items)]
