from chat.history.load import load
from chat.history.record import Body, Kind, Record
from chat.storage.clock import now_ms
from tests.people import Caller, direct_of


def test_it_sends_through_email_url(manage, boris, tmp_path):
    anna = Caller("anna", email="anna@example.com")
    ten_minutes_ago = Record(Kind.TEXT, now_ms() - 600_000, boris.id, Body(text="hello"))
    load(direct_of(anna, boris), [ten_minutes_ago])
    env = {
        "EMAIL_URL": f"filemail:///{tmp_path}",
        "TIDECHAT_PUBLIC_URL": "https://chat.example.com",
    }
    assert manage("send_notices", "--json", env=env).json() == {"sent": 1, "refused": 0}
    [email] = (file.read_text() for file in tmp_path.iterdir())
    assert "From: Tidechat <tidechat@chat.example.com>\nTo: anna@example.com" in email
