"""Runs commands as child processes, again and again, and never lets them outlive their parent."""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence

from django.conf import settings

logger = logging.getLogger(__name__)

PARENT_VARIABLE = "TIDECHAT_PARENT_PID"
STOP_SECONDS = 15
LONGEST_PAUSE = 15


class Child:
    """A command that should always run, or with `every`, one that starts every so many seconds."""

    def __init__(
        self, *args: str, every: float | None = None, after: float = 0, fds: Sequence[int] = ()
    ) -> None:
        self.args, self.every, self.fds = args, every, fds
        self.process: subprocess.Popen[bytes] | None = None
        self.due = time.monotonic() + after
        self.pause = 0.0

    def tend(self) -> None:
        now = time.monotonic()
        if self.process and (status := self.process.poll()) is not None:
            self.process = None
            self._plan_next(status, now)
        if not self.process and now >= self.due:
            self.due = now
            self.process = subprocess.Popen(
                [sys.executable, str(settings.BASE_DIR / "manage.py"), *self.args],
                env=os.environ | {PARENT_VARIABLE: str(os.getpid())},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=self.fds,
                process_group=0,  # Ctrl-C goes to the parent alone, which stops them in order
            )

    def _plan_next(self, status: int, now: float) -> None:
        if self.every:
            self.due += self.every
            if status:
                logger.error("%s failed with status %d", self.args[0], status)
            return
        ran_a_while = now - self.due > LONGEST_PAUSE
        self.pause = 0 if ran_a_while else min(self.pause * 2 + 0.25, LONGEST_PAUSE)
        self.due = now + self.pause
        logger.error("%s ended with status %d; starting it again", self.args[0], status)


def stop(children: Sequence[Child]) -> None:
    processes = [child.process for child in children if child.process]
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + STOP_SECONDS
    for process in processes:
        try:
            process.wait(max(deadline - time.monotonic(), 0))
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def end_with_parent() -> None:
    """In a child: stop when the parent is gone, even if it was given no time to say so."""

    def watch(parent: int) -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os.kill(os.getpid(), signal.SIGTERM)

    if parent := os.environ.pop(PARENT_VARIABLE, None):
        threading.Thread(target=watch, args=[int(parent)], daemon=True).start()
