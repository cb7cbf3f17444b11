"""An attachment's `color` as the nearest of the few that both themes can show."""

import colorsys
import re

_NAMED = {"good": "green", "warning": "yellow", "danger": "red", "orange": "yellow"}
_BELOW_HUE = {20: "red", 70: "yellow", 170: "green", 255: "blue", 335: "purple", 361: "red"}
_GREYISH = 0.15


def nearest(color: object) -> str:
    """Empty for grey and for what is no colour."""
    name = str(color).strip().lower()
    found = re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", name)
    if not found:
        return name if name in _BELOW_HUE.values() else _NAMED.get(name, "")
    digits = found[1] if len(found[1]) == 6 else "".join(digit * 2 for digit in found[1])
    channels = [channel / 255 for channel in bytes.fromhex(digits)]
    if max(channels) - min(channels) < _GREYISH:
        return ""
    hue = colorsys.rgb_to_hsv(*channels)[0] * 360
    return next(name for limit, name in _BELOW_HUE.items() if hue < limit)
