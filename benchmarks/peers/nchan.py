"""nginx with the nchan module: one worker process, with its messages in memory."""

import shutil
import tempfile
from pathlib import Path

from django.conf import settings

from benchmarks import stage
from benchmarks.harness import Bench
from tests.fixtures.waiting import free_port

MODULE = Path("/usr/lib/nginx/modules/ngx_nchan_module.so")
TEMPORARY = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
CONFIGURATION = """
load_module {module};
daemon off;
pid nginx.pid;
worker_processes 1;
events {{ worker_connections {connections}; }}
http {{
    access_log off;
    keepalive_requests 1000000;
    {temporary}
    server {{
        listen 127.0.0.1:{port} backlog=4096;
        location = /publish {{ nchan_publisher; nchan_channel_id room; }}
        location = /listen {{
            nchan_subscriber websocket;
            nchan_subscriber_first_message newest;
            nchan_channel_id room;
        }}
    }}
}}
"""


def is_installed() -> bool:
    return MODULE.exists() and bool(_nginx())


def start(bench: Bench, sockets: int) -> stage.Server:
    home, port = Path(tempfile.mkdtemp(dir=settings.TEST_RUN_DIR)), free_port()
    temporary = " ".join(f"{name}_temp_path {name};" for name in TEMPORARY)
    # Near its limit, nginx closes connections to make room.
    text = CONFIGURATION.format(
        module=MODULE, connections=2 * sockets + 100, port=port, temporary=temporary
    )
    (home / "nginx.conf").write_text(text)
    command = [_nginx(), "-p", home, "-c", "nginx.conf", "-e", "stderr"]
    return stage.Server(bench.install.popen(command), port)


def _nginx() -> str | None:
    return shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
