"""Checks on the repository as a whole."""

import ast
import doctest
import re
from itertools import zip_longest
from pathlib import Path

import pytest

import fanion
from fanion import boards, engine, testing
from fanion.engine.ruleset.installed import find_ruleset
from tests.club import SHIPPED

ROOT = Path(__file__).parents[1]


def marked_rules(source):
    """The numbers in each `@pytest.mark.rule(...)` on a test that is neither skipped nor expected to fail."""
    marked = set()
    for test in ast.walk(ast.parse(source)):
        if isinstance(test, ast.FunctionDef) and test.name.startswith("test_"):
            marks = [ast.unparse(mark) for mark in test.decorator_list]
            if not any(mark.startswith(("pytest.mark.skip", "pytest.mark.xfail")) for mark in marks):
                marked |= {
                    n for mark in marks if mark.startswith("pytest.mark.rule(") for n in re.findall("'(.*?)'", mark)
                }
    return marked


def test_every_rule_of_every_shipped_rulebook_has_a_marked_test_and_no_mark_is_stray():
    marked = set().union(*(marked_rules(path.read_text(encoding="utf-8")) for path in ROOT.glob("tests/**/test_*.py")))
    books = [ruleset.rulebook(ruleset.settings()) for ruleset in map(find_ruleset, SHIPPED)]
    assert marked == {number for book in books for number in (*(rule.number for rule in book.rules), *book.silent)}


def test_a_skipped_test_does_not_cover_its_rule():
    source = (
        "@pytest.mark.rule('X-1')\ndef test_a(): ...\n@pytest.mark.skip\n@pytest.mark.rule('X-2')\ndef test_b(): ..."
    )
    assert marked_rules(source) == {"X-1"}


@pytest.mark.parametrize("name", SHIPPED)
def test_no_rulesets_name_appears_outside_its_package(name):
    package = ROOT / "src" / "fanion"
    outside = [path for path in package.rglob("*.*") if name not in path.parts and path.suffix != ".pyc"]
    assert [
        path for path in outside if re.search(rf"(?<![a-z]){name}(?![a-z])".encode(), path.read_bytes().lower())
    ] == []


def documented_names():
    """Each top-level class, function or constant of Fanion's that has a docstring."""
    for path in (ROOT / "src" / "fanion").rglob("*.py"):
        body = ast.parse(path.read_bytes()).body
        for node, following in zip_longest(body, body[1:]):
            if isinstance(node, ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node):
                yield node.name
            elif isinstance(node, ast.Assign) and isinstance(following, ast.Expr):
                yield ast.unparse(node.targets[0])


def test_every_public_name_has_a_docstring():
    public = {name for package in (fanion, engine, boards, testing) for name in package.__all__}
    assert public - set(documented_names()) == set()


def test_the_docs_name_only_files_that_exist():
    pages = [ROOT / "README.md", *(page for page in ROOT.glob("docs/*.md") if page.name != "new-ruleset.md")]
    named = {path for page in pages for path in re.findall(r"`(\w+/[\w/]+\.py)`", page.read_text(encoding="utf-8"))}
    folders = (ROOT, ROOT / "src" / "fanion", ROOT / "src" / "fanion" / "rulesets" / "callistrae")
    assert named
    assert [path for path in named if not any((folder / path).exists() for folder in folders)] == []


def test_the_readme_example_runs():
    result = doctest.testfile(str(ROOT / "README.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)
