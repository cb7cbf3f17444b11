"""What the supervisor has to say. It has no terminal, so commands pass its log on to theirs."""

from contextlib import suppress
from pathlib import Path


def log_in(run_dir: Path) -> Path:
    return run_dir / "supervisor.log"


def tell(run_dir: Path, text: str) -> None:
    append(log_in(run_dir), text)


def append(log: Path, line: str) -> None:
    with suppress(OSError), log.open("a") as file:  # a full disk must not end the supervisor
        file.write(f"{line}\n")


class Reader:
    """Gives each line once, from the moment that it was made."""

    def __init__(self, run_dir: Path) -> None:
        self._log = log_in(run_dir)
        self._position = self._log.stat().st_size if self._log.exists() else 0

    def new_lines(self) -> list[str]:
        try:
            with self._log.open("rb") as file:
                file.seek(self._position)
                whole, newline, _ = file.read().rpartition(b"\n")
        except FileNotFoundError:
            return []
        self._position += len(whole + newline)
        return whole.decode(errors="replace").splitlines()
