from chat.children import Child, stop
from tests.fixtures.waiting import wait_until


def test_a_periodic_child_waits_for_its_turn(monkeypatch):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "config.settings")
    child = Child("version", every=3600, after=3600)
    child.tend()
    assert child.process is None
    child.due = 0
    child.tend()
    first, started = child.process, child.due
    wait_until(lambda: child.tend() or child.process is None)
    stop([child])
    assert (first.returncode, child.due) == (0, started + 3600)
