"""Celery on Redis, with a task that has an ETA and does Tidechat's own append."""

import django
from celery import Celery
from django.conf import settings

django.setup()

from benchmarks.schedulers import post  # noqa: E402

app = Celery(broker=settings.REDIS_URL.replace("unix://", "redis+socket://"))
app.conf.task_ignore_result = True
# Its Django support would close the MySQL connection around every task, which needs none.
app.conf.CELERY_DB_REUSE_MAX = 1_000_000
post_task = app.task(post, name="post")
