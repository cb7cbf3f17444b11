"""Draws docs/images/performance.svg from the first table of docs/performance.md."""

import math
import re
from html import escape
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"
# A row's name, and its last two cells: the ratio and the target.
ROW = re.compile(r"^\| `(\w+)` \|.*\| ([\d.]+)× \| ([\d.]+)×[^|]*\|$", re.MULTILINE)
LEFT, PER_DECADE, STEP = 100, 260, 34


def x_of(ratio: float) -> int:
    return round(LEFT + PER_DECADE * math.log10(ratio))


def draw(rows: list[tuple[str, str, str]]) -> str:
    bottom = 40 + STEP * len(rows)
    parts = ['<text x="16" y="24">Times the best peer (log scale). A mark shows the target.</text>']
    for tick in 1, 10, 100:
        parts.append(f'<path d="M{x_of(tick)} 36V{bottom}" stroke="#d5dde0"/>')
        parts.append(f'<text x="{x_of(tick) - 8}" y="{bottom + 18}">{tick}×</text>')
    for number, (name, ratio, target) in enumerate(rows):
        y, end, goal = 44 + STEP * number, x_of(float(ratio)), x_of(float(target))
        colour = "#0a6f7a" if end >= goal else "#e09a4f"
        parts += [
            f'<text x="16" y="{y + 15}">{escape(name)}</text>',
            f'<rect x="{LEFT}" y="{y}" width="{end - LEFT}" height="20" fill="{colour}"/>',
            f'<path d="M{goal} {y - 4}v28" stroke="#10242b" stroke-width="2"/>',
            f'<text x="{max(end, goal) + 8}" y="{y + 15}">{ratio}×</text>',
        ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="680" height="{bottom + 30}" '
        'font-family="sans-serif" font-size="14" fill="#10242b">\n'
        '<rect width="100%" height="100%" fill="#fff"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )


if __name__ == "__main__":
    first_section = (DOCS / "performance.md").read_text(encoding="utf-8").split("\n## ")[1]
    table = ROW.findall(first_section)
    (DOCS / "images" / "performance.svg").write_text(draw(table), encoding="utf-8")
