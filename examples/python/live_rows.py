"""Shows rows while a reply arrives, and hangs up once it can no longer pass."""

from collections.abc import Iterator

import assay

ROW = {"properties": {"item": {"type": "string"}, "currency": {"enum": ["EUR", "USD"]}}}
contract = assay.Contract({"properties": {"rows": {"items": ROW}}, "required": ["rows"]})


def ask_model() -> Iterator[str]:
    """This stands for `client.chat.completions.create(..., stream=True)`."""
    reply = '{"rows": [{"item": "Tea", "currency": "EUR"}, {"currency": "YEN", "item": "Rice"}]}'
    for start in range(0, len(reply), 4):
        yield reply[start : start + 4]


received = ""
with contract.watch(ask_model(), elements="/rows/*") as watch:
    for piece in watch:
        received += piece
        for row in watch.elements():
            print("Provisional:", row.pointer, row.value)

if watch.stopped:
    print(f"Stopped after {len(received)} characters.")
print(watch.result.feedback or watch.result.value)
