from tests.chat.live.conftest import listen

__all__ = ["listen"]
