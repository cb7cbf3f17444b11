"""Customers' pictures. Each is kept with its conversation, and goes when that is pruned."""

from collections.abc import Iterable
from io import BytesIO

from chat.files.images import thumbnail_of
from chat.storage.clock import now_ms
from vk_pipeline.desk import tracking
from vk_pipeline.desk.models import Conversation, Picture
from vk_pipeline.models import Community

SIDE = 100
FRESH_MS = 7 * 86_400_000


def wanted(community: Community, peer_ids: Iterable[int]) -> set[int]:
    """Those of the peers whose picture is missing or old."""
    conversations = Conversation.objects.filter(desk=community.pk, peer_id__in=list(peer_ids))
    lacking = conversations.exclude(picture__fetched_at__gt=now_ms() - FRESH_MS)
    return set(lacking.values_list("peer_id", flat=True))


def keep(community: Community, peer_id: int, image: bytes) -> None:
    if not (small := thumbnail_of(BytesIO(image), SIDE)):
        return
    with tracking.locked(community.chat_id) as desk:
        if desk and (conversation := desk.conversations.filter(peer_id=peer_id).first()):
            Picture(conversation=conversation, webp=small.webp, fetched_at=now_ms()).save()
