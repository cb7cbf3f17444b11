"""The supervisor's care of one server."""

import os
import signal
import subprocess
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
        self.process: subprocess.Popen[bytes] | None = None
        self.early_crashes = 0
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
            self.has_told = False
            with suppress(OSError):  # its files come and go while it runs
                self.server.maintain()
        elif self.server.answers():
            self.server.unanswered_starts = 0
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
        server, waited = self.server, time.monotonic() - self.started_at
        if self.process:
            has_crashed = self.process.wait() not in (0, -signal.SIGKILL)
            # Those that never answered are counted where a command can start the count anew.
            is_early = waited < FAILING_RESTART_SECONDS and not server.unanswered_starts
            self.early_crashes = self.early_crashes + 1 if has_crashed and is_early else 0
            self.process = None
        is_failing = max(server.unanswered_starts, self.early_crashes) >= FAILED_STARTS
        if is_failing and not self.has_told:
            self.has_told = True
            news.tell(server.run_dir, str(server.failure("keeps stopping")))
        if waited >= (FAILING_RESTART_SECONDS if is_failing else RESTART_SECONDS):
            self._start()

    def _start(self) -> None:
        server = self.server
        if lock := locks.take(server.running_lock):
            with lock:
                server.note_start()
                try:
                    server.check_before_start()
                    command, environment = server.command(), server.environment()
                    self.process = detach(command, lock, server.log, server.run_dir, environment)
                except (OSError, ServerError) as error:
                    server.note_refusal(error)
            self.started_at = time.monotonic()

    def _signal(self, number: int) -> None:
        if pid := locks.holder(self.running):
            with suppress(ProcessLookupError):
                os.kill(pid, number)
