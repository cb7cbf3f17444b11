import httpx
from django.templatetags.static import static

from tests.chat.live.sockets import Socket
from tests.fixtures.waiting import free_port
from tests.ops.serving.running import is_healthy
from tests.people import Caller, channel_of


def test_it_has_live_events_and_fresh_static_files(spawn):
    anna, port = Caller(), free_port()
    chat = channel_of(anna)
    process = spawn("runserver", port)
    process.url = f"http://127.0.0.1:{port}"
    process.wait_for(lambda: is_healthy(process.url), timeout=180)

    script = httpx.get(process.url + static("js/api.js"), trust_env=False, timeout=60)
    assert (script.status_code, script.headers["Cache-Control"]) == (200, "max-age=0, public")
    socket = Socket(process, anna.headers)
    anna.say(chat, "live")
    assert socket.expect("message")["message"]["text"] == "live"
    socket.connection.close()
