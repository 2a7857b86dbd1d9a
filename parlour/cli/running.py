"""What every long-running command does: set up logging, handle signals, fail in one line."""

import asyncio
import contextlib
import json
import logging
import resource
import signal
from collections.abc import Callable, Coroutine
from datetime import UTC, datetime
from typing import Any

import typer
import uvloop

from ..shared.settings import Settings, StartupError, read_settings

_MOST_OPEN_FILES = 65_536


def run_until_stopped(
    service: Callable[[Settings, asyncio.Event], Coroutine[Any, Any, None]], **flags: Any
) -> None:
    async def stoppable(settings: Settings) -> None:
        stop = asyncio.Event()
        for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            # Under nohup a hang-up is ignored, and must stay so.
            if each != signal.SIGHUP or signal.getsignal(each) != signal.SIG_IGN:
                asyncio.get_running_loop().add_signal_handler(each, stop.set)
        await service(settings, stop)

    allow_many_sockets()
    try:
        settings = read_settings(**flags)
        _set_up_logging(settings)
        uvloop.run(stoppable(settings))
    except StartupError as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(1) from None


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line)


def _set_up_logging(settings: Settings) -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    if settings.log_format == "json":
        logging.getLogger().handlers[0].setFormatter(_JsonLines())


def tell_operator(settings: Settings, words: str) -> None:
    """What a process says as it starts: plainly at a terminal, and else as one more log line."""
    if settings.log_format == "json":
        logging.getLogger("parlour").info(words)
    else:
        typer.echo(words)


def allow_many_sockets() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _MOST_OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _MOST_OPEN_FILES)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
