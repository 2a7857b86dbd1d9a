"""What `parlour backup` and `parlour restore` run."""

import contextlib
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import typer

from ..operations.backups import Progress, back_up, replacing, restore
from ..shared.settings import Settings, StartupError
from .stores import site_store

_STANDARD_STREAM = "-"
_PROGRESS_SECONDS = 1


async def write_backup(settings: Settings, archive: str) -> None:
    with _destination(archive) as file:
        async with site_store(settings) as store:
            count = await back_up(store, file, _progress("Backing up"))
        size = file.tell()
    typer.echo(f"Backed up {count:,} keys in {size:,} bytes.", err=True)


async def read_backup(settings: Settings, archive: str) -> None:
    with _source(archive) as file:
        async with site_store(settings, create=True) as store:
            count = await restore(store, file, _progress("Restoring"))
    typer.echo(f"Restored {count:,} keys. The site can be started.", err=True)


@contextlib.contextmanager
def _destination(archive: str) -> Iterator[IO[bytes]]:
    try:
        if archive == _STANDARD_STREAM:
            if sys.stdout.isatty():
                raise StartupError("An archive is not for a terminal. Name a file, or add > FILE.")
            # By way of a file, so that a slow reader does not prolong the site's pause.
            with tempfile.TemporaryFile() as file:
                yield file
                file.seek(0)
                shutil.copyfileobj(file, sys.stdout.buffer)
                sys.stdout.buffer.flush()
        elif Path(archive).exists() and not Path(archive).is_file():
            raise StartupError(f"{archive} is not a file. Name one, such as site.parlour.")
        else:
            with replacing(Path(archive)) as draft:
                yield draft
    except OSError as error:
        raise StartupError(f"Cannot write {archive} ({error.strerror}).") from None


@contextlib.contextmanager
def _source(archive: str) -> Iterator[IO[bytes]]:
    try:
        if archive == _STANDARD_STREAM:
            if sys.stdin.isatty():
                raise StartupError("An archive cannot be typed. Name a file, or add < FILE.")
            # An archive is read twice, and a pipe cannot be.
            with tempfile.TemporaryFile() as copy:
                shutil.copyfileobj(sys.stdin.buffer, copy)
                yield copy
        else:
            with Path(archive).open("rb") as file:
                yield file
    except OSError as error:
        raise StartupError(f"Cannot read {archive} ({error.strerror or error}).") from None


def _progress(doing: str) -> Progress:
    next_line = 0.0

    def report(done: int, total: int) -> None:
        nonlocal next_line
        if time.monotonic() >= next_line:
            next_line = time.monotonic() + _PROGRESS_SECONDS
            typer.echo(f"{doing}: {done:,} of {total:,} keys", err=True)

    return report
