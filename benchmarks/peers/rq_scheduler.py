"""RQ workers with their scheduler. As its docs advise for speed, they do not fork for each job."""

import os

import django
from django.conf import settings
from redis import Redis
from rq import Queue, SimpleWorker
from rq.worker_pool import WorkerPool


def queue() -> Queue:
    return Queue(connection=Redis.from_url(settings.REDIS_URL))


if __name__ == "__main__":
    django.setup()
    pool = WorkerPool(
        ["default"], queue().connection, num_workers=os.cpu_count() or 1, worker_class=SimpleWorker
    )
    pool.start(logging_level="WARNING")
