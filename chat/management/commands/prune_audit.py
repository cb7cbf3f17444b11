from typing import Any

from django.conf import settings

from chat import commands
from chat.accounts import audit_trail


class Command(commands.Command):
    help = "Removes the audit entries that are older than TIDECHAT_AUDIT_DAYS."

    def handle(self, *args: Any, **options: Any) -> None:
        removed = audit_trail.prune()
        unset = "TIDECHAT_AUDIT_DAYS is not set, so every entry is kept."
        summary = f"Removed {removed} entries." if settings.TIDECHAT_AUDIT_DAYS else unset
        self.report({"removed": removed}, summary)
