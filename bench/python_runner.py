"""Times a Python package. Usage: python_runner.py PACKAGE, then as harness.h describes."""

import importlib
import json
import platform
import sys
import time
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

MIN_SECONDS = 0.1

Accepts = Callable[[bytes], bool]


def unless_it_raises(validate: Callable[[bytes], object]) -> Accepts:
    def accepts(document: bytes) -> bool:
        try:
            validate(document)
        except ValueError:
            return False
        return True

    return accepts


def compile_schema(package: str, path: Path) -> Accepts:
    module: Any = importlib.import_module(package.removesuffix("-json").replace("-", "_"))
    schema = json.loads(path.read_bytes())
    if package == "assay-json":
        accepts: Accepts = module.Contract(path.read_bytes(), formats="off").is_valid
        return accepts
    if package == "pydantic":
        model = importlib.import_module("pydantic_models").MODELS[path.parent.name]
        return unless_it_raises(model.model_validate_json)
    if package == "fastjsonschema":
        validate = module.compile(schema, use_formats=False, use_default=False)
        return unless_it_raises(lambda document: validate(json.loads(document)))
    if package == "jsonschema-rs":
        is_valid = module.validator_for(schema, validate_formats=False).is_valid
    else:
        is_valid = module.validators.validator_for(schema)(schema).is_valid
    return lambda document: bool(is_valid(json.loads(document)))


def measure(accepts: Accepts, documents: list[bytes]) -> dict[str, float]:
    passes: list[tuple[float, int]] = []
    deadline = time.perf_counter() + MIN_SECONDS
    while not passes or time.perf_counter() < deadline:
        start = time.perf_counter()
        accepted = sum(map(accepts, documents))
        passes.append((time.perf_counter() - start, accepted))
    return {"seconds": min(passes)[0], "accepted": min(count for _, count in passes)}


def main(package: str, workload: str, *files: str) -> None:
    if workload == "--version":
        print(f"{package} {version(package)} on Python {platform.python_version()}")
        return
    schema, instances = map(Path, files)
    documents = [line for line in instances.read_bytes().split(b"\n") if line]
    try:
        print(json.dumps(measure(compile_schema(package, schema), documents)))
    except Exception as error:
        sys.exit(f"{type(error).__name__}: {error}")


if __name__ == "__main__":
    main(*sys.argv[1:])
