"""Numbers are read and printed exactly as Node reads and prints them."""

import math
import os
import random
import shutil
import struct
import subprocess
from fractions import Fraction
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
DRIVER = ROOT / os.environ.get("ASSAY_BUILD", "build") / "tests" / "driver_doubles"
INFINITY_BITS = 0x7FF << 52
NODE_SCRIPT = """
const bits = Buffer.alloc(8);
const lines = require("node:fs").readFileSync(0, "latin1").trim().split("\\n");
const answers = lines.map((line) => {
  const value = JSON.parse(line);
  bits.writeDoubleBE(value);
  return `${bits.toString("hex")} ${JSON.stringify(value)}`;
});
console.log(answers.join("\\n"));
"""

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")


def answers(command, numbers):
    source = "\n".join(numbers) + "\n"
    done = subprocess.run(command, input=source, capture_output=True, text=True, check=True)
    return done.stdout.splitlines()


def assert_agrees_with_node(numbers):
    ours = answers([DRIVER], numbers)
    theirs = answers(["node", "-e", NODE_SCRIPT], numbers)
    rows = zip(numbers, ours, theirs, strict=True)
    assert [row for row in rows if row[1] != row[2]][:5] == []


def double_of(bits):
    return struct.unpack("<d", struct.pack("<Q", bits))[0]


def test_a_million_seeded_doubles():
    seeded = random.Random(1)
    doubles = (double_of(seeded.randrange(INFINITY_BITS)) for _ in range(1_000_000))
    assert_agrees_with_node([f"{seeded.choice((value, -value)):.16e}" for value in doubles])


def test_every_power_of_two_and_of_ten_with_its_neighbours():
    powers = [math.ldexp(1, exponent) for exponent in range(-1074, 1024)]
    powers += [float(f"1e{exponent}") for exponent in range(-323, 309)]
    assert_agrees_with_node(
        [repr(math.nextafter(power, goal)) for power in powers for goal in (0, power, math.inf)]
    )


def test_the_smallest_doubles():
    assert_agrees_with_node([repr(double_of(bits)) for bits in range(5000)])


def test_digits_of_every_length_at_every_scale():
    seeded = random.Random(2)
    assert_agrees_with_node(
        [
            f"{seeded.randrange(10**length)}e{exponent}"
            for length in range(1, 30)
            for exponent in [*range(-360, 320), *list(range(-30, 30)) * 30]
        ]
    )


def test_midpoints_and_the_numbers_beside_them():
    seeded = random.Random(3)
    lower_bits = [0, 1, (1 << 52) - 1, INFINITY_BITS - 1]
    lower_bits += [field << 52 | seeded.getrandbits(52) for field in range(0x7FF)]
    lower_bits += [(field << 52) - 1 for field in range(1, 0x7FF)]
    lower_bits += [seeded.randrange(1060 << 52, 1090 << 52) for _ in range(3000)]
    numbers = []
    for lower in map(double_of, lower_bits):
        midpoint = Fraction(lower) + Fraction(math.ulp(lower)) / 2
        digits = int(midpoint * 10**1100)
        numbers += [f"{digits + nudge}e-1100" for nudge in (-1, 0, 1)]
    assert_agrees_with_node(numbers)
