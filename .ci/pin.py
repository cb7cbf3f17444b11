"""`./run pin` pins what is new in the requirements files; `./run pin --upgrade` refreshes all."""

import argparse
import asyncio
import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from ops.servers import programs  # noqa: E402

HEADING = "The tested versions, for Python 3.11 and newer. Made by `./run pin`."


def pin_python_packages(*, upgrade: bool) -> None:
    """uv keeps the versions that the file has already, wherever they still fit."""
    file = ROOT / "constraints.txt"
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--output-file", file]
    command += ["--universal", "--python-version", "3.11", "--no-header", "--no-annotate"]
    command += ["--upgrade"] if upgrade else []
    subprocess.run([*command, *sorted(ROOT.glob("requirements*.txt"))], check=True)
    file.write_text(f"# {HEADING}\n{file.read_text()}")


def pin_servers(*, upgrade: bool) -> None:
    pins = json.loads(programs.PINS.read_text())
    of_platform = pins.setdefault(programs.PLATFORM, {})
    for one in programs.ALL:
        records = asyncio.run(one.solve({} if upgrade else one.pins()))
        of_platform[one.directory] = {each.name.normalized: str(each.version) for each in records}
    programs.PINS.write_text(json.dumps(pins, indent=2, sort_keys=True) + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="./run pin", description=__doc__)
    parser.add_argument("--upgrade", action="store_true", help="take the newest that fit")
    upgrade = parser.parse_args().upgrade
    pin_python_packages(upgrade=upgrade)
    pin_servers(upgrade=upgrade)
