"""The `parlour` command. Each command imports what it runs, so that `--help` is quick."""

from typing import Annotated

import typer

from . import operations
from .admin import admin
from .bench import bench
from .discover import discover
from .play import play
from .rules import rules
from .simulate import simulate
from .verify import verify

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

Host = Annotated[str | None, typer.Option(help="Address to listen on.", show_default="127.0.0.1")]
Port = Annotated[int | None, typer.Option(help="Port to listen on.", show_default="8000")]
RedisUrl = Annotated[
    str | None, typer.Option(help="The Redis to use.", show_default="redis://127.0.0.1:6379")
]
Rules = Annotated[
    list[str] | None,
    typer.Option(
        "--rules",
        metavar="URL_OR_FILE",
        help="Add a game: a Python file, a folder of them, or a rules server. Repeatable.",
    ),
]


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"parlour {version('parlour')}")
        raise typer.Exit


@app.callback()
def parlour(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, help="Print the version and exit."),
    ] = False,
) -> None:
    """A self-hosted site for turn-based card and word games.

    The flags of serve, gateway and worker are also variables, such as PARLOUR_REDIS_URL.
    """


@app.command()
def serve(
    host: Host = None,
    port: Port = None,
    data_dir: Annotated[
        str | None, typer.Option(help="Where games are kept.", show_default="your data folder")
    ] = None,
    redis_url: Annotated[
        str | None, typer.Option(help="Use this Redis, rather than starting one.")
    ] = None,
    games: Rules = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network in.")] = False,
) -> None:
    """Run the whole site on this machine."""
    from .running import run_until_stopped
    from .services import run_site

    flags = {"host": host, "port": port, "data_dir": data_dir, "redis_url": redis_url}
    run_until_stopped(run_site, **flags, rules=",".join(games or ()) or None, lan=lan or None)


@app.command()
def gateway(host: Host = None, port: Port = None, redis_url: RedisUrl = None) -> None:
    """Run one gateway, which serves the pages and the sockets."""
    from .running import run_until_stopped
    from .services import run_gateway

    run_until_stopped(run_gateway, host=host, port=port, redis_url=redis_url)


@app.command()
def worker(redis_url: RedisUrl = None, games: Rules = None) -> None:
    """Run one worker, which holds its share of the tables and applies the rules."""
    from .running import run_until_stopped
    from .services import run_worker

    run_until_stopped(run_worker, redis_url=redis_url, rules=",".join(games or ()) or None)


app.command()(play)
app.command()(discover)
app.command()(simulate)
app.command()(bench)
app.command()(verify)
app.command()(operations.status)
app.command()(operations.backup)
app.command()(operations.restore)
app.command()(operations.alive)
app.add_typer(admin, name="admin")
app.add_typer(rules, name="rules")


def main() -> None:
    app(prog_name="parlour")
