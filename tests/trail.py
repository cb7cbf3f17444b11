"""The audit trail, as tests compare it."""

from django.db.models import Max

from chat.models import AuditEntry


class Trail:
    """Starts at the moment when it is made, which leaves a test's preparations out."""

    def __init__(self):
        self.seen = AuditEntry.objects.aggregate(last=Max("pk"))["last"] or 0

    def news(self, *kinds):
        """(by, what, target) of each entry since the last call, the oldest first."""
        entries = list(AuditEntry.objects.filter(pk__gt=self.seen).order_by("pk"))
        self.seen = entries[-1].pk if entries else self.seen
        return [(one.by, str(one), one.target) for one in entries if not kinds or one.kind in kinds]
