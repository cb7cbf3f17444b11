"""Usage: ./run [COMMAND] [ARGS]

  ./run                serve the chat; takes serve's options, such as --port 8080 or --demo
  ./run test [ARGS]    run the tests, with pytest's options
  ./run bench [ARGS]   run the benchmarks
  ./run pin            pin new requirements; with --upgrade, refresh every pinned version
  ./run COMMAND        run any other command; `./run help` lists them

Each first sets up whatever it needs in .venv.
"""
# This file runs before anything is installed, so it uses the standard library only.

import fcntl
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = str(VENV / "bin" / "python")
PINS = ROOT / "constraints.txt"
LOG = VENV / "setup.log"
FETCH_MYSQL = "from ops.servers.programs import MYSQL; print(MYSQL.fetch())"


def requirements(heading: str) -> list[str]:
    """The lines of requirements.txt under `## heading`."""
    section = (ROOT / "requirements.txt").read_text().split(f"## {heading}\n")[1].split("\n## ")[0]
    return [line for line in section.splitlines() if line and not line.startswith("#")]


def listed_in(name: str) -> list[str]:
    lines = (ROOT / name).read_text().splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def say(text: str) -> None:
    sys.stderr.write(f"{text}\n")


def run_logged(*command: str, env: dict[str, str] | None = None) -> bool:
    """Keeps the output in the log, and shows a dot for every two seconds of work."""
    with LOG.open("w") as log:
        process = subprocess.Popen(command, stdout=log, stderr=log, env=os.environ | (env or {}))
    while True:
        try:
            process.wait(2)
        except subprocess.TimeoutExpired:
            sys.stderr.write(".")
            sys.stderr.flush()
        else:
            say(" failed" if process.returncode else " done")
            return process.returncode == 0


def pip(title: str, *args: str, env: dict[str, str] | None = None) -> bool:
    sys.stderr.write(f"{title} (once)...")
    sys.stderr.flush()
    options = ["--disable-pip-version-check", "--constraint", str(PINS)]
    return run_logged(PYTHON, "-m", "pip", "install", *options, *args, env=env)


def last_logged() -> str:
    return LOG.read_text().strip().rpartition("\n")[2]


def is_done(step: str, inputs: object) -> bool:
    stamp = VENV / f"{step}.done"
    return stamp.exists() and stamp.read_text() == repr(inputs)


def mark_done(step: str, inputs: object) -> None:
    (VENV / f"{step}.done").write_text(repr(inputs))


def create_venv() -> None:
    if is_done("venv", sys.version_info[:2]) and Path(PYTHON).exists():
        return
    for stamp in VENV.glob("*.done"):
        stamp.unlink()
    if not (Path(PYTHON).exists() and (VENV / "bin" / "pip").exists()):
        sys.stderr.write(f"Creating {VENV}...")
        if not run_logged(sys.executable, "-m", "venv", "--upgrade", str(VENV)):
            sys.exit(f"Could not create {VENV}; on Debian or Ubuntu, install python3-venv ({LOG}).")
    mark_done("venv", sys.version_info[:2])


def install(step: str, packages: list[str]) -> None:
    wanted = packages, PINS.read_text()
    if not is_done(step, wanted):
        if not pip(f"Installing Python packages for {step}", *packages):
            sys.exit(f"Could not install them; check the connection. {last_logged()} (see {LOG})")
        mark_done(step, wanted)


def build_driver() -> None:
    """Builds mysqlclient against the private MySQL's headers. Without it, PyMySQL stands in."""
    compiler = os.environ.get("CC") or sysconfig.get_config_var("CC")
    packages = requirements("MySQL driver")
    wanted = packages, [pin for pin in listed_in(PINS.name) if pin.startswith("mysqlclient==")]
    if is_done("driver", wanted) or not shutil.which(compiler.split()[0]):
        return
    say("Fetching MySQL (once)...")
    fetch = subprocess.run(
        [PYTHON, "-c", FETCH_MYSQL], cwd=ROOT, capture_output=True, text=True, check=False
    )
    prefix = fetch.stdout.strip()
    flags = {
        "MYSQLCLIENT_CFLAGS": f"-I{prefix}/include/mysql",
        "MYSQLCLIENT_LDFLAGS": f"-L{prefix}/lib -lmysqlclient -Wl,-rpath,{prefix}/lib",
    }
    # pip's cache may hold a build that looks for its library somewhere else.
    built = pip("Building mysqlclient", "--no-cache-dir", *packages, env=flags if prefix else None)
    if built or prefix:  # a failed download is tried again next time; a failed build is not
        mark_done("driver", wanted)
    if not built:
        say(f"PyMySQL stands in for mysqlclient (see {LOG}).")


def main(args: list[str]) -> None:
    if args[:1] in (["-h"], ["--help"]):
        sys.stdout.write(__doc__)
        return
    command, *rest = args if args and not args[0].startswith("-") else ["serve", *args]
    VENV.mkdir(exist_ok=True)
    with (VENV / "setup.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        create_venv()
        if command == "pin":  # only what it needs, since the other pins may not fit just now
            install("pinning", ["platformdirs", "py-rattler", "uv"])
        else:
            install("the chat", requirements("Running"))
            build_driver()
        if command in ("test", "bench"):
            install("the tests", requirements("Tests"))
            os.chdir(ROOT)
        if command == "bench":
            install("the benchmarks", listed_in("requirements-bench.txt"))
    programs = {
        "test": ["-m", "pytest"],
        "bench": ["-m", "benchmarks"],
        "pin": [str(ROOT / ".ci" / "pin.py")],
    }
    program = programs.get(command, [str(ROOT / "manage.py"), command])
    os.execv(PYTHON, [PYTHON, *program, *rest])  # noqa: S606


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    except PermissionError as error:
        sys.exit(f"Cannot set up {VENV}: {error}")
