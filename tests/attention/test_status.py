from prometheus_client import generate_latest

from attention.status import notifier_lock
from ops.doctor.jobs import notifications
from ops.metrics.collect import Everything


def test_doctor_and_the_metrics_show_a_service_that_fails(boris, direct, service, phone, notify):
    assert "not running" in notifications().text
    lock = notifier_lock()
    lock.lifetime_ms *= 100
    lock.acquire()
    assert notifications().level == "ok"

    phone.answers = [(503, {})]
    boris.say(direct, "hello")
    notify()
    assert "failed for 1 of 1 devices" in notifications().text
    lines = generate_latest(Everything()).decode().splitlines()
    assert "tidechat_notifier_running 1.0" in lines
    assert 'tidechat_pushes_total{outcome="retried"} 1.0' in lines
    assert f'tidechat_pushes_waiting{{service="{service.origin}"}} 1.0' in lines


def test_doctor_names_a_key_that_cannot_be_read(phone, settings):
    settings.SECRET_KEY = "another"
    finding = notifications()
    assert finding.level == "error" and "SECRET_KEY" in finding.text
