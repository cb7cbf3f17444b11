from dataclasses import dataclass, field


@dataclass
class Pressure:
    """What the queues before and after the collectors tell them, as last measured."""

    intake_is_behind: bool = False
    withheld: set[int] = field(default_factory=set)

    def permits(self, group_id: int) -> bool:
        return group_id not in self.withheld
