from django.db import models
from django.utils.translation import gettext_lazy as _

from chat.models.user import User


class MentionGroup(models.Model):
    """People who can be mentioned together, as `@name`. The name is stored case-folded."""

    name = models.CharField(_("name"), max_length=50, unique=True)
    members = models.ManyToManyField(User, related_name="mention_groups")
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    class Meta:
        verbose_name = _("group of people")
        verbose_name_plural = _("groups of people")

    def __str__(self) -> str:
        return f"@{self.name}"
