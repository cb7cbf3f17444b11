"""From single ids in `message-new` to batches in `vk-queue-<group_id>`."""
