import contextlib

import pytest
import pytest_asyncio

from parlour.client import Client
from tests.authoring.serving import running
from tests.support.processes import ROOT, free_port, serve
from tests.web.visitor import Visitor, chromium


@pytest.fixture(scope="session")
def rules_server(tmp_path_factory):
    # On a port of its own choosing, it would not come back at the same address.
    script = ROOT / "examples/crazy_eights.mjs"
    with running(["node", script], tmp_path_factory.mktemp("node"), PORT=free_port()) as node:
        yield node


@pytest.fixture(scope="session")
def site(tmp_path_factory, rules_server):
    quick = {"PARLOUR_BOT_DELAY": 0, "PARLOUR_RATE_LIMIT": 0}
    with serve(tmp_path_factory.mktemp("site"), PARLOUR_RULES=rules_server.url, **quick) as site:
        yield site


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    async with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def idle_visitors():
    return []


@pytest_asyncio.fixture(loop_scope="session")
async def arrive(browser, site, idle_visitors):
    """Opens browsers. The test fails if any of their consoles heard a complaint.

    A plain one is wiped and used again, which is far cheaper. Ask for a `fresh` one to tamper with.
    """
    plain, special = [], []

    async def open_one(size="desktop", port=site.port, fresh=False, **context):
        reusable = not (fresh or context) and port == site.port
        if reusable and idle_visitors:
            visitor = idle_visitors.pop()
            await visitor.resize(size)
        else:
            visitor = await Visitor.arrive(browser, port, size, **context)
        (plain if reusable else special).append(visitor)
        return visitor

    yield open_one
    for visitor in special:
        await visitor.page.context.close()
    for visitor in plain:
        await visitor.start_afresh()
    complaints = [complaint for visitor in plain + special for complaint in visitor.complaints]
    idle_visitors.extend(visitor for visitor in plain if not visitor.complaints)
    assert complaints == []


@pytest_asyncio.fixture(loop_scope="session")
async def connect(site):
    """Signs in players who have no browser."""
    async with contextlib.AsyncExitStack() as stack:
        yield lambda name, url=site.url: stack.enter_async_context(Client(url, name=name))


@pytest.fixture
def against_bots(site):
    async def sit(visitor, game, seats=2, **options):
        async with Client(site.url, name="Ada") as ada:
            table = await ada.create(game, seats, bots=seats - 1, options=options)
        await visitor.sit_as(ada, table.id)

    return sit


@pytest.fixture
def against_person(connect):
    """Seats a visitor as Ada, who is to move. Returns her opponent Ben, and his table."""

    async def sit(visitor, game="pisti", **fields):
        ada, ben = await connect("Ada"), await connect("Ben")
        while True:
            created = await ada.request("create", game=game, seats=2, **fields)
            table = await ben.join(created["table"])
            if 0 in table.view["waiting"]:
                break
            await ben.request("leave", table=table.id)
        await visitor.sit_as(ada, table.id)
        return ben, table

    return sit
