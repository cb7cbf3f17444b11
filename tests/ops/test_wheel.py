import re
import subprocess
import sys
import zipfile

import httpx
import pytest
from django.conf import settings

from tests.fixtures.install import Install
from tests.fixtures.waiting import wait_until
from tests.ops.serving.running import serve


@pytest.fixture
def newcomer(tmp_path):
    """No data and no servers yet, and no mysqlclient, as after a plain wheel install."""
    install = Install(tmp_path / "data")
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "MySQLdb.py").write_text("raise ImportError")
    install.env |= {"DATABASE_URL": "", "REDIS_URL": "", "PYTHONPATH": str(tmp_path / "site")}
    yield install
    install.destroy()


def test_the_installed_command_starts_from_nothing(newcomer, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=settings.BASE_DIR, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as file:
        assert {name.split("/")[0].split("-")[0] for name in file.namelist()} == {"tidechat"}
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--no-compile"]
    subprocess.run([*pip, "--target", tmp_path / "site", wheel], check=True)

    process = serve(newcomer, "--demo", program=[tmp_path / "site/bin/tidechat"], cwd=tmp_path)
    process.wait_for(lambda: "is serving" in process.out)
    assert "PyMySQL stands in" in process.err and "Log in as" in process.out
    with httpx.Client(base_url=process.url, trust_env=False, timeout=60) as web:
        script = re.search(r'src="(/static/[^"]+)"', web.get("/login").text)[1]
        assert web.get(script).status_code == 200
    process.terminate()
    assert process.wait(60) == 0
    wait_until(lambda: not any(map(newcomer.pid, ["mysql", "redis", "supervisor"])))
