"""How much work one message may cause."""

# A step is about a microsecond. Fifty messages and what they forward must take under 0.5 s.
MESSAGE_STEPS = 4000
QUOTE_STEPS = 800


class Budget:
    """What comes after it has run out is shown without formatting. It counts steps and not time,
    so that a message looks the same on every machine."""

    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int) -> bool:
        """False once it has run out."""
        self.left -= steps
        return self.left >= 0
