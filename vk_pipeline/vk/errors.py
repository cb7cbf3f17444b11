"""What to do about each of VK's error codes."""

from enum import Enum, auto

from chat.errors import TidechatError

UPLOAD_FAILED = 22


class Handling(Enum):
    RETRY_SHORTLY = auto()
    BACK_OFF = auto()
    LONG_PAUSE = auto()
    PAUSE_GROUP = auto()
    PARK = auto()
    DEAD_LETTER = auto()


# No retry of the same request would help.
FINAL = {Handling.PARK, Handling.DEAD_LETTER}
CODES = {
    Handling.RETRY_SHORTLY: {6},
    Handling.BACK_OFF: {1, 10, 36, 43},
    Handling.LONG_PAUSE: {9, 29},
    # The token, its application or the community is refused, so every call would fail.
    Handling.PAUSE_GROUP: {2, 5, 14, 17, 25, 27, 28, 38, 40, 42, 101, 203, 1117, 3609},
    Handling.PARK: {7, 15, 20, 21, 200, 201},
    Handling.DEAD_LETTER: {
        *(3, 8, 23, 100, 104),
        # VK does not take the file.
        *(UPLOAD_FAILED, 105, 114, 118, 121, 129, 300),
        # This person or conversation does not take the message.
        *(18, 30, 39, 113, *range(900, 1000), 1012),
    },
}


class VkError(TidechatError):
    """VK understood the request and refused it."""

    def __init__(self, number: int, text: str) -> None:
        super().__init__(f"VK error {number}: {text}")
        self.number = number

    @property
    def handling(self) -> Handling:
        listed = (handling for handling, codes in CODES.items() if self.number in codes)
        return next(listed, Handling.BACK_OFF)


class VkUnreachable(TidechatError):
    """No answer came, or none from VK's API. This says nothing against the request."""
