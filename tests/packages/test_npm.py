"""The package from npm pack and from a git URL."""

import pytest
from manual import ROOT, blocks


@pytest.mark.parametrize("source", ["pack", "git"])
def test_the_examples(sh, repository, write, tmp_path, source):
    package = f"git+{repository.as_uri()}"
    if source == "pack":
        sh("npm", "pack", "--pack-destination", tmp_path, cwd=ROOT)
        [package] = tmp_path.glob("*.tgz")
    write("package.json", {"type": "module"})
    sh("npm", "install", "--no-audit", package, cwd=tmp_path)
    assert [path.name for path in tmp_path.glob("node_modules/[!.]*")] == ["assay-json"]

    [example] = blocks("js", "README.md")
    assert sh("node", write("readme.js", example), cwd=tmp_path) == "fail VALID_BUT_EMPTY\n"
    sh("node", write("manual.js", blocks("js", "docs/guides/javascript.md")[0]), cwd=tmp_path)
    typed = ["--strict", "--noEmit", "--module", "nodenext", write("readme.ts", example)]
    sh(ROOT / "node_modules/.bin/tsc", *typed, cwd=tmp_path)
