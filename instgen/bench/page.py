"""Pieces of a self-contained HTML page. Whatever text goes in is escaped."""

import base64
import io
from collections.abc import Iterable, Sequence
from html import escape

from matplotlib.figure import Figure

_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; max-width: 62em; margin: 2em auto; padding: 0 1em }
h2 { border-bottom: 1px solid #ccc; margin-top: 1.6em; overflow-wrap: anywhere }
table { border-collapse: collapse; margin: .8em 0 }
th, td { padding: .25em .8em; border-bottom: 1px solid #e4e4e4; text-align: right }
th:first-child, td:first-child { text-align: left; overflow-wrap: anywhere }
img { width: 30em; max-width: 100% }
summary { cursor: pointer }
"""


def page(title: str, parts: Iterable[str]) -> str:
    head = f'<meta charset="utf-8"><title>{escape(title)}</title><style>{_STYLE}</style>'
    view = '<meta name="viewport" content="width=device-width, initial-scale=1">'
    body = "\n".join([text("h1", title), *parts])
    return f'<!doctype html>\n<html lang="en"><head>{head}{view}</head><body>{body}</body></html>\n'


def text(tag: str, content: object) -> str:
    return f"<{tag}>{escape(str(content))}</{tag}>"


def table(rows: Sequence[Sequence[object]]) -> str:
    """The first row is the heading."""
    lines = (
        "".join(text("td" if at else "th", cell) for cell in row) for at, row in enumerate(rows)
    )
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def folded(summary: str, content: str) -> str:
    return f"<details>{text('summary', summary)}{text('p', content)}</details>"


def image(figure: Figure, description: str) -> str:
    data = io.BytesIO()
    figure.savefig(data, format="png", dpi=150)
    encoded = base64.b64encode(data.getvalue()).decode()
    return f'<img alt="{escape(description)}" src="data:image/png;base64,{encoded}">'
