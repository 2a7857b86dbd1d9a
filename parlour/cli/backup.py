"""`parlour backup` and `parlour restore`."""

import time
from collections.abc import Callable
from typing import Annotated

import typer

from ..shared.settings import Settings
from .options import DatabaseUrl, DataDir, RedisUrl
from .running import run_job

_PROGRESS_SECONDS = 1


def backup(
    file: Annotated[str, typer.Argument(help="The file to write, or - for standard output.")],
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Write a backup of a site. A live site pauses meanwhile, and its clocks stop."""
    from ..operations.backup_files import open_for_writing
    from ..operations.backups import back_up
    from ..services.stores import site_stores

    async def job(settings: Settings) -> None:
        with open_for_writing(file) as output:
            async with site_stores(settings) as (store, archive):
                count = await back_up(store, output, _progress_printer("Backing up"), archive)
            size = output.tell()
        also = " and the archive" if archive else ""
        typer.echo(f"Backed up {count:,} keys{also} in {size:,} bytes.", err=True)

    run_job(job, data_dir=data_dir, redis_url=redis_url, database_url=database_url)


def restore(
    file: Annotated[str, typer.Argument(help="The file to read, or - for standard input.")],
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Restore a backup into an empty store."""
    from ..operations import backups
    from ..operations.backup_files import open_for_reading
    from ..operations.backup_format import read_header
    from ..services.stores import open_archive, site_stores

    async def job(settings: Settings) -> None:
        with open_for_reading(file) as source:
            # Both come before the store is opened, which creates a data folder.
            backups.check_backup(source)
            if settings.database_url:
                async with open_archive(settings.database_url) as given:
                    await backups.refuse_unless_empty(given)
            async with site_stores(settings, create=True) as (store, archive):
                progress = _progress_printer("Restoring")
                count = await backups.restore(store, source, progress, archive, settings.keep_days)
            archived = read_header(source).revision
        if archived:
            where = archive.address if archive else "Redis, since no database was given"
            typer.echo(f"The archive's games are in {where}.", err=True)
        typer.echo(f"Restored {count:,} keys. The site can be started.", err=True)

    run_job(job, data_dir=data_dir, redis_url=redis_url, database_url=database_url)


def _progress_printer(doing: str) -> Callable[[int, int], None]:
    next_line = 0.0

    def report(done: int, total: int) -> None:
        nonlocal next_line
        if time.monotonic() >= next_line:
            next_line = time.monotonic() + _PROGRESS_SECONDS
            typer.echo(f"{doing}: {done:,} of {total:,} keys", err=True)

    return report
