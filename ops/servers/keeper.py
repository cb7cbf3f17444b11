"""The supervisor's care of one server."""

import os
import signal
import time
from contextlib import suppress

from ops.servers import locks, news
from ops.servers.detach import detach
from ops.servers.server import FAILED_STARTS, Server, ServerError

LINGER_SECONDS = 3  # so that commands typed one after another share one start
RESTART_SECONDS = 1
FAILING_RESTART_SECONDS = 15
STOP_SECONDS = 60


class Keeper:
    def __init__(self, server: Server) -> None:
        self.server = server
        # Kept open, so that the server can still be found when its directory has been deleted.
        self.lease = locks.open_file(server.lease_lock)
        self.running = locks.open_file(server.running_lock)
        self.wanted_at = time.monotonic()
        self.started_at = -float("inf")
        self.has_told = False

    def tend(self) -> bool:
        """Starts or stops the server as needed. False once there is nothing left to do."""
        if locks.try_lock(self.lease):
            # Held while stopping, so that nobody leases a server on its way down.
            if time.monotonic() - self.wanted_at > LINGER_SECONDS:
                self.stop()
            locks.unlock(self.lease)
            return locks.is_held(self.running)
        self.wanted_at = time.monotonic()
        if not locks.is_held(self.running):
            self._start_when_due()
        elif not self.server.unanswered_starts:
            with suppress(OSError):  # its files come and go while it runs
                self.server.maintain()
        elif self.server.answers():
            self.server.unanswered_starts, self.has_told = 0, False
        return True

    def has_lost_its_files(self) -> bool:
        return not (
            locks.is_at(self.lease, self.server.lease_lock)
            and locks.is_at(self.running, self.server.running_lock)
        )

    def stop(self) -> None:
        """A server that has lost its directory must not tidy up in a new one of the same name."""
        deadline = time.monotonic() + STOP_SECONDS
        if not self.has_lost_its_files():
            self._signal(signal.SIGTERM)
        while (
            locks.is_held(self.running)
            and time.monotonic() < deadline
            and not self.has_lost_its_files()
        ):
            time.sleep(0.05)
        self._signal(signal.SIGKILL)

    def _start_when_due(self) -> None:
        server, pause = self.server, RESTART_SECONDS
        if server.unanswered_starts >= FAILED_STARTS:
            pause = FAILING_RESTART_SECONDS
            if not self.has_told:
                self.has_told = True
                news.tell(server.run_dir, str(server.failure("does not start")))
        if time.monotonic() - self.started_at < pause:
            return
        if lock := locks.take(server.running_lock):
            with lock:
                server.note_start()
                try:
                    server.check_before_start()
                    detach(server.command(), lock, server.log, server.run_dir, server.environment())
                except (OSError, ServerError) as error:
                    server.note_refusal(error)
            self.started_at = time.monotonic()

    def _signal(self, number: int) -> None:
        if pid := locks.holder(self.running):
            with suppress(ProcessLookupError):
                os.kill(pid, number)
