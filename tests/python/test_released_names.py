"""The names of every release are still in the package."""

import json
from pathlib import Path

import pytest

import assay

RELEASES = sorted((Path(__file__).parents[1] / "release").glob("*/names.json"))


@pytest.mark.parametrize("names", RELEASES, ids=lambda path: path.parent.name)
def test_each_name_loads(names: Path) -> None:
    contract = assay.Contract({"type": "object"})
    result = contract.check('{"total": 14}')
    for name in json.loads(names.read_text())["python"]:
        assert any(hasattr(owner, name) for owner in (assay, contract, result)), name
