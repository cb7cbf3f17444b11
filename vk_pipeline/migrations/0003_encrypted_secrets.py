from typing import Any

from django.db import migrations

from chat.models.encrypted import EncryptedField, Unreadable

# How every Fernet token starts. One that is there already comes from an interrupted run.
ENCRYPTED = "gAAAAA"


def encrypt(apps: Any, schema_editor: Any) -> None:
    communities = apps.get_model("vk_pipeline", "Community").objects
    for name in ("token", "secret"):
        for pk, value in communities.values_list("pk", name):
            if isinstance(value, Unreadable) and not value.stored.startswith(ENCRYPTED):
                communities.filter(pk=pk).update(**{name: value.stored})


def decrypt(apps: Any, schema_editor: Any) -> None:
    communities = apps.get_model("vk_pipeline", "Community").objects
    for name in ("token", "secret"):
        for pk, value in communities.values_list("pk", name):
            if isinstance(value, str):
                communities.filter(pk=pk).update(**{name: Unreadable(value)})  # stored as it is


class Migration(migrations.Migration):
    dependencies = [("vk_pipeline", "0002_desk")]

    operations = [
        migrations.AlterField(
            "community", "token", EncryptedField(max_length=1000, verbose_name="access token")
        ),
        migrations.AlterField(
            "community",
            "secret",
            EncryptedField(blank=True, max_length=100, verbose_name="secret key"),
        ),
        migrations.RunPython(encrypt, decrypt),
    ]
