"""What a lesson's step holds besides its scenes, to and from its entry in a file."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

import msgspec

from explorer.core.errors import InputError
from explorer.document.captions import Case, Passage
from explorer.document.conditions import Condition
from explorer.document.lesson import Reveal, Step
from explorer.document.locks import NO_LOCK, Lock
from explorer.document.scene import Scene
from explorer.files.scenes.ask_entries import ask_entry, read_ask
from explorer.files.scenes.schema import (
    ConditionEntry,
    LockEntry,
    PassageEntry,
    RevealEntry,
    StepEntry,
)

_SHOWN = ("controls", "readouts", "formula", "play")  # what an answer can change
_PASSAGES = ("caption", "question", "answer", "why")


def read_reveal(entry: RevealEntry, scene: Scene) -> Reveal:
    return Reveal(scene, **_read_shown(entry))


def read_step(entry: StepEntry, scene: Scene, reveal: Reveal | None) -> Step:
    passages: dict[str, Any] = {name: _read_passage(getattr(entry, name)) for name in _PASSAGES}
    return Step(
        scene,
        reveal=reveal,
        notes=entry.notes,
        derivation=entry.derivation,
        challenge=_read_conditions(entry.challenge),
        hidden_challenge=entry.hidden_challenge,
        ask=read_ask(entry.ask) if entry.ask else None,
        lock=_read_lock(entry.lock, scene),
        **passages,
        **_read_shown(entry),
    )


def reveal_entry(reveal: Reveal) -> dict[str, Any]:
    return _filled_fields(reveal, _SHOWN)


def step_entry(step: Step) -> dict[str, Any]:
    entry = _filled_fields(step, (*_PASSAGES, "derivation", "notes", "hidden_challenge", *_SHOWN))
    for name in _PASSAGES:
        if isinstance(entry.get(name), tuple):
            entry[name] = [asdict(case) for case in entry[name]]
    if step.challenge:
        entry["challenge"] = [asdict(condition) for condition in step.challenge]
    if step.ask:
        entry["ask"] = ask_entry(step.ask)
    if step.lock != NO_LOCK:
        entry["lock"] = asdict(step.lock)
    return entry


def _filled_fields(owner: Step | Reveal, names: Iterable[str]) -> dict[str, Any]:
    blank = type(owner)(owner.scene)
    fields = {name: getattr(owner, name) for name in names}
    return {name: value for name, value in fields.items() if value != getattr(blank, name)}


def _read_shown(entry: RevealEntry) -> dict[str, Any]:
    fields = {name: getattr(entry, name) for name in _SHOWN}
    if isinstance(entry.play, list):
        fields["play"] = tuple(sorted(set(entry.play)))
    return fields


def _read_lock(entry: LockEntry, scene: Scene) -> Lock:
    """A misspelt name would lock nothing. One of another lab is left from an earlier scene."""
    named = entry.free if entry.settings == "all" else (*entry.settings, *entry.free)
    for name in named:
        if not any(name in lab.settings() for lab in scene.labs.values()):
            raise InputError(f"There is no setting called {name!r} to lock.")
    return Lock(**msgspec.structs.asdict(entry))


def _read_passage(entry: PassageEntry) -> Passage:
    if isinstance(entry, str):
        return entry
    return tuple(Case(case.text, _read_conditions(case.when)) for case in entry)


def _read_conditions(entries: Iterable[ConditionEntry | str]) -> tuple[Condition, ...]:
    return tuple(map(_read_condition, entries))


def _read_condition(entry: ConditionEntry | str) -> Condition:
    if isinstance(entry, str):
        return Condition.parse(entry)
    if isinstance(entry.value, str | bool) and entry.compare not in ("=", "!="):
        raise InputError(
            f"The condition on {entry.key!r} uses {entry.compare!r}, so its value must be a "
            'number. To compare it with another key, give that as "of".'
        )
    return Condition(**msgspec.structs.asdict(entry))
