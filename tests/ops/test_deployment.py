"""Runs what docs/deployment.md tells people to copy."""

import os
import re
import shlex
import shutil
import ssl

import httpx
import pytest
import yaml
from asgiref.sync import async_to_sync
from django.conf import settings
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware
from websockets.sync.client import connect

from ops.servers.server import exchange
from ops.serving.jobs import jobs
from tests.fixtures.certificate import make_certificate
from tests.fixtures.install import MANAGE, Process
from tests.fixtures.waiting import free_port, wait_until
from tests.people import Caller, channel_of

PAGE = (settings.BASE_DIR / "docs/deployment.md").read_text()
HAS_DELIVERED = """
from delayed.status import status
import time
while status().pending: time.sleep(0.2)
"""


def block(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def cron_commands():
    return [line.split(maxsplit=5)[5] for line in block("crontab").splitlines()]


def test_the_crontab_has_every_job_of_serve(settings):
    settings.EMAIL_URL, settings.TIDECHAT_BACKUP_DIR = "memorymail://", "backups"
    settings.TIDECHAT_AUDIT_DAYS, settings.TIDECHAT_OIDC_ISSUER = 365, "https://id.example.com"
    assert {line.split()[1] for line in cron_commands()} == {job.args[0] for job in jobs()}


def test_the_crontab_works_with_no_environment_and_nothing_running(install, tmp_path):
    install.manage("create_test_delayed", "--count", 5, "--spread", 0)
    install.stop()
    env_file = tmp_path / ".env"
    env_file.write_text(f"TIDECHAT_DATA_DIR={install.data_dir}\nTIDECHAT_BACKUP_DIR={tmp_path}\n")
    # The one variable stands in for the checkout's own .env, which tests must not read.
    empty = {"TIDECHAT_ENV_FILE": str(env_file)}
    empty |= {name: os.environ[name] for name in {"HOME", "XDG_CACHE_HOME"} & os.environ.keys()}

    def start(line):
        line = line.replace("/opt/tidechat/run", f"exec {shlex.join(MANAGE)}")
        install.processes.append(Process(["/bin/sh", "-c", line], empty, tmp_path, cwd="/"))
        return install.processes[-1]

    first, *others = cron_commands()
    delivery = start(first)
    delivery.wait_for(lambda: install.pid("mysql") and install.pid("redis"))
    install.start()
    install.python(HAS_DELIVERED)
    for job in [start(line) for line in others]:
        assert (job.wait(180), job.err) == (0, "")
    delivery.terminate()
    assert (delivery.wait(60), delivery.err) == (0, "")
    assert any(tmp_path.glob("tidechat-daily-*.zip"))


def test_the_settings_pass_the_deployment_checks(manage):
    env = dict(line.split("=") for line in block("ini").splitlines())
    assert "no issues" in manage("check", "--deploy", "--fail-level", "WARNING", env=env).out


def test_stopping_one_unit_spares_the_servers_that_the_other_uses():
    assert "\nKillMode=process\n" in PAGE[PAGE.index("[Service]") : PAGE.index("[Install]")]


def test_compose_believes_a_proxy_on_its_host_and_nobody_else():
    compose = yaml.safe_load((settings.BASE_DIR / "compose.yaml").read_text())
    setting = compose["services"]["tidechat"]["environment"]["FORWARDED_ALLOW_IPS"]
    trusted = re.fullmatch(r"\$\{FORWARDED_ALLOW_IPS:-(.+)\}", setting)[1]
    (network,) = compose["networks"]["default"]["ipam"]["config"]

    def client_seen(peer):
        async def application(*_):
            pass

        headers = [(b"x-forwarded-for", b"198.51.100.1, 203.0.113.7")]
        scope = {"type": "http", "client": (peer, 1), "headers": headers}
        async_to_sync(ProxyHeadersMiddleware(application, trusted).__call__)(scope, None, None)
        return scope["client"][0]

    assert client_seen(network["gateway"]) == "203.0.113.7"
    assert client_seen("192.168.1.20") == "192.168.1.20"


def test_nginx_carries_pages_uploads_and_sockets(commands, tmp_path):
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    if not nginx:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed")
    anna, port = Caller(), free_port()
    chat, site = channel_of(anna), f"https://localhost:{port}"
    web = commands.web(env={"TIDECHAT_PUBLIC_URL": site})
    make_certificate(tmp_path)
    server = (
        block("nginx")
        .replace("/etc/letsencrypt/live/chat.example.com", str(tmp_path))
        .replace("127.0.0.1:8000", web.url.removeprefix("http://"))
        .replace("listen 80", f"listen 127.0.0.1:{free_port()}")
        .replace("listen 443", f"listen 127.0.0.1:{port}")
    )
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {tmp_path}/{kind};" for kind in kinds)
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
        f"http {{ access_log off; {paths} {server} }}"
    )
    proxy = commands.popen([nginx, "-e", "stderr", "-c", tmp_path / "nginx.conf"])
    proxy.wait_for(lambda: exchange(port, b"GET / HTTP/1.0\r\n\r\n"))

    trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    events = f"wss://localhost:{port}/api/v1/events"
    with (
        httpx.Client(base_url=site, verify=trust, trust_env=False, timeout=60) as client,
        connect(events, ssl=trust, additional_headers=anna.headers, proxy=None) as socket,
    ):
        login = client.get("/login")
        assert login.status_code == 200 and "Secure" in login.headers["Set-Cookie"]
        assert "ready" in socket.recv(60)
        client.headers.update(anna.headers)
        file = {"file": ("large.bin", bytes(2_000_000))}
        assert client.post(f"/api/v1/chats/{chat}/files", files=file).json()["size"] == 2_000_000
        client.post(f"/api/v1/chats/{chat}/messages", json={"text": "through nginx"})
        wait_until(lambda: "through nginx" in socket.recv(60))
