"""Arithmetic on decimal text agrees with Python's exact fractions."""

import os
import random
import subprocess
from fractions import Fraction
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DRIVER = ROOT / os.environ.get("ASSAY_BUILD", "build") / "tests" / "driver_decimals"


def some_integer(seeded):
    length = seeded.choice((1, 1, 2, 5, 9, 10, 17, 18, 19, 20, 27, 28, 60))
    kinds = (
        seeded.randrange(10**length),
        10**length + seeded.randint(-2, 2),
        2 ** seeded.randrange(3 * length) * 5 ** seeded.randrange(length),
        2**63 + seeded.randint(-1, 1),
    )
    return seeded.choice(kinds)


def some_spelling(seeded, integer, power):
    """Any of the ways to write integer * 10^power."""
    exponent = seeded.choice((0, 0, seeded.randint(-25, 25)))
    places = max(exponent - power, 0) + seeded.choice((0, 0, 1, 3))
    whole, fraction = divmod(abs(integer) * 10 ** (power - exponent + places), 10**places)
    text = ("-" if integer < 0 else "") + str(whole)
    if places:
        text += f".{fraction:0{places}}"
    if exponent:
        text += seeded.choice((f"e{exponent}", f"E{exponent:+04}"))
    return text


def some_pair(seeded):
    right = some_integer(seeded)
    other = some_integer(seeded)
    left = seeded.choice((right, right + 1, other, right * other, right * other + 1))
    power = seeded.randint(-12, 3)
    shift = seeded.choice((0, 0, 1, -1, seeded.randint(-20, 200)))
    return (
        some_spelling(seeded, left * seeded.choice((1, 1, -1)), power + shift),
        some_spelling(seeded, right * seeded.choice((1, 1, 1, -1)), power),
    )


def expected_answer(left, right):
    is_integer = left.denominator == 1
    fits = is_integer and -(2**63) <= left < 2**63
    facts = (
        (left > right) - (left < right),
        left == right,
        right > 0 and left % right == 0,
        (left > 0) - (left < 0),
        is_integer,
        fits,
        left if fits else 0,
    )
    return " ".join(str(int(fact)) for fact in facts)


def test_seeded_pairs_in_any_spelling():
    seeded = random.Random(1)
    pairs = [some_pair(seeded) for _ in range(40_000)]
    source = "".join(f"{left} {right}\n" for left, right in pairs)
    done = subprocess.run([DRIVER], input=source, capture_output=True, text=True, check=True)
    for (left, right), answer in zip(pairs, done.stdout.splitlines(), strict=True):
        assert answer == expected_answer(Fraction(left), Fraction(right)), (left, right)
