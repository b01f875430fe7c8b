"""The routes of every release still answer."""

import json
from pathlib import Path
from typing import Any

import pytest

RELEASES = sorted((Path(__file__).parents[1] / "release").glob("*/names.json"))


@pytest.mark.parametrize("names", RELEASES, ids=lambda path: path.parent.name)
def test_each_route_answers(serve: Any, names: Path) -> None:
    server = serve()
    assert server.ask("/v1/never-released").status == 404
    for route in json.loads(names.read_text())["routes"]:
        # A route that takes a request refuses an empty one as malformed.
        statuses = server.ask(route).status, server.ask(route, {}).status
        assert statuses in ((200, 405), (405, 400)), route
