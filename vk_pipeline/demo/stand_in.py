"""A stand-in for VK on loopback: the three API methods that we call, and Long Poll."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Self
from urllib.parse import parse_qsl, urlsplit

from vk_pipeline.demo.community import Form, Json, Refusal, StandInCommunity


class StandIn(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.communities: dict[int, StandInCommunity] = {}
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.api_url = f"{self.url}/method"

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.shutdown()
        self.server_close()

    def add_community(self, group_id: int, last_id: int = 0) -> StandInCommunity:
        self.communities[group_id] = StandInCommunity(group_id, last_id)
        return self.communities[group_id]

    def answer(self, path: str, form: Form) -> Json:
        section, _, name = path.strip("/").partition("/")
        community = self.communities.get(int(name if section == "poll" else form["group_id"]))
        if community is None:
            return {"error": {"error_code": 27, "error_msg": "Group authorization failed"}}
        with community.changed:
            if section == "poll":
                return community.poll(form)
            try:
                community.admit(form)
                return {"response": self._call(community, name, form)}
            except Refusal as refusal:
                code, text = refusal.args
            except (KeyError, ValueError) as error:
                code, text = 100, f"A parameter is missing or invalid: {error}"
            community.refusals[code] += 1
        echo = [{"key": key, "value": value} for key, value in form.items()]
        return {"error": {"error_code": code, "error_msg": text, "request_params": echo}}

    def _call(self, community: StandInCommunity, method: str, form: Form) -> object:
        match method:
            case "messages.getById":
                return community.get_by_id(form)
            case "messages.send":
                return community.send(form)
            case "groups.getLongPollServer":
                server = f"{self.url}/poll/{community.group_id}"
                ts = str(len(community.events))
                return {"server": server, "key": community.long_poll_key, "ts": ts}
        raise Refusal(3, "Unknown method passed")


class _Handler(BaseHTTPRequestHandler):
    server: StandIn
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def do_POST(self) -> None:
        url = urlsplit(self.path)
        length = int(self.headers.get("Content-Length", 0))
        posted = self.rfile.read(length)
        if len(posted) < length:
            raise ConnectionAbortedError
        form = dict(parse_qsl(url.query) + parse_qsl(posted.decode()))
        body = json.dumps(self.server.answer(url.path, form)).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self) -> None:
        self.do_POST()

    def log_message(self, *arguments: object, **options: object) -> None:
        pass
