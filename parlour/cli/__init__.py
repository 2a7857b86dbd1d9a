"""The `parlour` command."""

import typer

from .simulate import simulate

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def parlour() -> None:
    """A self-hosted site for turn-based card and word games."""


app.command()(simulate)


def main() -> None:
    app()
