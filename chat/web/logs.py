import logging

from chat.error_reports import request_id


class RequestId(logging.Filter):
    """Gives each log line the id that an error shows to the person."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.request_id = request_id.get() or "-"
        return True
