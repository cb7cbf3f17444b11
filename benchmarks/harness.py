"""What all benchmarks share: their sizes, their rounds and the shape of a result."""

import statistics
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeVar

import psutil

if TYPE_CHECKING:
    from tests.fixtures.install import Install

Contender = TypeVar("Contender")

ROUND_SECONDS = 5


@dataclass(frozen=True)
class Row:
    name: str
    ours: float
    unit: str
    peer: float | None = None
    peer_name: str | None = None
    lower_is_better: bool = False
    # The sizes used, and the figures of the other peers.
    note: str = ""
    # A sum for the whole work, such as its seconds or megabytes, and not a rate or a latency.
    is_total: bool = False

    @property
    def ratio(self) -> float | None:
        """Above 1 when we are ahead."""
        if not self.peer or not self.ours:
            return None
        return self.peer / self.ours if self.lower_is_better else self.ours / self.peer


@dataclass(frozen=True)
class Bench:
    # The servers that this process uses; it also starts commands and web servers on them.
    install: "Install"
    quick: bool
    scale: float
    rounds: int
    # Only our side of the comparisons: no peers, and no rows on the side.
    alone: bool = False

    def size(self, full: int, quick: int) -> int:
        return max(1, round((quick if self.quick else full) * self.scale))

    def taking_part(self, contenders: Mapping[str, Contender]) -> dict[str, Contender]:
        return {"ours": contenders["ours"]} if self.alone else dict(contenders)

    def in_turn(self, contenders: Mapping[str, Callable[[], float]]) -> dict[str, float]:
        """Runs each in every round, so that a slow minute hurts all alike. Gives the medians."""
        contenders = self.taking_part(contenders)
        rounds = [{name: run() for name, run in contenders.items()} for _ in range(self.rounds)]
        return {name: statistics.median(one[name] for one in rounds) for name in contenders}


def against_best(
    name: str, figures: Mapping[str, float], unit: str, note: str, *, lower_is_better: bool = False
) -> Row:
    """`figures` holds "ours" and the peers."""
    peers = {peer: figure for peer, figure in figures.items() if peer != "ours"}
    if not peers:
        return Row(name, figures["ours"], unit, lower_is_better=lower_is_better, note=note)
    best = (min if lower_is_better else max)(peers, key=peers.__getitem__)
    others = [f"{peer} {figure:,.1f}" for peer, figure in peers.items() if peer != best]
    note = "; ".join([note, *others])
    return Row(name, figures["ours"], unit, peers[best], best, lower_is_better, note)


def beside_usual(tenfold: Row, usual: Row) -> Row:
    """Its ratio is 1 where the cost grew just as the work did, and less where it grew faster."""
    peer, peer_name = (
        (usual.ours * 10, "ten runs of the usual size")
        if usual.is_total
        else (usual.ours, "the usual size")
    )
    return replace(tenfold, name=f"{tenfold.name}, tenfold", peer=peer, peer_name=peer_name)


def memory_row(name: str, size: int, note: str) -> Row:
    return Row(f"{name}: memory", size / 1e6, "MB", lower_is_better=True, note=note, is_total=True)


def memory_of(pid: int) -> int:
    """Resident bytes of a process and its children."""
    root = psutil.Process(pid)
    return sum(one.memory_info().rss for one in [root, *root.children(recursive=True)])


def seconds_of(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]
