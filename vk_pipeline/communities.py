"""Changes to linked communities. The running pipeline notices them by `updated_at`."""

import logging
from collections.abc import Mapping
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from chat.messages import notices
from vk_pipeline import pauses
from vk_pipeline.models import Community

logger = logging.getLogger(__name__)

PAUSED_NOTICE = "vk_paused"


def active(demo: bool) -> dict[int, Community]:
    served = Community.objects.filter(paused=False, chat__archived=False, is_demo=demo)
    return {community.group_id: community for community in served}


def save(community: Community) -> None:
    """Whoever saves a community wants it tried now, not when an earlier pause runs out."""
    pauses.forget(community.group_id)
    community.save()


def pause(community: Community, reason: str) -> None:
    """Unless an administrator has changed it since it was read, perhaps to mend this very fault."""
    unchanged = Community.objects.filter(pk=community.pk, updated_at=community.updated_at)
    if unchanged.update(paused=True, updated_at=timezone.now()):
        logger.error("Group %s is paused until it is resumed: %s", community.group_id, reason)
        notices.post(community.chat_id, PAUSED_NOTICE, {"reason": reason})


def word_pause(params: Mapping[str, Any]) -> str:
    text = _("The link to VK is paused until an administrator resumes it. %(reason)s")
    return text % {"reason": notices.as_text(params["reason"])}
