"""The names that a step can quote, test or tie: readouts, settings, and facts about the scene."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from difflib import get_close_matches
from typing import Any, Literal, get_args

from explorer.core import formatting
from explorer.core.report import Readout, Status
from explorer.core.settings import Choice, Number, Toggle, Weights
from explorer.document.conditions import fact
from explorer.document.step_texts import GENERAL_FACTS
from explorer.labs.base import Lab
from explorer.labs.common.readouts import UNDEFINED

Source = Literal["readout", "entry", "setting", "setting entry", "layer", "general"]
Kind = Literal["number", "list", "word", "switch", "other"]
Group = Literal["Numbers", "More numbers", "One entry of a list", "Settings", "Layers", "The scene"]
GROUPS = get_args(Group)

_LISTED_ENTRIES = 24  # of a list, which may have one for every point
_MAX_INDEX = 999  # that a text or a condition can name
_STATUS_TITLES = {status: status.replace("-", " ") for status in get_args(Status)}
_GENERAL_TITLES = {
    "status": "Status of the fit",
    "playhead": "Step of the run on show",
    "same_points": "The points are unchanged",
    "same_settings": "Settings with no control are unchanged",
    "as_written": "Points and settings are unchanged",
    "points_added": "Points added or moved",
    "points_removed": "Points removed or moved",
}
POINT_COUNTS = ("points_added", "points_removed")  # only a challenge counts them
_GENERAL_KINDS: dict[str, Kind] = {  # the rest are switches
    "status": "word",
    "playhead": "number",
    **dict.fromkeys(POINT_COUNTS, "number"),
}


@dataclass(frozen=True)
class Key:
    """Each of its methods is a filter for one kind of picker."""

    name: str
    title: str
    source: Source
    kind: Kind
    _: KW_ONLY
    group: Group  # where a picker lists it
    help: str = ""
    text: str = ""  # its value, as it is printed
    options: Mapping[str, str] = field(default_factory=dict)  # of a word: their titles, by name
    size: int = 0  # of a list
    list_title: str = ""  # of an entry
    is_shadowed: bool = False  # a setting whose name means a readout in a text or a condition

    def is_readout(self) -> bool:
        return self.source == "readout"

    def is_setting(self) -> bool:
        return self.source == "setting"

    def is_control(self) -> bool:
        return self.source in ("setting", "layer")

    def can_be_a_factor(self) -> bool:
        return self.kind == "number" and self.can_be_tested()

    def is_measured_number(self) -> bool:
        """Whether a setting can be tied to it."""
        return self.kind == "number" and self.source in ("readout", "entry")

    def is_numeric_setting(self) -> bool:
        return self.kind == "number" and self.is_setting()

    def can_be_quoted(self) -> bool:
        return self.source in ("readout", "entry") or self.is_numeric_setting()

    def can_be_tested(self) -> bool:
        return self.can_be_a_goal() and self.name not in POINT_COUNTS

    def can_be_a_goal(self) -> bool:
        is_fact = self.source != "layer" and not self.is_shadowed
        return is_fact and self.kind in ("number", "word", "switch")


def readout_keys(readouts: Iterable[Readout], lab: Lab[Any]) -> Iterator[Key]:
    for readout in readouts:
        entries = readout.value if isinstance(readout.value, list) else ()
        other_group: Group = "Settings" if readout.key in lab.values else "More numbers"
        yield Key(
            readout.key,
            readout.label,
            "readout",
            _kind_of(fact({readout.key: readout.value}, readout.key)),
            group="Numbers" if readout.shown else other_group,
            help=readout.help,
            text=readout.text,
            size=len(entries),
        )
        yield from _entry_keys(readout.key, readout.label, entries, "entry")


def _entry_keys(name: str, title: str, entries: Sequence[Any], source: Source) -> Iterator[Key]:
    for index, entry in enumerate(entries[:_LISTED_ENTRIES]):
        if isinstance(entry, int | float):
            yield Key(
                f"{name}[{index}]",
                f"{title} [{index}]",
                source,
                "number",
                group="One entry of a list",
                text=formatting.number(entry),
                list_title=title,
            )


def lab_keys(lab: Lab[Any]) -> Iterator[Key]:
    """Those that need no fit."""
    settings = lab.settings()
    for name in dict.fromkeys([*lab.main_settings, *settings]):
        setting = settings[name]
        value = lab.values[name]
        key = Key(name, setting.label, "setting", "other", group="Settings", help=setting.help)
        if isinstance(setting, Choice):
            yield replace(key, kind="word", text=setting.options[value], options=setting.options)
        elif isinstance(setting, Number):
            text = "auto" if value is None else formatting.number(value)
            yield replace(key, kind="number", text=text)
        else:
            yield replace(key, kind="switch") if isinstance(setting, Toggle) else key
        if isinstance(setting, Weights):
            yield from _entry_keys(name, setting.label, value, "setting entry")
    for name, layer in lab.layers.items():
        if name not in lab.values:
            yield Key(str(name), layer.title, "layer", "other", group="Layers", help=layer.help)
    for name, help_ in GENERAL_FACTS.items():
        yield Key(
            name,
            _GENERAL_TITLES.get(name, help_),
            "general",
            _GENERAL_KINDS.get(name, "switch"),
            group="The scene",
            help=help_,
            options=_STATUS_TITLES if name == "status" else {},
        )


def unknown_key_problem(
    names: Iterable[str], known: Mapping[str, Key], lists: Iterable[Key]
) -> str:
    """A sentence about the first of the names that is not known, or nothing."""
    entries = {key.name: tuple(range(min(key.size, _MAX_INDEX + 1))) for key in lists}
    for name in names:
        is_entry = "[" in name and fact(entries, name) is not None
        if name not in known and not is_entry:
            near = get_close_matches(name, known, n=1)
            guess = f" Did you mean “{near[0]}”?" if near else ""
            return f"This scene has no “{name}”.{guess}"
    return ""


def _kind_of(value: object) -> Kind:
    if isinstance(value, bool):
        return "switch"
    if isinstance(value, str) and value != UNDEFINED:
        return "word"
    return "list" if isinstance(value, list | tuple) else "number"
