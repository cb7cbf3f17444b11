"""Whether the work that runs by the clock does run."""

from datetime import timedelta

from django.utils import timezone

from attention import status as attention
from attention.models import PushKey, Subscription
from attention.push import vapid
from chat.models.encrypted import CannotDecrypt
from chat.storage.keys import SHARDS
from delayed.status import status
from ops.doctor.finding import Finding
from ops.models import Installation
from retention.models import SitePolicy
from retention.runs import last_run
from search.index.indexer import shards_ready

RECENT_BACKUP = timedelta(days=2)
RECENT_PRUNE = timedelta(hours=3)
LATE_NOTIFICATION_MS = 60_000
START_THEM = "Run `serve` without --no-cron, or install the crontab in docs/deployment.md."


def delivery() -> Finding:
    now = status()
    if now.alive and now.damaged:
        return Finding("warning", f"{now.damaged} scheduled messages cannot be read.", "See admin.")
    if now.alive:
        return Finding("ok", f"Running. Messages pending: {now.pending:,}.")
    if now.overdue:
        return Finding("error", f"Delivery is not running: {now.overdue} overdue.", START_THEM)
    return Finding("warning", "Delivery is not running.", START_THEM)


def notifications() -> Finding:
    try:
        if PushKey.objects.exists():
            vapid.site_key()
    except CannotDecrypt as error:
        return Finding("error", str(error), "Deleting the push key in admin makes a new one.")
    now = attention.status()
    if not now.running:
        text = "The notifier is not running, so neither tabs nor devices are notified."
        return Finding("warning", text, "Run `serve`, or `notify` beside your own web server.")
    if now.behind_ms > LATE_NOTIFICATION_MS:
        text = f"Notifications are {now.behind_ms // 1000:,} s behind."
        return Finding("warning", text, "See the notifier's log.")
    devices = Subscription.objects.count()
    failing = Subscription.objects.filter(failed_with__isnull=False).count()
    if failing > devices / 2:
        text = f"The last push failed for {failing:,} of {devices:,} devices."
        return Finding("warning", text, "Let this host reach the TIDECHAT_PUSH_ORIGINS.")
    return Finding("ok", f"Running. Devices that take pushes: {devices:,}.")


def pruning() -> Finding:
    if not SitePolicy.current().automatic:
        return Finding("ok", "Hourly pruning is off.")
    run = last_run()
    if run is None or run.started_at < timezone.now() - RECENT_PRUNE:
        return Finding("warning", "Hourly pruning is on, but has not run lately.", START_THEM)
    if run.failed:
        return Finding("warning", f"The last prune skipped {run.failed} chats.", "See admin.")
    return Finding("ok", f"Last run at {run}.")


def search() -> Finding:
    ready = shards_ready()
    if ready == SHARDS:
        return Finding("ok", "This host's search index is up to date.")
    return Finding(
        "warning",
        f"This host's search index is {ready / SHARDS:.0%} built. Searches are right, but slower.",
        "`serve` builds it by itself; otherwise run `index_search`.",
    )


def has_recent_backup() -> bool:
    return Installation.objects.filter(backed_up_at__gte=timezone.now() - RECENT_BACKUP).exists()


def backup() -> Finding:
    if has_recent_backup():
        return Finding("ok", "There is a backup from the last two days.")
    return Finding(
        "warning",
        "There is no backup from the last two days.",
        "Set TIDECHAT_BACKUP_DIR for daily ones, or run `backup PATH`.",
    )
