"""The trail of what administrators do. Django admin writes to the same table by itself."""

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model

from chat.identity.actor import Actor, require_administrator

PAGE = 100


def record(actor: Actor, what: str, target: Model | None = None) -> None:
    """`what` is a short English sentence, with no message text or secret in it."""
    LogEntry.objects.create(
        user_id=actor.id,
        action_flag=CHANGE,
        change_message=what,
        content_type=ContentType.objects.get_for_model(target) if target else None,
        object_id=str(target.pk) if target else None,
        object_repr=str(target or "site")[:200],
    )


def entries(actor: Actor, *, before: int | None = None) -> list[LogEntry]:
    """The newest first."""
    require_administrator(actor)
    found = LogEntry.objects.select_related("user", "content_type").order_by("-pk")
    return list((found if before is None else found.filter(pk__lt=before))[:PAGE])


def describe(entry: LogEntry) -> str:
    """Django leaves a deletion without words."""
    return entry.get_change_message() or str(entry.get_action_flag_display())
