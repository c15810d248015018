"""docs/methods.md keeps up with the registry."""

import re
from dataclasses import fields
from pathlib import Path

from lncgraph.methods.base import Method
from lncgraph.methods.registry import BUILT_IN, create_method, method_class

PAGE = (Path(__file__).parents[2] / "docs" / "methods.md").read_text(encoding="utf-8")
ON_OTHER_PAGES = {"ranker", "cnndlp", "cnnlda", "gnn"}


def test_the_table_lists_every_method_and_which_give_reasons():
    rows = re.findall(r"^\| \[?`(\w+)`.*\|( yes)? \|$", PAGE.split("\n## ")[0], re.MULTILINE)
    assert {name: bool(yes) for name, yes in rows} == {
        name: bool(method_class(name).reasons_title) for name in BUILT_IN
    }


def test_every_parameter_is_listed_with_its_default():
    rows = re.findall(r"^\| `(\w+)` \| `(\w+)` \| (\S+) \|", PAGE, re.MULTILINE)
    shared = {spec.name for spec in fields(Method)}
    for name in BUILT_IN.keys() - ON_OTHER_PAGES:
        listed = {parameter: default for method, parameter, default in rows if method == name}
        assert listed.keys() == {spec.name for spec in fields(method_class(name))} - shared
        assert create_method(name, listed) == create_method(name)
