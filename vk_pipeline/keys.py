"""Redis keys. A group's other keys carry the name of its set as their hash tag."""

GROUPS = "tc:{vk}:groups"
ARRIVALS = "tc:{vk}:arrivals"
HEALTH = "tc:{vk}:health"


def event(group_id: int, event_id: str) -> str:
    return f"tc:{{vk}}:event:{group_id}:{event_id}"


def waiting(group_id: int, peer_id: int = 0) -> str:
    """Each group conversation numbers its messages by itself, and so has a set of its own."""
    return of_group(group_id, f"peer:{peer_id}") if peer_id else f"message_set-{group_id}"


def of_group(group_id: int, name: str) -> str:
    return f"tc:{{{waiting(group_id)}}}:{name}"


def writing(chat_id: int, peer_id: int, user_id: int) -> str:
    return f"tc:{{vk}}:writing:{chat_id}:{peer_id}:{user_id}"
