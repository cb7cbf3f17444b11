"""Node's `http.request` and many other clients send a body without saying its length."""

import httpx

from chat.files.store import max_upload_bytes

BOUNDARY = {"Content-Type": "multipart/form-data; boundary=b"}
FILE_STARTS = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.bin"\r\n\r\n'
FILE_ENDS = b"\r\n--b--\r\n"


def post(server, caller, path, *chunks, headers=None):
    headers = caller.headers | (headers or {})
    url = f"{server.url}/api/v1{path}"
    return httpx.post(url, content=iter(chunks), headers=headers, timeout=30)


def test_json_arrives_whole(anna, server):
    response = post(server, anna, "/chats", b'{"kind": "channel", ', b'"title": "tides"}')

    assert response.request.headers["Transfer-Encoding"] == "chunked"
    assert response.json().get("title") == "tides"


def test_a_long_message_arrives_whole(anna, chat, server):
    padding = b" " * 300_000

    post(server, anna, f"/chats/{chat}/messages", b'{"text": "hi"', padding, b"}")

    assert anna.texts(chat) == ["hi"]


def test_a_file_arrives_whole(anna, chat, server):
    chunks = FILE_STARTS, *[b"x" * 100_000] * 30, FILE_ENDS

    response = post(server, anna, f"/chats/{chat}/files", *chunks, headers=BOUNDARY)

    assert response.json().get("size") == 3_000_000


def test_the_size_limit_holds(anna, chat, server):
    chunks = FILE_STARTS, b"x" * (max_upload_bytes() + 100_000), FILE_ENDS

    response = post(server, anna, f"/chats/{chat}/files", *chunks, headers=BOUNDARY)

    assert (response.status_code, response.json()["error"]["code"]) == (413, "too_large")
