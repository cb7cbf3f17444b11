from django.db import models


class Person(models.Model):  # noqa: DJ008
    username = models.CharField(max_length=64)
    token = models.CharField(max_length=100, unique=True)


class Member(models.Model):  # noqa: DJ008
    chat_id = models.BigIntegerField()
    person = models.ForeignKey(Person, models.CASCADE)

    class Meta:
        unique_together = [("chat_id", "person")]


class Message(models.Model):  # noqa: DJ008
    chat_id = models.BigIntegerField(db_index=True)
    # Nullable, so that the join starts from this table's index and needs no sorting.
    author = models.ForeignKey(Person, models.CASCADE, null=True)
    client_id = models.CharField(max_length=64)
    text = models.TextField()
    html = models.TextField()
    reply_to = models.ForeignKey("self", models.SET_NULL, null=True)
    mentions = models.JSONField(default=list)
    sent_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        unique_together = [("author", "client_id")]
