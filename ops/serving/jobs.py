"""What `serve` runs beside the web workers. docs/deployment.md has the same as a crontab."""

from django.conf import settings

from chat.accounts import mail
from chat.children import Child

MINUTE, HOUR = 60, 3600


def jobs() -> list[Child]:
    """The first runs are staggered, so that they slow neither the start nor each other."""
    children = [
        Child("deliver_delayed", "--forever"),
        Child("prune_history", "--scheduled", every=HOUR, after=MINUTE),
        Child("sweep_files", every=HOUR, after=3 * MINUTE),
        Child("doctor", every=HOUR, after=5 * MINUTE),
    ]
    if mail.is_configured():
        children.append(Child("send_notices", every=MINUTE, after=MINUTE / 2))
    if settings.TIDECHAT_OIDC_ISSUER:
        children.append(Child("check_sso", every=5 * MINUTE, after=MINUTE / 4))
    if settings.TIDECHAT_BACKUP_DIR:
        children.append(Child("backup", "--scheduled", every=HOUR))
    if settings.TIDECHAT_AUDIT_DAYS:
        children.append(Child("prune_audit", every=HOUR, after=7 * MINUTE))
    return children
