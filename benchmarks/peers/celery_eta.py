"""Celery on Redis, with a task that has an ETA and does Tidechat's own append."""

import django
from celery import Celery
from django.conf import settings

django.setup()

from benchmarks.schedulers import post  # noqa: E402

app = Celery(broker=settings.REDIS_URL.replace("unix://", "redis+socket://"))
# What its guides to tasks and to optimizing advise for many short tasks.
app.conf.task_ignore_result = True
app.conf.worker_disable_rate_limits = True
app.conf.worker_prefetch_multiplier = 128
# Its Django support would close the MySQL connection around every task, which needs none.
app.conf.CELERY_DB_REUSE_MAX = 1_000_000
post_task = app.task(post, name="post")
