from ninja import Router

from chat.accounts.api import (
    audit,
    factors,
    invitations,
    me,
    mention_groups,
    offboarding,
    security,
    settings,
    site,
    status,
    tokens,
    users,
    verification,
)
from chat.accounts.api.me import me_of
from chat.accounts.api.settings import HistorySetting

__all__ = ["HistorySetting", "me_of", "router"]

router = Router()
for part in (
    users,
    me,
    settings,
    status,
    security,
    verification,
    tokens,
    site,
    audit,
    offboarding,
    factors,
    invitations,
    mention_groups,
):
    router.add_router("", part.router)
