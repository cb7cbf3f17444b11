import argparse
import json
import os
import sys
from dataclasses import asdict, replace
from importlib import import_module

import django
from django.conf import settings
from django.core.management import call_command
from rich.console import Console
from rich.table import Table

from benchmarks.harness import Bench, Row, beside_usual

# What --quick runs, what --tenfold runs, then the rest. The ratio of `search` depends on its size.
QUICK = ["drain", "lateness", "fanout", "web", "prune", "memory", "switch"]
COMPARISONS = [*QUICK, "search"]
MODULES = [*COMPARISONS, "sockets", "stall", "reading", "imports", "backup"]
MODULES += ["slack", "push", "vk", "desk"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run bench")
    parser.add_argument("modules", nargs="*", metavar="NAME", help=f"any of: {', '.join(MODULES)}")
    parser.add_argument("--quick", action="store_true", help="smaller sizes, within ten minutes")
    parser.add_argument("--scale", type=float, default=1, help="multiply every size by this")
    parser.add_argument("--rounds", type=int, help="by default three, or one with --quick")
    parser.add_argument("--alone", action="store_true", help="leave out the peers")
    parser.add_argument("--tenfold", action="store_true", help="ten times the work beside once")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if unknown := set(options.modules) - set(MODULES):
        parser.error(f"no such benchmark: {', '.join(sorted(unknown))}")

    if options.tenfold and (others := set(options.modules) - set(COMPARISONS)):
        parser.error(f"--tenfold is not for {', '.join(sorted(others))}: use --scale")

    rows = _measure(options)
    if options.json:
        print(json.dumps({"rows": [asdict(row) | {"ratio": row.ratio} for row in rows]}))
    else:
        Console().print(_table(rows))


def _measure(options: argparse.Namespace) -> list[Row]:
    # The tests' settings keep away from the user's data and servers. Unlike the tests, the
    # benchmarks always write to the disk, whose speed is part of what they measure.
    os.environ.pop("TIDECHAT_TEST_DIR", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.fixtures.install import Install

    servers = Install(settings.DATA_DIR).start()
    try:
        call_command("migrate", verbosity=0)
        rounds = options.rounds or (1 if options.quick else 3)
        bench = Bench(servers, options.quick, options.scale, rounds, options.alone)
        run = _run_tenfold if options.tenfold else _run
        by_default = QUICK if options.quick else COMPARISONS if options.tenfold else MODULES
        return [row for name in options.modules or by_default for row in run(name, bench)]
    finally:
        servers.destroy()


def _run(name: str, bench: Bench) -> list[Row]:
    from ops.stores.pairing import pair
    from retention import aof

    print(f"Running {name}…", file=sys.stderr)
    pair()
    rows = []
    for row in import_module(f"benchmarks.{name}").run(bench):
        print(f"  {row}", file=sys.stderr)
        rows.append(row)
    while bench.install.processes:
        bench.install.processes.pop().kill_all()
    call_command("flush", interactive=False, reset_sequences=False, verbosity=0)
    bench.install.redis().flushall()
    aof.rewrite()
    return rows


def _run_tenfold(name: str, bench: Bench) -> list[Row]:
    usual = _run(name, replace(bench, alone=True))
    tenfold = _run(name, replace(bench, alone=True, scale=bench.scale * 10))
    return [beside_usual(*both) for both in zip(tenfold, usual, strict=True)]


def _table(rows: list[Row]) -> Table:
    table = Table("Row", "Ours", "Peer", "Unit", "Ratio", "Note")
    for row in rows:
        peer = "" if row.peer is None else f"{row.peer:,.1f} ({row.peer_name})"
        ratio = "" if row.ratio is None else f"{row.ratio:.2f}×"
        table.add_row(row.name, f"{row.ours:,.1f}", peer, row.unit, ratio, row.note)
    return table


if __name__ == "__main__":
    main()
