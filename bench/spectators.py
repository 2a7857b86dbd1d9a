"""The other tables' delay while one table has 1,000 spectators, and while it has none."""

import asyncio
import contextlib
import json
import sys
from collections import Counter

from parlour.load import HUMAN_PACE

from .measuring import flags, measure, middle, paced, print_table, run, say
from .systems import ROOT, Parlour

_SETTLING_SECONDS = 1


@contextlib.asynccontextmanager
async def gallery(site, spectators, think, seen):
    """Adds the watched table's `moves`, `updates` and `errors` to `seen`."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bench.gallery", site.url, str(spectators), str(think)),
        cwd=ROOT,
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        if not await process.stdout.readline():
            raise SystemExit("The spectators could not all be seated.")
        yield
    finally:
        process.stdin.close()
        last_line = await process.stdout.read()
        await process.wait()
    seen.update(json.loads(last_line))


async def beside_a_gallery(args):
    runs = {0: [], args.spectators: []}
    seen = {spectators: Counter() for spectators in runs}
    async with Parlour() as site, site.load(paced(args.rate)) as crowd:
        await crowd.seated()
        for _ in range(args.runs):
            for spectators, stretches in runs.items():
                async with gallery(site, spectators, args.think, seen[spectators]):
                    await crowd.measure(_SETTLING_SECONDS)
                    stretches.append(await measure(site, crowd, args.seconds))
                seen[spectators]["errors"] += crowd.tally.errors.total()
                crowd.tally.errors.clear()
                say(f"{spectators:,} spectators: {stretches[-1]}")

    delays = ["others' p50, ms", "p99", "worst", "runs' p99"]
    print_table(
        ["spectators", "moves watched", "updates to spectators", *delays, "errors", "p99 ÷ first"],
        [
            (
                f"{spectators:,}",
                seen[spectators]["moves"],
                f"{seen[spectators]['updates']:,}",
                *(f"{middle(stretches, it):.1f}" for it in ("p50_ms", "p99_ms", "max_ms")),
                ", ".join(f"{each.report.p99_ms:.1f}" for each in stretches),
                seen[spectators]["errors"],
                f"{middle(stretches, 'p99_ms') / middle(runs[0], 'p99_ms'):.2f}×",
            )
            for spectators, stretches in runs.items()
        ],
    )


if __name__ == "__main__":
    parser = flags(
        __doc__,
        runs=(3, "with spectators, and as many without"),
        spectators=(1000, "at the one table"),
        think=(HUMAN_PACE, "seconds between its moves"),
        rate=(200.0, "moves a second at the other tables"),
        seconds=(9.0, "of each measurement"),
    )
    run(beside_a_gallery(parser.parse_args()))
