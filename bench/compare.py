"""Server CPU per move, summed over every process and Redis, with set-up included."""

import contextlib
from asyncio import gather
from functools import partial
from pathlib import Path
from statistics import median

from msgspec.structs import replace

from .games import PLANS
from .measuring import (
    by_process,
    errors_in,
    flags,
    measure,
    median_of,
    print_table,
    run,
    say,
    warm_and_measure,
)
from .systems import SYSTEMS, Parlour


def systems_to_compare(args):
    """A function that starts each system, by row name. The ratios are relative to the first."""
    only_parlour = args.checkout or args.game != "pisti"
    names = args.only or (["parlour"] if only_parlour else list(SYSTEMS))
    if args.game != "pisti" and names != ["parlour"]:
        raise SystemExit("The peers play only Pişti.")
    chosen = {}
    for name in names:
        if name == "parlour" and args.checkout:
            chosen |= {f"Parlour in {it}": partial(Parlour, it.resolve()) for it in args.checkout}
        else:
            chosen[SYSTEMS[name].name] = SYSTEMS[name]
    return chosen


def checkout(path):
    # Python would quietly fall back on the installed package.
    if not (Path(path) / "parlour" / "__main__.py").exists():
        raise ValueError(path)
    return Path(path)


async def in_turn(systems, plan, args):
    """Alternating the systems lets a long slow spell on the machine affect them all."""
    measured = []
    for system in systems:
        async with system() as servers:
            if args.pids:
                say(" ".join(f"{role}={it.pid}" for role, it in servers.processes.items()))
            measured.append(await warm_and_measure(servers, plan, args.warm_up, args.seconds))
    return measured


async def together(systems, plan, args):
    """All meet the same machine, but slow each other down, so only their ratio means anything."""
    async with contextlib.AsyncExitStack() as stack:
        started = [await stack.enter_async_context(system()) for system in systems]
        loads = [await stack.enter_async_context(servers.load(plan)) for servers in started]
        await gather(*(load.seated() for load in loads))
        await gather(*(load.measure(args.warm_up) for load in loads))
        return await gather(*map(partial(measure, seconds=args.seconds), started, loads))


async def compare(args):
    plan = replace(PLANS[args.game], tables=args.tables, think=args.think)
    systems = systems_to_compare(args)
    runs = {name: [] for name in systems}
    one_run = together if args.together else in_turn
    for _ in range(args.runs):
        for name, measured in zip(runs, await one_run(systems.values(), plan, args), strict=True):
            runs[name].append(measured)

    cost = {
        name: median(each.total for each in measurements) for name, measurements in runs.items()
    }
    first = next(iter(cost))
    print_table(
        ["system", "CPU per move, µs", "runs", "by process", "moves/s", "errors", f"{first} ÷ it"],
        [
            (
                name,
                f"{cost[name]:,.0f}",
                ", ".join(f"{each.total:.0f}" for each in measurements),
                by_process(measurements),
                f"{median_of(measurements, 'moves_per_second'):,.0f}",
                errors_in(measurements),
                f"{cost[first] / cost[name]:.2f}×",
            )
            for name, measurements in runs.items()
        ],
    )


if __name__ == "__main__":
    parser = flags(
        __doc__,
        runs=(3, "of each system"),
        tables=(200, "games at once"),
        think=(0.0, "seconds between a table's moves"),
        warm_up=(5.0, "seconds before each measurement"),
        seconds=(8.0, "of each measurement"),
    )
    parser.add_argument("--only", nargs="+", choices=SYSTEMS, help="the systems to run")
    parser.add_argument("--game", choices=PLANS, default="pisti")
    parser.add_argument(
        "--checkout", nargs="+", type=checkout, help="run Parlour from each of these folders"
    )
    parser.add_argument(
        "--together", action="store_true", help="load the systems at once, to see a small change"
    )
    parser.add_argument("--pids", action="store_true", help="print them, for a profiler")
    run(compare(parser.parse_args()))
