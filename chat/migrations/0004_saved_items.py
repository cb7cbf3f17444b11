import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("chat", "0003_stopped_bots_and_browser_language"),
    ]

    operations = [
        migrations.CreateModel(
            name="SavedItem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seq", models.PositiveBigIntegerField()),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="saved_items",
                        to="chat.chatmember",
                    ),
                ),
            ],
            options={
                "verbose_name": "message saved for later",
                "verbose_name_plural": "messages saved for later",
                "constraints": [
                    models.UniqueConstraint(fields=("member", "seq"), name="saved_once")
                ],
            },
        ),
    ]
