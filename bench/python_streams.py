"""Times a reply in 4-byte pieces from Python, against jiter's partial parse of each prefix."""

import json
import random
import timeit
from collections.abc import Callable
from time import process_time

import jiter

import assay

PIECE_BYTES = 4
REPLY_BYTES = 20_000
WORDS = ["buyer", "seller", "pays", "ships", "within", "thirty", "days", "goods", "invoice", "fee"]
ROW = {
    "type": "object",
    "properties": {
        "id": {"type": "integer"},
        "currency": {"enum": ["EUR", "USD"]},
        "amount": {"type": "number", "minimum": 0},
        "note": {"type": "string", "maxLength": 200},
    },
    "required": ["id", "currency", "amount", "note"],
    "additionalProperties": False,
}
CONTRACT = assay.Contract({"properties": {"rows": {"items": ROW}}, "required": ["rows"]})


def reply_of(size: int) -> str:
    dice = random.Random(1)
    rows: list[str] = []
    while size > 0:
        row = {
            "id": len(rows),
            "currency": dice.choice(["EUR", "USD"]),
            "amount": dice.randrange(100_000) / 100,
            "note": " ".join(dice.sample(WORDS, 8)),
        }
        rows.append(json.dumps(row))
        size -= len(rows[-1]) + len(", ")
    return f'{{"rows": [{", ".join(rows)}]}}'


def with_assay(reply: str) -> Callable[[], None]:
    pieces = [reply[start : start + PIECE_BYTES] for start in range(0, len(reply), PIECE_BYTES)]

    def run() -> None:
        stream = CONTRACT.stream()
        for piece in pieces:
            if not stream.feed(piece):
                raise SystemExit("a valid reply was stopped")
        stream.finish().raise_for_verdict()

    return run


def with_jiter(reply: str) -> Callable[[], None]:
    text = reply.encode()
    prefixes = [text[: start + PIECE_BYTES] for start in range(0, len(text), PIECE_BYTES)]

    def run() -> None:
        for prefix in prefixes:
            jiter.from_json(prefix, partial_mode="trailing-strings")

    return run


def milliseconds(run: Callable[[], None], rounds: int) -> float:
    return 1000 * min(timeit.repeat(run, timer=process_time, number=1, repeat=rounds))


def main() -> None:
    reply = reply_of(REPLY_BYTES)
    ours = milliseconds(with_assay(reply), 20)
    theirs = milliseconds(with_jiter(reply), 5)
    longer = milliseconds(with_assay(reply_of(10 * REPLY_BYTES)), 20)
    print("| in 4-byte pieces | ms | against the first |\n|---|--:|--:|")
    print(f"| assay, 20 KB | {ours:.2f} | |")
    print(f"| jiter, 20 KB | {theirs:.0f} | {theirs / ours:.0f} times |")
    print(f"| assay, 200 KB | {longer:.2f} | {longer / ours:.1f} times |")


if __name__ == "__main__":
    main()
