from django.db import models

from chat.models import Chat, User

KEY_LENGTH = 200


class Imported(models.Model):
    """Ties an id in another chat's exports to what it became here."""

    source = models.CharField(max_length=16)
    key = models.CharField(max_length=KEY_LENGTH, db_collation="utf8mb4_bin")

    class Meta:
        abstract = True
        constraints = (models.UniqueConstraint(fields=["source", "key"], name="one_%(class)s"),)

    def __str__(self) -> str:
        return f"{self.source} {self.key}"


class ImportedPerson(Imported):
    user = models.ForeignKey(User, models.CASCADE, related_name="imported_as")


class ImportedChat(Imported):
    chat = models.ForeignKey(Chat, models.CASCADE, related_name="+")
    # Everyone an import has added, so that the next one does not bring back those who left.
    added_user_ids = models.JSONField(default=list)


class Webhook(models.Model):
    chat = models.ForeignKey(Chat, models.CASCADE, related_name="+")
    creator = models.ForeignKey(User, models.CASCADE, related_name="+")
    name = models.CharField(max_length=80)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class SlashCommand(models.Model):
    bot = models.ForeignKey(User, models.CASCADE, related_name="commands")
    # In lower case, without its slash.
    name = models.CharField(max_length=32, db_collation="utf8mb4_bin")
    description = models.CharField(max_length=100, blank=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["bot", "name"], name="one_command"),)

    def __str__(self) -> str:
        return f"/{self.name}"
