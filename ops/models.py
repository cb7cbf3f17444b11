from typing import Self

from django.db import models
from django.utils.translation import gettext_lazy as _

# Raised by a release that stores anything in Redis or in files that older ones would misread.
STORED_FORMAT = 1


class Installation(models.Model):
    """One row. Redis holds its token too, which shows that the two stores belong together."""

    token = models.CharField(max_length=32)
    stored_format = models.PositiveSmallIntegerField(default=STORED_FORMAT)
    backed_up_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ["view"]
        verbose_name = verbose_name_plural = _("health")

    def __str__(self) -> str:
        return self.token

    @classmethod
    def current(cls) -> Self | None:
        return cls.objects.first()
