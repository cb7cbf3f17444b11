"""The tests' push service in a process of its own, so that it does not hold up the measuring."""

import multiprocessing
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection

from tests.fixtures.waiting import wait_until
from tests.push_service import Device, push_service

DELAY_SECONDS = 0.05


class Devices:
    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe
        self.origin, self.subscriptions = pipe.recv()

    def all_told_at(self, seq: int) -> float:
        """Waits until each has one more push, checks it, and gives the last's monotonic time."""
        self._pipe.send(seq)
        return self._pipe.recv()


@contextmanager
def devices(count: int, site_key: str) -> Iterator[Devices]:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs, count, site_key), daemon=True)
    process.start()
    theirs.close()
    try:
        yield Devices(ours)
    finally:
        process.kill()
        process.join()


def _serve(pipe: Connection, count: int, site_key: str) -> None:
    with push_service(DELAY_SECONDS) as service:
        made = [service.device(site_key) for _ in range(count)]
        pipe.send((service.origin, [device.json for device in made]))
        while seq := pipe.recv():
            wait_until(lambda: service.accepted >= count, 120, "all pushes")
            pipe.send(_checked(made, seq))
            service.accepted = 0


def _checked(made: list[Device], seq: int) -> float:
    if any(device.seqs != [seq] for device in made):
        raise RuntimeError("A device did not get its push exactly once.")
    return max(device.accepted.pop().at for device in made)
