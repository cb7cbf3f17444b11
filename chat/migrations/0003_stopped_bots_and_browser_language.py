from typing import Any

from django.db import migrations, models


def mark_stopped_bots(apps: Any, _editor: Any) -> None:
    users = apps.get_model("chat", "User").objects
    stopped = users.filter(is_active=False, bot_owner__is_active=False)
    users.filter(pk__in=list(stopped.values_list("pk", flat=True))).update(stopped_with_owner=True)


class Migration(migrations.Migration):
    dependencies = [("chat", "0002_invitations_and_notices")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="stopped_with_owner",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="usersettings",
            name="browser_language",
            field=models.CharField(blank=True, editable=False, max_length=8),
        ),
        migrations.RunPython(mark_stopped_bots, migrations.RunPython.noop),
    ]
