import sys

from django.apps import AppConfig
from django.conf import settings

from ops.servers import lease

NEEDS_NO_SERVERS = {
    "--help", "-h", "help", "--version", "version", "makemessages", "compilemessages",
}  # fmt: skip


class OpsConfig(AppConfig):
    name = "ops"
    verbose_name = "Operations"

    def ready(self) -> None:
        if NEEDS_NO_SERVERS.isdisjoint(sys.argv[1:3]):
            lease.hold(settings.DATA_DIR, settings.TIDECHAT_PRIVATE_SERVERS)
