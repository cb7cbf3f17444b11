"""What things are called on the broker. A routing key is its queue's name."""

import re

EXCHANGE = "message-exchange"
NEW = "message-new"
CHECK_PREFIX = "message-check-"
BATCH_PREFIX = "vk-queue-"

RETRY = "vk-retry"
DEAD_LETTERS = "vk-dead-letters"
PARKED = "vk-parked"
RUNNING = "vk-pipeline-running"


def check_queue(group_id: int) -> str:
    return f"{CHECK_PREFIX}{group_id}"


def batch_queue(group_id: int) -> str:
    return f"{BATCH_PREFIX}{group_id}"


def delay_queue(seconds: int) -> str:
    return f"vk-delay-{seconds}s"


def group_of(queue: str) -> int | None:
    match = re.fullmatch(rf"(?:{CHECK_PREFIX}|{BATCH_PREFIX})([1-9][0-9]{{0,15}})", queue)
    return int(match[1]) if match else None
