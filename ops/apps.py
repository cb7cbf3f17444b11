import sys

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

from ops.servers import lease

NEEDS_NO_SERVERS = {
    "--help", "-h", "help", "--version", "version", "makemessages", "compilemessages",
}  # fmt: skip


class OpsConfig(AppConfig):
    name = "ops"
    verbose_name = _("Operations")

    def ready(self) -> None:
        if NEEDS_NO_SERVERS.isdisjoint(sys.argv[1:3]):
            lease.hold(settings.DATA_DIR, settings.TIDECHAT_PRIVATE_SERVERS)
        post_migrate.connect(_pair_new_stores, sender=self)


def _pair_new_stores(**_signal: object) -> None:
    from ops.stores import pairing  # needs the models

    pairing.pair_if_new()
