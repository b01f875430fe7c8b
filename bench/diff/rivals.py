"""Asks jsonsubschema and jsoncompat about a sample of the pairs that decided.py takes.

An error, a crash or a timeout is no answer. A yes is counted as wrong where assay has a witness
that the judge confirms. A no comes with no example, so it is only counted against assay's proofs.
"""

import argparse
import json
import os
import signal
from collections import Counter
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from soundness import DIRECTIONS, audit_pair

# Imported by name, because they are installed for this benchmark only and not for the linters.
jsonsubschema = import_module("jsonsubschema")
jsoncompat = import_module("jsoncompat")

Rival = Callable[[Any, Any], bool]

YES, NO, NO_ANSWER = 10, 11, 12


def ask_jsoncompat(source: Any, target: Any) -> bool:
    """It refuses the older drafts by name, so it is not told the draft."""
    texts = [
        json.dumps({name: part for name, part in schema.items() if name != "$schema"})
        for schema in (source, target)
    ]
    return bool(jsoncompat.check_compat(*texts, "deserializer"))


RIVALS: dict[str, Rival] = {
    "jsonsubschema": jsonsubschema.isSubschema,
    "jsoncompat": ask_jsoncompat,
}


def ask(rival: Rival, source: Any, target: Any, seconds: float) -> int:
    """Each question gets a process, since native code can't be stopped in any other way."""
    child = os.fork()
    if child == 0:
        answer = NO_ANSWER
        try:
            for stream in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
            signal.setitimer(signal.ITIMER_PROF, seconds)
            answer = YES if rival(source, target) else NO
        finally:
            os._exit(answer)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path, metavar="PAIRS")
    parser.add_argument("--program", type=Path, default=Path("build/assay"))
    parser.add_argument("--every", type=int, default=9, help="take every Nth pair")
    parser.add_argument("--seconds", type=float, default=0.5, help="CPU time for one question")
    arguments = parser.parse_args()
    counts: dict[str, Counter[str]] = {name: Counter() for name in ("assay", *RIVALS)}
    lines = arguments.pairs.read_bytes().splitlines()[:: arguments.every]
    for pair in map(json.loads, lines):
        audit = audit_pair(arguments.program, pair)
        is_confirmed = audit.is_judged and not audit.faults
        for direction, (source, target) in DIRECTIONS.items():
            verdict = audit.verdicts[direction]
            counts["assay"]["answered"] += verdict in ("compatible", "breaking")
            for name, rival in RIVALS.items():
                answer = ask(rival, pair[source], pair[target], arguments.seconds)
                count = counts[name]
                count["answered"] += answer in (YES, NO)
                count["timed out"] += answer == -signal.SIGPROF
                count["wrong yes"] += answer == YES and verdict == "breaking" and is_confirmed
                count["no against a proof"] += answer == NO and verdict == "compatible"
    for name, count in counts.items():
        print(f"{name}, of {len(lines) * len(DIRECTIONS)} questions: {dict(count)}")


if __name__ == "__main__":
    main()
