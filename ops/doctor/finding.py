from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    level: Literal["ok", "repaired", "warning", "error"]
    text: str
    fix: str = ""
