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

    (tmp_path / "node_modules/zod").symlink_to(ROOT / "node_modules/zod")
    for code in blocks("js", "docs/guides/javascript.md"):
        sh("node", write("manual.js", code), cwd=tmp_path)
    [example] = blocks("js", "README.md")
    printed = sh("node", write("readme.js", example), cwd=tmp_path)
    assert example.endswith(f" // {printed}")
    typed = ["--strict", "--noEmit", "--module", "nodenext", write("readme.ts", example)]
    sh(ROOT / "node_modules/.bin/tsc", *typed, cwd=tmp_path)
