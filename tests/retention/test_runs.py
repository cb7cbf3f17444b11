from datetime import timedelta

from django.utils import timezone

from retention import runs
from retention.models import PruneBatch, PruneRun
from tests.people import channel_of
from tests.retention.chats import fill, person, prune
from tests.retention.strategies import count


def test_an_old_run_keeps_its_totals_but_not_its_chats():
    fill(channel_of(person(count(2))), 9)
    prune()
    PruneRun.objects.update(started_at=timezone.now() - timedelta(days=91))

    prune()

    assert list(PruneRun.objects.order_by("pk").values_list("removed", flat=True)) == [7, 0]
    assert not PruneBatch.objects.exists()


def test_a_killed_run_is_not_the_last_run():
    prune()
    finished = PruneRun.objects.get()
    PruneRun.objects.create()

    assert runs.last_run() == finished
