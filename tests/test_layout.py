"""The rules of who may import whom, and of who may know a game by name."""

import ast
import re

import pytest

from parlour.worker.games import BUILT_IN
from tests.support.processes import ROOT


def imports_of(path):
    package = ["parlour", *path.relative_to(ROOT).parts[:-1]]
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) + 1 - node.level] if node.level else []
            yield ".".join([*base, *filter(None, [node.module])])


def imported_by(folder):
    files = list((ROOT / folder).rglob("*.py"))
    assert files
    return {name for path in files for name in imports_of(path)}


@pytest.mark.parametrize("part", ["shared", "gateway", "worker"])
def test_each_part_imports_only_itself_and_shared(part):
    ours = {name for name in imported_by(part) if name.startswith("parlour.")}
    assert {name.split(".")[1] for name in ours} <= {part, "shared"}


@pytest.mark.parametrize("game", BUILT_IN, ids=lambda game: game.id)
def test_a_game_imports_only_the_public_api(game):
    ours = {name for name in imported_by(f"worker/games/{game.id}") if name.startswith("parlour.")}
    assert all(name.startswith(f"parlour.worker.games.{game.id}") for name in ours)


def test_the_engine_does_no_io_and_reads_no_clock():
    roots = {name.partition(".")[0] for name in imported_by("shared/engine")}
    assert not roots & {"asyncio", "redis", "time", "datetime", "os", "socket", "secrets"}


def test_nothing_outside_a_games_folder_knows_it_by_name():
    named = re.compile("[\"'`](" + "|".join(game.id for game in BUILT_IN) + ")[\"'`]")
    files = [
        path
        for part in ("shared", "gateway", "worker", "web")
        for path in (ROOT / part).rglob("*")
        if path.suffix in (".py", ".js", ".css") and "games" not in path.relative_to(ROOT).parts
    ]
    assert files and [path for path in files if named.search(path.read_text())] == []
