"""Fetches the files that a Slack export only links to."""

from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from typing import IO

import httpx
from django.conf import settings

MAX_FILE_BYTES = 2**30
_MAX_REDIRECTS = 3


class NotDownloaded(Exception):
    """Says why, and never repeats the address: it holds the export's token."""


class Downloader:
    def __init__(self) -> None:
        token = settings.TIDECHAT_SLACK_TOKEN
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._client = httpx.Client(
            headers=headers,
            timeout=30,
            follow_redirects=True,
            max_redirects=_MAX_REDIRECTS,
            event_hooks={"request": [_require_slack_host]},
        )

    def close(self) -> None:
        self._client.close()

    @contextmanager
    def fetch(self, url: str, name: str) -> Iterator[IO[bytes]]:
        with SpooledTemporaryFile(max_size=2**20) as file:
            try:
                with self._client.stream("GET", url) as response:
                    self._save(response, name, file)
            except (httpx.HTTPError, httpx.InvalidURL) as error:
                raise NotDownloaded(f"the download failed ({type(error).__name__})") from error
            file.seek(0)
            yield file

    def _save(self, response: httpx.Response, name: str, file: IO[bytes]) -> None:
        if response.status_code != httpx.codes.OK:
            raise NotDownloaded(f"Slack answered {response.status_code}")
        is_page = response.headers.get("Content-Type", "").startswith("text/html")
        if is_page and not name.lower().endswith((".html", ".htm")):
            raise NotDownloaded("Slack sent its login page: the export's links have expired")
        for chunk in response.iter_bytes():
            file.write(chunk)
            if file.tell() > MAX_FILE_BYTES:
                raise NotDownloaded("larger than Slack's own limit of 1 GB")


def _require_slack_host(request: httpx.Request) -> None:
    """Runs before every request, a redirected one too."""
    origin = f"{request.url.scheme}://{request.url.netloc.decode()}"
    if origin not in settings.SLACK_FILE_ORIGINS:
        raise NotDownloaded("not on Slack's file hosts")
