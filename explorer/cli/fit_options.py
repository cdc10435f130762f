"""The options of `fit-explorer fit`: how to read the table, and the lab's settings."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from explorer.core.errors import InputError
from explorer.core.formatting import flag
from explorer.core.settings import Toggle, Weights
from explorer.document.scene import Scene
from explorer.files.tables import ReadOptions
from explorer.files.tables.options import CHOICES
from explorer.labs import LABS
from explorer.labs.common.hold_out import TEST_SHARE, hold_out
from explorer.labs.common.inputs import input_count
from explorer.labs.common.settings import SEED
from explorer.maths.numerics.arrays import Floats

_AT = Weights("Input", (), "An input to predict.")
_READ_OPTION_HELP = {
    "sheet": "the sheet of a workbook, or the file of an archive, by name or number",
    "encoding": "the text encoding, such as cp1250",
    "delimiter": "the character between columns",
    "decimal": "the decimal mark",
    "dates": "the order of day and month",
    "header": "whether the first row names the columns",
    "points_in": "whether each row is a point, or each column",
    "missing": "the cells that mean a gap, such as 9999,n.d., in place of the usual ones",
}


def parse_arguments(
    arguments: list[str],
    command: str = "fit",
    description: str = "Fit without a window.",
    add_own_options: Callable[[argparse.ArgumentParser], None] = lambda parser: None,
) -> argparse.Namespace:
    parser = argparse.ArgumentParser(f"fit-explorer {command}", description=description)
    labs = parser.add_subparsers(dest="lab", required=True, metavar="LAB")
    named = [name for name in LABS if name in arguments[:1]]  # the others need not be imported
    for name in named or LABS:
        lab = LABS[name]
        lab_parser = labs.add_parser(name, help=lab.help, description=lab.help, allow_abbrev=False)
        lab_parser.add_argument("file", type=Path, help="a table or a scene")
        add_own_options(lab_parser)
        lab_parser.add_argument("--json", action="store_true", help="print one JSON object")
        _add_table_options(lab_parser)
        _add_split_options(lab_parser, name)
        _add_setting_options(lab_parser, name)
    return parser.parse_args(_attach_negative_values(arguments))


def add_at_option(parser: argparse.ArgumentParser) -> None:
    help_text = "predict this input; it can be repeated"
    parser.add_argument("--at", metavar="X[,Y]", action="append", default=[], help=help_text)


def read_options(options: argparse.Namespace) -> ReadOptions:
    return ReadOptions(**{name: getattr(options, name) for name in _READ_OPTION_HELP})


def lab_settings(options: argparse.Namespace) -> dict[str, Any]:
    """The checked values of the settings that were given, and of any that those imply."""
    given: dict[str, Any] = {}
    implied: dict[str, Any] = {}
    for name, setting in LABS[options.lab].settings().items():
        value = getattr(options, name)
        if value is not None:
            given[name] = setting.checked(value, typed=isinstance(value, str), called=flag(name))
            implied.update(setting.implies)
    return implied | given


def with_test_share(scene: Scene, options: argparse.Namespace) -> Scene:
    """The scene with the split that --test-share and --seed ask for, if they do."""
    seed = SEED.default
    if options.seed is not None:
        seed = SEED.checked(options.seed, typed=True, called="--seed")
    if options.test_share is None:
        return scene
    share = TEST_SHARE.checked(options.test_share, typed=True, called="--test-share")
    return scene.with_edit(hold_out(scene.points, share, scene.lab.predicts, seed))


def inputs_to_predict(scene: Scene, options: argparse.Namespace) -> Floats:
    """Those of --at, with shape (m, the number of the model's inputs)."""
    width = input_count(scene.points, scene.lab.predicts)
    inputs = [_AT.checked(text, typed=True, called="--at") for text in options.at]
    if any(len(each) != width for each in inputs):
        example = "one number, such as 3.5" if width == 1 else "two numbers, such as 3.5,2"
        raise InputError(f"For this model, --at takes {example}.")
    return np.reshape(inputs, (-1, width))


def _add_table_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("table")
    for role in ("x", "y", "label"):
        group.add_argument(flag(role), metavar="COLUMN", help="by header, or by number from 1")
    for name, help_text in _READ_OPTION_HELP.items():
        group.add_argument(flag(name), help=help_text, choices=CHOICES.get(name))


def _add_split_options(parser: argparse.ArgumentParser, lab_name: str) -> None:
    group = parser.add_argument_group("test points")
    group.add_argument("--test-share", metavar="S", help=TEST_SHARE.help)
    if "seed" not in LABS[lab_name].settings():  # or else one seed serves for both
        group.add_argument("--seed", help=SEED.help)


def _add_setting_options(parser: argparse.ArgumentParser, lab_name: str) -> None:
    group = parser.add_argument_group("settings")
    for name, setting in LABS[lab_name].settings().items():
        help_text = setting.help.replace("%", "%%")  # argparse formats it with %
        if isinstance(setting, Toggle):
            group.add_argument(flag(name), action=argparse.BooleanOptionalAction, help=help_text)
        else:
            group.add_argument(flag(name), help=f"{help_text} Takes {setting.allowed}.")


def _attach_negative_values(arguments: list[str]) -> list[str]:
    """Turn `--start -1,2` into `--start=-1,2`, or argparse would take the value for an option."""
    joined: list[str] = []
    for argument in arguments:
        follows_option = bool(joined) and joined[-1].startswith("--")
        if follows_option and re.match(r"-[.0-9]", argument):
            joined[-1] += "=" + argument
        else:
            joined.append(argument)
    return joined
