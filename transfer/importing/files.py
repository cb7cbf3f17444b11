"""Brings a message's files along, from the archive or from where the export links to."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import IO

from chat.files.store import store
from chat.history.record import Attachment
from transfer.importing.report import Report
from transfer.slack.download import Downloader, NotDownloaded
from transfer.sources.archive import Archive
from transfer.sources.common_form import SourceFile


@dataclass
class Files:
    archive: Archive
    downloader: Downloader | None
    report: Report

    def obstacle(self, file: SourceFile) -> str:
        """Why the file stays behind, as far as that is known without fetching it."""
        if file.path and self.archive.size(file.path) is not None:
            return ""
        if not file.url:
            return file.obstacle or "not in the export"
        return "" if self.downloader else "only linked to (--download-files fetches them)"

    def bring(self, chat_id: int, file: SourceFile) -> Attachment | None:
        obstacle = self.obstacle(file)
        attachment = None
        if not obstacle and not self.report.dry_run:
            try:
                with self._open(file) as content:
                    attachment = store(chat_id, file.name, content)
            except NotDownloaded as error:
                obstacle = str(error)
        if obstacle:
            self.report.files_left[obstacle] += 1
        else:
            self.report.files += 1
        return attachment

    def _open(self, file: SourceFile) -> AbstractContextManager[IO[bytes]]:
        if self.downloader and not file.path:
            return self.downloader.fetch(file.url, file.name)
        return self.archive.open(file.path)
