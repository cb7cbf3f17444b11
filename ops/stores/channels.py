"""Whether Redis lets our user publish. If not, a script would store a message and then fail."""

from chat.errors import Conflict
from chat.storage import keys
from chat.storage.client import events_channel
from chat.storage.scripts import Script
from delayed.store.keys import wake_channel

DENIED_CHANNEL = Script("ops/stores/lua/denied_channel.lua", "read")


def require_allowed() -> None:
    for shard in range(keys.SHARDS):  # each server of a cluster has its own ACL
        if denied := DENIED_CHANNEL([keys.feed(shard)], [events_channel(), wake_channel()]):
            raise Conflict(
                f"The ACL of the Redis user does not allow the channel {denied.decode()}, which "
                "carries live events. Allow it with `ACL SETUSER NAME &tc:* +@pubsub`."
            )
