import asyncio
import re
from types import SimpleNamespace

import orjson
import pytest

from parlour.testing import LocalTable
from parlour.worker.games import BUILT_IN
from tests.chaos.run import DISRUPTIONS, Chaos, run
from tests.support.leaks import unseen_cards


# A long random game, on a site that is down half of the time, can take minutes.
@pytest.mark.timeout(480)
async def test_nothing_is_lost_repeated_or_leaked_whatever_dies(tmp_path, postgres):
    report = await run(
        tmp_path, postgres, games=18, seed=1, disruptions=len(DISRUPTIONS), at_once=6
    )
    assert report.faults == []
    assert report.games >= 18 and set(report.disruptions) == set(DISRUPTIONS)
    assert report.seats_taken and report.seats_given_back


async def test_the_checker_fails_when_the_fence_is_removed(tmp_path, postgres):
    report = await run(
        tmp_path, postgres, games=12, seed=1, disruptions=2, at_once=12, patience=15, fenced=False
    )
    assert any(re.match(r"\d+-\w+: ", fault) for fault in report.faults), report


async def test_the_run_ends_at_once_with_the_cause_if_it_cannot_go_on_disrupting():
    ended = SimpleNamespace(running=False, command="worker", output="its last words")
    chaos = Chaos(SimpleNamespace(gateways=[], workers=[ended]), None, seed=1, think=0)
    chaos.play = asyncio.Event().wait
    with pytest.RaisesGroup(pytest.RaisesExc(AssertionError, match="its last words")):
        await asyncio.wait_for(chaos.play_disrupted(), 10)


def test_the_leak_finder_sees_a_card_of_another_hand():
    table = LocalTable(BUILT_IN[0])
    entries = [orjson.loads(step.line) for step in table.steps]
    frames = [{"seq": 1, "view": table.view(0)}]
    assert not list(unseen_cards(frames, entries, 0))
    assert len(list(unseen_cards(frames, entries, 1))) == 4
