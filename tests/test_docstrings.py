"""Runs the examples in every module's docstrings."""

import doctest
from importlib import import_module

import pytest

from tests.support.manual import ROOT

MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for package in ("bot", "cogs")
    for path in sorted((ROOT / package).rglob("*.py"))
    if ">>> " in path.read_text("utf-8")
]


@pytest.mark.parametrize("module", MODULES)
def test_its_examples_give_what_they_show(module):
    failed, tried = doctest.testmod(import_module(module))
    assert failed == 0
    assert tried > 0
