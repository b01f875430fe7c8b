"""Holds all three matchers and the parser to V8, on seeded random patterns."""

import json
import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
DRIVER = ROOT / os.environ.get("ASSAY_BUILD", "build") / "tests/driver_regex"
CORPORA = Path(os.environ.get("ASSAY_CORPORA", ROOT.parent / "shared/corpora"))
SEED = int(os.environ.get("ASSAY_SEED", "1"))

# V8's own search also tries the middle of a surrogate pair, which the standard does not.
ORACLE = """
const cases = JSON.parse(require("fs").readFileSync(0, "utf8"));
function search(regex, text) {
  let index = 0;
  for (const character of [...text, ""]) {
    regex.lastIndex = index;
    if (regex.test(text)) return "y";
    index += character.length;
  }
  return "n";
}
for (const [pattern, flags, texts] of cases) {
  try {
    const regex = new RegExp(pattern, flags + "y");
    console.log(texts.map((text) => search(regex, text)).join(""));
  } catch {
    console.log("invalid");
  }
}
"""

# [^a] is in a group because Node 18 finds no match for /^[^a]c$/u in "😀c" without one.
ATOMS = r"""a a a b b c . \d \w \W \s \S [ab] (?:[^a]) [a-c1] [^\W1] [] [^] é É k S \u{1F600} \n
    \x61 \p{L} \P{Ll} [\p{Lu}\d] [^\p{Ll}é] \p{sc=Greek} \ud83d\ude00 \ud83d \cJ σ"""
QUANTIFIERS = "* + ? *? +? ?? {2} {0} {0,2} {1,3} {2,} {2,4}? {3,5} {0,40} {33}"
LETTERS = "aaaaaaabbbbc1 \nAéÉ😀\ud83d\u212a\u017fςΣ\u2028"
SYNTAX = r"""a b 1 0 8 ( ( ) ) (?: (?= (?! (?<= (?<! (?<n> [ [^ ] ] { } {1} {2,1} {1, , - - | * + ?
    ^ $ . \ \1 \2 \0 \07 \d \b \B \- \: \_ \/ \c \cA \x4 \u004 \k<n> \k _"""


def random_pattern(rng, depth, references):
    terms = []
    for _ in range(rng.choice([0, 1, 1, 2, 2, 2, 3, 3])):
        kind = rng.random()
        if kind < 0.12:
            terms.append(rng.choice(["^", "$", "^", "$", r"\b", r"\B"]))
            continue
        if kind < 0.2 and depth:
            opener = rng.choice(["(?=", "(?!", "(?<=", "(?<!"])
            terms.append(f"{opener}{random_pattern(rng, depth - 1, references)})")
            continue
        if kind < 0.5 and depth:
            atom = f"{rng.choice(['(', '(', '(?:'])}{random_pattern(rng, depth - 1, references)})"
        elif kind > 0.8 and references:
            atom = rng.choice([r"\1", r"\1", r"\2"])
        else:
            atom = rng.choice(ATOMS.split()[: rng.choice([6, None])])
        quantifiers = QUANTIFIERS.split()[: -2 if atom.endswith(")") else None]
        terms.append(atom + (rng.choice(quantifiers) if rng.random() < 0.4 else ""))
    if depth and rng.random() < 0.25:
        terms.append("|" + random_pattern(rng, depth - 1, references))
    return "".join(terms)


def random_texts(rng, letters):
    return ["".join(rng.choices(letters, k=rng.randrange(9))) for _ in range(8)]


def lines_of(command, text):
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=True)
    return done.stdout.splitlines()


def ask_assay(syntax, cases):
    lines = []
    for pattern, flags, texts in cases:
        inline = flags.replace("u", "")
        fields = [f"(?{inline}:{pattern})" if inline else pattern, *texts]
        encoded = [field.encode("utf-8", "surrogatepass").hex() for field in fields]
        lines.append(" ".join([syntax, *encoded]) + "\n")
    return lines_of([DRIVER], "".join(lines))


def differences(syntax, cases):
    if not shutil.which("node"):
        pytest.skip("node is not installed")
    expected = lines_of(["node", "-e", ORACLE], json.dumps(cases))
    answers = zip(cases, ask_assay(syntax, cases), expected, strict=True)
    return [(case, ours, theirs) for case, ours, theirs in answers if ours != theirs]


@pytest.mark.parametrize("references", [False, True])
def test_random_patterns_match_as_in_v8(references):
    rng = random.Random(SEED)
    cases = []
    for _ in range(3000):
        pattern = rng.choice(["{}", "^(?:{})$"]).format(random_pattern(rng, 3, references))
        flags = rng.choice(["u", "u", "u", "ui", "um", "us"])
        cases.append((pattern, flags, random_texts(rng, LETTERS) + random_texts(rng, "aab")))
    assert differences("strict", cases) == []


def test_opening_lookaheads_match_as_in_v8():
    rng = random.Random(SEED)
    cases = []
    for _ in range(1500):
        openers = rng.choices(["(?=", "(?!", "(?=.*", "(?!.*"], k=rng.randint(1, 3))
        opening = "".join(f"{opener}{random_pattern(rng, 1, False)})" for opener in openers)
        pattern = f"^{opening}{random_pattern(rng, 1, False)}"
        flags = rng.choice(["u", "u", "u", "um"])
        cases.append((pattern, flags, random_texts(rng, LETTERS) + random_texts(rng, "aab")))
    assert differences("strict", cases) == []


def test_chains_of_sets_match_as_in_v8():
    rng = random.Random(SEED)
    cases = []
    for _ in range(1500):
        sets = rng.choices(["a", ".", "[ab]", "[aé]", r"\S", "[ab]{2}"], k=rng.randint(1, 4))
        pattern = "^" + "".join(sets) + rng.choice(["$", "+$", "*$", "?$", ""])
        cases.append((pattern, "u", random_texts(rng, "aaabé\n") + random_texts(rng, "aab")))
    assert differences("strict", cases) == []


def random_syntax(flags):
    rng = random.Random(SEED)
    patterns = ["".join(rng.choices(SYNTAX.split(), k=rng.randint(1, 6))) for _ in range(20000)]
    # Older versions of V8 refuse a name that is used twice, even in different alternatives.
    patterns = [pattern for pattern in patterns if pattern.count("(?<n>") < 2]
    return [(pattern, flags, random_texts(rng, "ab018-]{}:_,\0\1\7")) for pattern in patterns]


def test_strict_syntax_is_that_of_the_u_flag():
    assert differences("strict", random_syntax("u")) == []


def test_what_loose_syntax_takes_means_what_annex_b_says():
    found = differences("loose", random_syntax(""))
    assert [difference for difference in found if difference[1] != "invalid"] == []


def patterns_within(value):
    if isinstance(value, dict):
        if isinstance(value.get("pattern"), str):
            yield value["pattern"]
        if isinstance(value.get("patternProperties"), dict):
            yield from value["patternProperties"]
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from patterns_within(item)


def test_every_real_pattern_compiles():
    if not CORPORA.is_dir():
        pytest.skip("there are no corpora; set ASSAY_CORPORA")
    files = [*CORPORA.glob("speed/*/schema.json"), *CORPORA.glob("generated-schemas/*.json")]
    schemas = [json.loads(file.read_bytes()) for file in files]
    for file in CORPORA.glob("real-schemas/*.jsonl"):
        schemas += [json.loads(line)["schema"] for line in file.read_bytes().splitlines()]
    cases = [(pattern, "", []) for pattern in sorted(set(patterns_within(schemas)))]
    answers = zip(cases, ask_assay("loose", cases), strict=True)
    assert cases
    assert [case[0] for case, answer in answers if answer == "invalid"] == []
