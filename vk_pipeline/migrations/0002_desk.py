import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("chat", "0007_working_hours"),
        ("vk_pipeline", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Conversation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("peer_id", models.BigIntegerField()),
                ("thread", models.PositiveBigIntegerField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("answered", "Answered"),
                            ("closed", "Closed"),
                        ],
                        default="answered",
                        max_length=8,
                    ),
                ),
                ("customer_seq", models.PositiveBigIntegerField()),
                ("customer_at", models.BigIntegerField(default=0)),
                ("last_seq", models.PositiveBigIntegerField()),
                ("waiting_since", models.BigIntegerField(default=0)),
                ("queued_at", models.BigIntegerField(default=0)),
                ("reminded", models.BooleanField(default=False)),
                ("answered_at", models.BigIntegerField(default=0)),
                ("answered_on_vk_at", models.BigIntegerField(default=0)),
                (
                    "assignee",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="vk_conversations",
                        to="chat.chatmember",
                    ),
                ),
            ],
            options={
                "verbose_name": "VK conversation",
                "verbose_name_plural": "VK conversations",
            },
        ),
        migrations.CreateModel(
            name="Desk",
            fields=[
                (
                    "community",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="desk",
                        serialize=False,
                        to="vk_pipeline.community",
                    ),
                ),
                ("read_to", models.PositiveBigIntegerField(default=0, editable=False)),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                ("week", models.JSONField(blank=True, null=True)),
                (
                    "deadline_minutes",
                    models.PositiveIntegerField(blank=True, default=60, null=True),
                ),
                ("automatic_answer", models.TextField(blank=True)),
                ("channel_reminded_at", models.BigIntegerField(default=0, editable=False)),
            ],
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                (
                    "conversation",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="vk_pipeline.conversation",
                    ),
                ),
                ("webp", models.BinaryField()),
                ("fetched_at", models.BigIntegerField()),
            ],
        ),
        migrations.AddField(
            model_name="conversation",
            name="desk",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="conversations",
                to="vk_pipeline.desk",
            ),
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seq", models.PositiveBigIntegerField()),
                ("given_at", models.BigIntegerField()),
                ("waited_since", models.BigIntegerField(null=True)),
                ("pending", models.BooleanField()),
                (
                    "conversation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="vk_pipeline.conversation",
                    ),
                ),
                (
                    "desk",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="vk_pipeline.desk",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SavedAnswer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=80, verbose_name="title")),
                ("text", models.TextField(verbose_name="text")),
                (
                    "desk",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="saved_answers",
                        to="vk_pipeline.desk",
                    ),
                ),
            ],
            options={
                "verbose_name": "saved answer",
                "verbose_name_plural": "saved answers",
                "ordering": ("title", "pk"),
            },
        ),
        migrations.AddIndex(
            model_name="conversation",
            index=models.Index(
                fields=["desk", "state", "waiting_since"], name="vk_pipeline_desk_id_a9aa13_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="conversation",
            index=models.Index(
                fields=["desk", "state", "last_seq"], name="vk_pipeline_desk_id_9d1621_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="conversation",
            index=models.Index(
                fields=["assignee", "state", "last_seq"], name="vk_pipeline_assigne_ccb566_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="conversation",
            index=models.Index(fields=["desk", "thread"], name="vk_pipeline_desk_id_4df378_idx"),
        ),
        migrations.AddIndex(
            model_name="conversation",
            index=models.Index(
                fields=["desk", "customer_seq"], name="vk_pipeline_desk_id_3c6789_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="conversation",
            constraint=models.UniqueConstraint(fields=("desk", "peer_id"), name="vk_one_per_peer"),
        ),
        migrations.AddIndex(
            model_name="answer",
            index=models.Index(fields=["desk", "pending"], name="vk_pipeline_desk_id_1bbf35_idx"),
        ),
        migrations.AddIndex(
            model_name="answer",
            index=models.Index(fields=["desk", "given_at"], name="vk_pipeline_desk_id_a5b310_idx"),
        ),
    ]
