"""A summary, which a notebook shows as tables."""

import json
from collections.abc import Iterator
from html import escape
from typing import Any

# Notebooks set what stands between dollar signs as mathematics, unless it is within these classes.
OPENING = '<div class="tex2jax_ignore mathjax_ignore">'


class Summary(dict[str, Any]):
    """What `--summary` writes."""

    def _repr_html_(self) -> str:
        return OPENING + "".join(_tables("summary", self)) + "</div>"


def _is_rows(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(row, dict) for row in value)


def _cells(members: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    """The members of an inner object are named by their path."""
    for name, value in members.items():
        if isinstance(value, dict):
            yield from _cells(value, f"{prefix}{name} ")
        else:
            yield prefix + name, value


def _tables(title: str, members: dict[str, Any]) -> Iterator[str]:
    """One table of the plain members, and one for each list of objects."""
    cells = list(_cells(members))
    plain = [_row([name], [value]) for name, value in cells if not _is_rows(value)]
    yield _table(title, plain)
    for name, value in cells:
        if value and isinstance(value, list) and _is_rows(value):
            yield from _list_tables(name, value)


def _list_tables(title: str, items: list[dict[str, Any]]) -> Iterator[str]:
    """A list of objects within a row follows as a table of its own."""
    rows = [dict(_cells(item)) for item in items]
    names = [name for row in rows for name, value in row.items() if not _is_rows(value)]
    columns = list(dict.fromkeys(names))
    body = [_row([], [row.get(column) for column in columns]) for row in rows]
    yield _table(title, [_row(columns, []), *body])
    for number, row in enumerate(rows, 1):
        for name, value in row.items():
            if value and isinstance(value, list) and _is_rows(value):
                yield from _list_tables(f"{name} of {row.get('name', number)}", value)


def _table(title: str, rows: list[str]) -> str:
    return f"<table><caption>{escape(title)}</caption>{''.join(rows)}</table>"


def _row(headings: list[str], values: list[object]) -> str:
    cells = [f"<th>{escape(heading)}</th>" for heading in headings]
    cells += [f"<td>{escape(_text(value))}</td>" for value in values]
    return f"<tr>{''.join(cells)}</tr>"


def _text(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    if isinstance(value, float):
        return f"{value:.6g}"
    if isinstance(value, bool):
        return json.dumps(value)
    # Half of a surrogate pair could not be sent to the notebook.
    return "" if value is None else str(value).encode(errors="backslashreplace").decode()
