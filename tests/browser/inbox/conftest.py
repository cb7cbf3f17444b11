from tests.browser.rooms.conftest import anna, boris, clara, harbour, visit

__all__ = ["anna", "boris", "clara", "harbour", "visit"]
