"""Arguments, help and what wrong usage is told."""

import re

import pytest


def test_version(assay):
    assert re.fullmatch(r"assay \d+\.\d+\.\d+\n", assay("--version").out)


def test_the_overview_fits_a_screen_and_leaves_options_to_the_commands(assay):
    overview = assay("--help").out
    assert len(overview.splitlines()) <= 40
    assert "\nExamples:\n  assay check " in overview
    assert "Options:" not in overview


@pytest.mark.parametrize("command", ["check", "validate", "canon", "hash"])
def test_help_shows_a_command_with_its_own_options(assay, command):
    assert f"  {command} " in assay("--help").out
    run = assay(command, "--help")
    assert run.status == 0
    assert run.out.startswith(f"Usage: assay {command} ")
    assert ("--resolve" in run.out) == (command in ("check", "validate"))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "Usage:"),
        (["chekc"], "chekc"),
        (["check"], "schema is missing"),
        (["check", "true", "--jsno"], "--jsno"),
        (["check", "true", "--json=1"], "takes no value"),
        (["check", "true", "--formats"], "needs a value"),
        (["check", "true", "--formats", "on"], "off|hint|assert"),
        (["check", "true", "--dialect", "draft3"], "draft3"),
        (["check", "true", "--resolve", "folder"], "URI_PREFIX=PATH"),
        (["check", "true", "--max-depth", "10001"], "10000"),
        (["check", "true", "--max-record-bytes", "9" * 30], "below 2G"),
        (["check", "true", "-j", "-1"], "whole number"),
        (["canon", "--strict"], "canon does not take --strict"),
    ],
)
def test_wrong_usage_is_named(assay, arguments, words):
    run = assay(*arguments, stdin="1")
    assert (run.status, run.out) == (2, "")
    assert words in run.errors


def test_options_stand_anywhere_until_two_dashes(assay, write):
    write("--json", "1")
    run = assay(
        "--json", "validate", "-vj2", "true", "--color=never", "-", "--", "--json", stdin="2"
    )
    assert run.column("source") == ["-", "--json"]
