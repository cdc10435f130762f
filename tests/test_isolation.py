"""Nothing that one test imports, sets or copies reaches another."""

import importlib
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QSettings


def hypothesis_examples():
    examples = []

    @settings(max_examples=200)
    @given(st.floats(allow_nan=False), st.integers(), st.text())
    def record(real, whole, text):
        examples.append((real, whole, text))

    record()
    return examples


def test_examples_do_not_depend_on_which_modules_are_imported(tmp_path, monkeypatch):
    before = hypothesis_examples()
    literals = [(1000.5 + index, 1000 + index, f"word {index}") for index in range(100)]
    (tmp_path / "many_literals.py").write_text(f"LITERALS = {literals}")
    monkeypatch.syspath_prepend(tmp_path)
    importlib.import_module("many_literals")
    assert hypothesis_examples() == before


@pytest.mark.parametrize("turn", ["first", "second"])
def test_settings_variables_and_the_clipboard_start_empty(qapp, turn):
    assert QSettings().allKeys() == []
    assert "LEFT_BEHIND" not in os.environ
    assert qapp.clipboard().text() == ""
    QSettings().setValue("left behind", turn)
    os.environ["LEFT_BEHIND"] = turn
    qapp.clipboard().setText(turn)
