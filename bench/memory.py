"""Resident memory per seated socket, in Parlour's gateway and worker and in Colyseus."""

from statistics import median

from parlour.load import HUMAN_PACE, Plan

from .measuring import flags, pisti, print_table, run, say
from .systems import Colyseus, Parlour

_KB = 1024


async def growth(system, sockets, seconds):
    """Kilobytes per socket by process, Redis aside, and the number of errors."""
    async with system() as servers:
        # So that what the first game loads and compiles is not put down to the sockets.
        async with servers.load(pisti(tables=2, think=0.01)) as crowd:
            await crowd.seated()
            await crowd.measure(1)
        before = servers.memory()
        async with servers.load(Plan("pisti", tables=sockets // 2, think=HUMAN_PACE)) as crowd:
            await crowd.seated()
            report = await crowd.measure(seconds)
            after = servers.memory()
    grown = {it: (after[it] - before[it]) / sockets / _KB for it in after if it != "redis"}
    say(f"{system.name}: {sum(grown.values()):.1f} KB a socket, errors: {report.errors or 'none'}")
    return grown, sum(report.errors.values())


async def per_socket(args):
    runs = {Parlour: [], Colyseus: []}
    for _ in range(args.runs):
        for system, results in runs.items():
            results.append(await growth(system, args.sockets, args.seconds))

    rows, costs = [], []
    for system, results in runs.items():
        grown, errors = zip(*results, strict=True)
        totals = [sum(each.values()) for each in grown]
        costs.append(median(totals))
        rows.append(
            (
                system.name,
                f"{costs[-1]:.1f}",
                ", ".join(f"{each:.1f}" for each in totals),
                ", ".join(f"{it} {median(each[it] for each in grown):.1f}" for it in grown[0]),
                sum(errors),
                f"{costs[0] / costs[-1]:.2f}×" if costs[-1] > 0 else "too few sockets to tell",
            )
        )
    print_table(["system", "KB per socket", "runs", "by process", "errors", "Parlour ÷ it"], rows)


if __name__ == "__main__":
    parser = flags(
        __doc__,
        runs=(3, "of each system"),
        sockets=(2000, "two to a table"),
        seconds=(4.0, "of play at a human pace, once all are seated"),
    )
    run(per_socket(parser.parse_args()))
