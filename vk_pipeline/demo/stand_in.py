"""A stand-in for VK on loopback: the API methods that we call, Long Poll, and files."""

import json
import threading
from collections import Counter
from contextlib import suppress
from email import message_from_bytes
from email.policy import HTTP
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Self, cast
from urllib.parse import parse_qsl, urlsplit

from vk_pipeline.demo import attachments, methods, uploads
from vk_pipeline.demo.attachments import Json
from vk_pipeline.demo.community import Form, Refusal, StandInCommunity


class StandIn(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.communities: dict[int, StandInCommunity] = {}
        self.downloads: Counter[str] = Counter()
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.api_url = f"{self.url}/method"

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.shutdown()
        self.server_close()

    def add_community(self, group_id: int, last_id: int = 0) -> StandInCommunity:
        self.communities[group_id] = StandInCommunity(group_id, self.url, last_id)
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
                return {"response": methods.call(community, name, form)}
            except Refusal as refusal:
                code, text = refusal.args
            except (KeyError, ValueError) as error:
                code, text = 100, f"A parameter is missing or invalid: {error}"
            community.refusals[code] += 1
        echo = [{"key": key, "value": value} for key, value in form.items()]
        return {"error": {"error_code": code, "error_msg": text, "request_params": echo}}

    def upload(self, path: str, content_type: str, posted: bytes) -> Json:
        community = self.communities[int(path.rpartition("/")[2])]
        heading = f"Content-Type: {content_type}\r\n\r\n".encode()
        [part] = message_from_bytes(heading + posted, policy=HTTP).iter_parts()
        field = str(part.get_param("name", header="content-disposition"))
        content = cast("bytes", part.get_payload(decode=True))
        with community.changed:
            return uploads.receive(community, field, part.get_filename(""), content)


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
        if url.path.startswith("/upload/"):
            reply = self.server.upload(url.path, self.headers["Content-Type"], posted)
        else:
            form = dict(parse_qsl(url.query) + parse_qsl(posted.decode()))
            reply = self.server.answer(url.path, form)
        self._reply(200, json.dumps(reply).encode(), {"Content-Type": "application/json"})

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        section, _, name = url.path.strip("/").partition("/")
        if section == "poll":
            self.do_POST()
            return
        self.server.downloads[name] += 1
        if section == "redirect":  # as a document's address does
            self._reply(302, b"", {"Location": dict(parse_qsl(url.query))["to"]})
        else:
            content = attachments.file(name)
            self._reply(200 if content else 404, content, {})

    def _reply(self, status: int, body: bytes, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(len(body))}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments: object, **options: object) -> None:
        pass
