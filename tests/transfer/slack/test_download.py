from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from django.core.files.storage import default_storage

from chat.files.store import path_of
from tests.transfer.commands import import_slack, messages_in
from tests.transfer.exports import said
from transfer.slack import download


class FileHost(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers["Authorization"]))
        path, _, target = self.path.partition("?to=")
        self.send_response({"/moved": 302, "/gone": 404}.get(path, 200))
        self.send_header("Location", target)
        self.send_header("Content-Type", "text/html" if path == "/login" else "text/plain")
        self.end_headers()
        self.wfile.write(b"content")

    def log_message(self, *args):
        pass


def start_host():
    with ThreadingHTTPServer(("127.0.0.1", 0), FileHost) as host:
        host.url, host.requests = f"http://127.0.0.1:{host.server_port}", []
        Thread(target=host.serve_forever, args=[0.01]).start()
        yield host
        host.shutdown()


other_host = pytest.fixture(start_host, name="other_host")
any_host = pytest.fixture(start_host, name="any_host")


@pytest.fixture
def slack(any_host, settings):
    settings.SLACK_FILE_ORIGINS = [any_host.url]
    return any_host


def sharing(*urls):
    files = [{"id": f"F{n}", "name": f"{n}.txt", "url_private": url} for n, url in enumerate(urls)]
    return [said(0, "see", files=files)]


def test_nothing_is_fetched_unasked_and_a_later_run_completes_the_message(
    tmp_path, slack, settings
):
    settings.TIDECHAT_SLACK_TOKEN = "xoxp-1"
    messages = sharing(f"{slack.url}/moved?to=/a", f"{slack.url}/gone")
    assert import_slack(tmp_path, messages)["files_left"] == 2
    assert import_slack(tmp_path, messages, "--download-files", "--dry-run")["files"] == 2
    assert slack.requests == []

    report = import_slack(tmp_path, messages, "--download-files")
    assert (report["messages"], report["files"]) == (0, 1)
    assert report["files_left_reasons"] == {"Slack answered 404": 1}
    assert ("/a", "Bearer xoxp-1") in slack.requests
    assert import_slack(tmp_path, messages, "--download-files")["files"] == 0
    (message,) = messages_in(report["chats"][0])
    assert message["text"] == "see\n\n📎 1.txt"
    (file,) = message["files"]
    with default_storage.open(path_of(file["id"])) as stored:
        assert (file["name"], stored.read()) == ("0.txt", b"content")


def test_only_slacks_hosts_are_asked(tmp_path, slack, other_host):
    disguised = f"{slack.url}@{other_host.url.removeprefix('http://')}/a"
    urls = [f"{other_host.url}/a", f"{slack.url}/moved?to={other_host.url}/a", disguised]
    report = import_slack(tmp_path, sharing(*urls), "--download-files")
    assert report["files_left_reasons"] == {"not on Slack's file hosts": 3}
    assert other_host.requests == []


def test_a_login_page_or_an_endless_file_is_not_stored(tmp_path, slack, monkeypatch):
    monkeypatch.setattr(download, "MAX_FILE_BYTES", 3)
    report = import_slack(
        tmp_path, sharing(f"{slack.url}/login", f"{slack.url}/a"), "--download-files"
    )
    login, endless = report["files_left_reasons"]
    assert "login page" in login and "larger than" in endless
    assert messages_in(report["chats"][0])[0]["files"] == []
