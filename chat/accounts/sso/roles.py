"""The administrators' group."""

import logging

from django.conf import settings
from django.db import transaction

from chat.accounts.sso.claims import Claims
from chat.models import User

logger = logging.getLogger(__name__)


@transaction.atomic
def follow(user: User, claims: Claims) -> None:
    """Where the group is set, it alone decides the rights of linked accounts."""
    wanted = claims.is_administrator and not user.is_guest
    if not settings.TIDECHAT_OIDC_ADMIN_GROUP or user.is_staff == wanted:
        return
    others = User.objects.filter(is_staff=True, is_active=True).exclude(pk=user.pk)
    if not wanted and not others.select_for_update():
        logger.warning("%s is not in TIDECHAT_OIDC_ADMIN_GROUP, but the last administrator.", user)
        return
    user.is_staff = user.is_superuser = wanted
    user.save(update_fields=["is_staff", "is_superuser"])
