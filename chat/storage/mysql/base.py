import threading
from typing import Any

from django.db.backends.mysql import base

PROBE_WAIT_SECONDS = 0.25


class DatabaseWrapper(base.DatabaseWrapper):
    """After a failure to connect, one thread at a time tries again, and the others share its error.

    Otherwise every thread of a web process would sit out its own deadline at a frozen server.
    """

    _last_failure: Exception | None = None
    _probing = threading.Lock()

    def get_new_connection(self, conn_params: Any) -> Any:
        if DatabaseWrapper._last_failure is None:
            return self._connect(conn_params)
        if self._probing.acquire(timeout=PROBE_WAIT_SECONDS):
            try:
                return self._connect(conn_params)
            finally:
                self._probing.release()
        if failure := DatabaseWrapper._last_failure:
            raise type(failure)(*failure.args)
        return self._connect(conn_params)

    def _connect(self, conn_params: Any) -> Any:
        try:
            connection = super().get_new_connection(conn_params)
        except self.Database.OperationalError as error:
            DatabaseWrapper._last_failure = error
            raise
        DatabaseWrapper._last_failure = None
        return connection
