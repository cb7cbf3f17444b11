"""The trail of what administrators do. Django admin writes to the same table by itself."""

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model

from chat.accounts.actor import Actor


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
