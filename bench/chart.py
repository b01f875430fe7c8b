"""Draws a bar chart as SVG."""

from html import escape

WIDTH = 720
LABEL_WIDTH = 130
LONGEST_BAR = 520
ROW_HEIGHT = 26
TOP = 40


def bar(row: int, name: str, figure: float, most: float) -> str:
    top = TOP + row * ROW_HEIGHT
    length = max(1.0, LONGEST_BAR * figure / most)
    colour = "#1a7f64" if name.startswith("assay") else "#9aa3ad"
    return (
        f'<text x="{LABEL_WIDTH - 8}" y="{top + 14}" text-anchor="end">{escape(name)}</text>'
        f'<rect x="{LABEL_WIDTH}" y="{top}" width="{length:.0f}" height="18" fill="{colour}"/>'
        f'<text x="{LABEL_WIDTH + length + 6:.0f}" y="{top + 14}">{figure:,.0f}</text>\n'
    )


def bar_chart(title: str, figures: dict[str, float]) -> str:
    ranked = sorted(figures.items(), key=lambda pair: -pair[1])
    bars = (bar(row, name, figure, ranked[0][1]) for row, (name, figure) in enumerate(ranked))
    height = TOP + len(ranked) * ROW_HEIGHT + 8
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        'font-family="sans-serif" font-size="13" fill="#1f2328">\n'
        '<rect width="100%" height="100%" fill="#fff"/>\n'
        f'<text x="12" y="22" font-weight="bold">{escape(title)}</text>\n{"".join(bars)}</svg>\n'
    )
