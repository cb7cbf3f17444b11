"""RabbitMQ, and the Erlang port mapper that it would otherwise leave running on all interfaces."""

import contextlib
import json
import socket
from functools import cached_property
from pathlib import Path

from ops.data_dir import kept_secret, kept_value
from ops.servers.programs import RABBITMQ
from ops.servers.server import Server, exchange

USER = "tidechat"
CONFIGURATION = """\
listeners.tcp.1 = 127.0.0.1:{amqp}
management.tcp.ip = 127.0.0.1
management.tcp.port = {management}
distribution.listener.interface = 127.0.0.1
default_user = {user}
default_pass = {password}
collect_statistics_interval = 1000
log.console = true
log.console.level = warning
log.file = false
"""
ERLANG_FLAGS = "-kernel inet_dist_use_interface {127,0,0,1} +sbwt none +sbwtdcpu none +sbwtdio none"


def _free_ports() -> str:
    with contextlib.ExitStack() as listeners:
        return json.dumps(
            {
                use: listeners.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[
                    1
                ]
                for use in ("amqp", "management", "distribution", "epmd")
            }
        )


class ErlangServer(Server):
    programs = RABBITMQ

    @cached_property
    def ports(self) -> dict[str, int]:
        """Chosen once, because producers and consumers are configured with them."""
        return dict(json.loads(kept_value(self.run_dir.parent / "broker_ports.json", _free_ports)))


class PortMapper(ErlangServer):
    name = "epmd"
    title = "Erlang port mapper"

    def prepare(self) -> None:
        """It keeps nothing."""

    def command(self) -> list[str]:
        epmd = self.programs.path("epmd")
        return [epmd, "-address", "127.0.0.1", "-port", str(self.ports["epmd"])]

    def answers(self) -> bool:
        return bool(exchange(self.ports["epmd"], b"\x00\x01n"))


class RabbitMQ(ErlangServer):
    name = "rabbitmq"
    title = "RabbitMQ"

    @property
    def amqp_url(self) -> str:
        return f"amqp://{USER}:{self._password}@127.0.0.1:{self.ports['amqp']}/"

    @property
    def management_url(self) -> str:
        return f"http://{USER}:{self._password}@127.0.0.1:{self.ports['management']}"

    def prepare(self) -> None:
        super().prepare()
        settings = CONFIGURATION.format(user=USER, password=self._password, **self.ports)
        self._file("rabbitmq.conf").write_text(settings)
        self._file("enabled_plugins").write_text("[rabbitmq_management].\n")

    def environment(self) -> dict[str, str]:
        return super().environment() | {
            "HOME": str(self.directory),  # for the Erlang cookie
            "LC_ALL": "C.UTF-8",
            "ERL_EPMD_ADDRESS": "127.0.0.1",
            "ERL_EPMD_PORT": str(self.ports["epmd"]),
            "RABBITMQ_NODENAME": "tidechat@localhost",
            "RABBITMQ_DIST_PORT": str(self.ports["distribution"]),
            "RABBITMQ_CONF_ENV_FILE": str(self._file("rabbitmq-env.conf")),
            "RABBITMQ_CONFIG_FILE": str(self._file("rabbitmq.conf")),
            "RABBITMQ_ENABLED_PLUGINS_FILE": str(self._file("enabled_plugins")),
            "RABBITMQ_MNESIA_BASE": str(self._file("data")),
            "RABBITMQ_LOG_BASE": str(self._file("logs")),
            "RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS": ERLANG_FLAGS,
            # Makes the script exec Erlang instead of staying on as its parent.
            "RUNNING_UNDER_SYSTEMD": "true",
        }

    def command(self) -> list[str]:
        return [str(self.programs.prefix / "lib/rabbitmq/sbin/rabbitmq-server")]

    def answers(self) -> bool:
        return bool(
            exchange(self.ports["management"], b"GET / HTTP/1.0\r\n\r\n")
            and exchange(self.ports["amqp"], b"AMQP\x00\x00\x09\x01")
        )

    @property
    def _password(self) -> str:
        return kept_secret(self._file("password"))

    def _file(self, name: str) -> Path:
        return self.directory / name
