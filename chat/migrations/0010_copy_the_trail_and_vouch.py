import json
from typing import Any

from django.db import migrations
from django.db.models import F

KINDS = {
    "chat.user": "account",
    "chat.invitation": "account",
    "chat.chat": "chat",
    "chat.chatmember": "membership",
    "chat.apitoken": "token",
}
ROLES = {"Made an administrator", "Took administrator rights away"}
RETENTION = {"Put the chat on hold", "Lifted the chat's hold", "Ended the chat's grace period"}
VERBS = {1: "Addition", 2: "Change", 3: "Deletion"}


def copy_trail(apps: Any, schema_editor: Any) -> None:
    """Release 1.0 kept the trail in Django admin's log. Entries keep their ids and words."""
    entries = apps.get_model("chat", "AuditEntry")
    logged = apps.get_model("admin", "LogEntry").objects.select_related("user", "content_type")
    copies = (entries(**_fields(one)) for one in logged.iterator())
    entries.objects.bulk_create(copies, batch_size=500, ignore_conflicts=True)


def _fields(logged: Any) -> dict[str, Any]:
    about = logged.content_type
    label = f"{about.app_label}.{about.model}" if about else ""
    what = _in_words(logged.change_message) or VERBS[logged.action_flag]
    kind = "role" if what in ROLES else KINDS.get(label, "site")
    return {
        "id": logged.pk,
        "at": logged.action_time,
        "kind": "retention" if what in RETENTION or label.startswith("retention.") else kind,
        "by_id": logged.user_id,
        "by": logged.user.username,
        "what": what,
        "target": logged.object_repr,
        "target_key": f"{label}:{logged.object_id}" if about else "",
    }


def _in_words(message: str) -> str:
    """Django admin's own messages are JSON."""
    if not message.startswith("["):
        return message
    sentences = []
    for part in json.loads(message):
        for verb, about in part.items():
            words = [verb.capitalize(), " and ".join(about.get("fields", []))]
            words += [f"{about['name']} “{about['object']}”"] if "name" in about else []
            sentences.append(" ".join(filter(None, words)) + ".")
    return " ".join(sentences) or "No fields changed."


def vouch_for_unclaimed_addresses(apps: Any, schema_editor: Any) -> None:
    """Nobody has ever been in these accounts, so an import or an administrator set the address."""
    users = apps.get_model("chat", "User").objects
    users.filter(password__startswith="!", last_login=None).update(verified_email=F("email"))  # noqa: S106


class Migration(migrations.Migration):
    dependencies = [
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("chat", "0009_audit_trail_and_token_limits"),
    ]

    operations = [
        migrations.RunPython(copy_trail, migrations.RunPython.noop),
        migrations.RunPython(vouch_for_unclaimed_addresses, migrations.RunPython.noop),
    ]
