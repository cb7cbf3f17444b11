"""Reading the audit trail."""

from chat.identity.actor import Actor, require_administrator
from chat.models import AuditEntry

PAGE = 100


def entries(actor: Actor, *, before: int | None = None) -> list[AuditEntry]:
    """The newest first."""
    require_administrator(actor)
    found = AuditEntry.objects.order_by("-pk")
    return list((found if before is None else found.filter(pk__lt=before))[:PAGE])
