"""Shows that the signals take linear time: each input at a quarter of its size, and whole."""

import argparse
import json
import random
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

STRING_BYTES = 100_000_000
LIST_ITEMS = 1_000_000
POLICY = {"signals": [{"code": "stub_value", "at": "/*/note", "severity": "low"}]}


def repeated(piece: str) -> Callable[[int], object]:
    return lambda parts: piece * (STRING_BYTES * parts // 4 // len(piece.encode()))


def listed(item: Callable[[int], object]) -> Callable[[int], object]:
    return lambda parts: [item(index) for index in range(LIST_ITEMS * parts // 4)]


def varied_prose() -> str:
    dice = random.Random(1)
    return " ".join(f"w{dice.randrange(50_000)}" for _ in range(500_000)) + ". "


INPUTS: dict[str, Callable[[int], object]] = {
    "100 MB of varied words": repeated(varied_prose()),
    "100 MB of one sentence": repeated("The buyer shall pay within thirty days. "),
    "100 MB of Chinese": repeated("买方应在三十日内付款。"),
    "100 MB of one letter, which is also base64": repeated("a"),
    "100 MB of openings of injection shapes": repeated("ignore the <a ![x](//h <|[ :\u200b"),
    "A million identical items": listed(lambda _: {"note": "The term is too long"}),
    "A million items with a counter": listed(lambda n: {"id": n, "note": f"Clause {n} is void"}),
    "A million placeholders under a policy's path": listed(lambda n: {"n": n * n, "note": "TODO"}),
}


def seconds_for(program: Path, value: object, folder: Path) -> float:
    (folder / "value.json").write_text(json.dumps([value], ensure_ascii=False)[1:-1])
    command = [str(program), "check", "true", "value.json", "--policy", "policy.json", "-q"]
    start = time.perf_counter()
    status = subprocess.run(command, cwd=folder).returncode
    if status not in (0, 1):
        raise SystemExit(f"assay ended with {status}")
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=Path("build/assay"))
    program = parser.parse_args().program.resolve()
    print("| input | seconds | against a quarter of it |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "policy.json").write_text(json.dumps(POLICY))
        for title, make in INPUTS.items():
            quarter, whole = (seconds_for(program, make(parts), folder) for parts in (1, 4))
            print(f"| {title} | {whole:.2f} | {whole / quarter:.1f} times |")


if __name__ == "__main__":
    main()
