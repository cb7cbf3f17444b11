"""How many messages the pipeline's consumer of a queue holds at most."""

from vk_pipeline.broker import names

NEW, CHECK, BATCH = 500, 200, 4


def of(queue: str) -> int:
    if queue.startswith(names.BATCH_PREFIX):
        return BATCH
    return CHECK if queue.startswith(names.CHECK_PREFIX) else NEW
