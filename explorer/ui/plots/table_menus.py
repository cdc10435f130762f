"""The menus that choose a table's columns and rows. Each choice is one undo step."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QMenu

from explorer.core import formatting, live_table
from explorer.core.points import Points, Target
from explorer.core.table import Column
from explorer.core.table_link import Choice, Part, TableLink
from explorer.ui.io.new_points import scaled_if_needed, scene_for_columns
from explorer.ui.session import Session

_MAX_TITLE_LENGTH = 40  # so that a long name does not stretch a menu


def menu_text(text: str, max_length: int = _MAX_TITLE_LENGTH) -> str:
    """For a menu or a button, where a lone & would mark a shortcut."""
    short = text if len(text) <= max_length else f"{text[: max_length - 1]}…"
    return short.replace("&", "&&")


def fill_column_menu(menu: QMenu, session: Session, part: Part) -> None:
    menu.clear()
    menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
    link = session.points.link
    assert link
    chosen = getattr(link.choice, part)
    titles = live_table.titles(session.points)
    entries: list[tuple[int | None, str]] = [
        (index, titles[index])
        for index, column in enumerate(link.table.columns)
        if index == chosen or (column.can_be_classes if part == "label" else not column.words)
    ]
    if part == "y" and (chosen is None or session.scene.lab.predicts == "class"):
        entries.append((None, "None (one feature)"))
    elif part == "label":
        entries.append((None, "None"))
    for index, title in entries:
        _add_option(menu, title, partial(_choose_column, session, part, index), on=index == chosen)


def fill_filter_menu(menu: QMenu, session: Session) -> None:
    """A submenu for each column of categories. Filters on several columns all apply."""
    menu.clear()
    link = session.points.link
    assert link
    filters = link.choice.filters
    _add_option(menu, "All rows", partial(_set_filters, session, {}), on=not filters)
    menu.addSeparator()
    titles = live_table.titles(session.points)
    for index, column in enumerate(link.table.columns):
        if column.can_filter:
            submenu = menu.addMenu(menu_text(titles[index]))
            menu.aboutToHide.connect(submenu.deleteLater)
            _fill_categories(submenu, session, index, column)


def filter_summary(points: Points) -> str:
    """Such as "Biscoe, female" or "not Adelie"."""
    link = points.link
    assert link
    texts = []
    for index, kept in link.choice.filters.items():
        column = link.table.columns[index]
        others = np.setdiff1d(column.categories, kept)
        if len(kept) > 1 and len(others) == 1:
            text = f"not {column.text(others[0])}"
        else:
            text = " or ".join(column.text(each) for each in column.categories if each in kept)
        texts.append(text if column.words else f"{live_table.titles(points)[index]} {text}")
    return ", ".join(texts) or "all"


def suit_table_to_lab(session: Session, predicted_before: Target) -> None:
    """After a change of lab, in which a table's y may have turned from the target to a feature."""
    scene = session.scene
    link = scene.points.link
    predicts = scene.lab.predicts
    if link is None or predicts == predicted_before or session.document.lesson:
        return
    choice = link.choice
    if predicts == "class" and choice.y is not None and choice.y == choice.label:
        _choose_column(session, "y", None)
    elif predicts == "height" and choice.y is None and _heights_mislead(link):
        _choose_column(session, "y", choice.label)
    elif predicts == "value" and choice.y is None:  # or the classes' rows would stand in for x₂
        second = link.with_own_target(replace(choice, y=choice.label), freed=None).y
        if second != choice.value:
            _choose_column(session, "y", second)
    elif predicted_before == "height":
        scaled, notice = scaled_if_needed(scene)
        if notice:
            session.notify(notice)
            session.edit(scaled)
    if predicts != "class" and session.points.link is link:
        _tell_of_label_gaps(session, link)


def _tell_of_label_gaps(session: Session, link: TableLink) -> None:
    """A regression does not show the label, and so nothing else explains the missing rows."""
    label = link.choice.label
    if label is None:
        return
    unlabelled = link.wanted & np.isnan(link.cells(link.choice.key("label")))
    if gaps := int(np.count_nonzero(unlabelled[: len(link.table)])):
        title = live_table.titles(session.points)[label]
        rows = formatting.count(gaps, "row")
        session.notify(f"Left out for a gap in “{title}”, the classifiers' label: {rows}.")


def _heights_mislead(link: TableLink) -> bool:
    """With one feature the classes stand at 0, 1, 2…, which may not be the label's own numbers."""
    assert link.choice.label is not None
    label = link.table.columns[link.choice.label]
    return not label.words and not np.array_equal(label.categories, range(len(label.categories)))


def _fill_categories(menu: QMenu, session: Session, index: int, column: Column) -> None:
    assert session.points.link
    filters = session.points.link.choice.filters
    others = {other: kept for other, kept in filters.items() if other != index}
    categories = column.categories.tolist()

    def add(target: QMenu, title: str, kept: tuple[float, ...]) -> None:
        choose = partial(_set_filters, session, {**others, index: kept})
        _add_option(target, title, choose, on=filters.get(index) == kept)

    _add_option(menu, "Any", partial(_set_filters, session, others), on=index not in filters)
    for category in categories:
        add(menu, column.text(category), (category,))
    if len(categories) > 2:
        all_but = menu.addMenu("All but")
        for category in categories:
            rest = tuple(other for other in categories if other != category)
            add(all_but, column.text(category), rest)


def _add_option(menu: QMenu, title: str, choose: Callable[[], None], *, on: bool) -> None:
    action = menu.addAction(menu_text(title))
    action.setCheckable(True)
    action.setChecked(on)
    if not on:
        action.triggered.connect(lambda: choose())  # without the signal's `checked`


def _choose_column(session: Session, part: Part, column: int | None) -> None:
    session.end_gesture()
    scene = session.scene
    if scene.points.link is None:
        return
    old = scene.points.link.choice
    choice = old.with_column(part, column)
    if scene.lab.predicts == "class":
        choice = _for_classifier(choice, old, scene.points.link)
    elif scene.lab.predicts == "value":
        choice = _for_two_features(choice, old, scene.points.link)
    with session.notifying_refusals():
        points = live_table.with_choice(scene.points, choice)
        if (choice.x, choice.y) == (old.x, old.y) and choice.y is not None:
            # A pinned fit to another label would show its score as if it were a rival.
            stale = {"class": choice.label != old.label, "value": choice.value != old.value}
            ghosts = tuple(each for each in scene.ghosts if not stale.get(each.lab.predicts))
            session.edit(replace(scene, points=points, ghosts=ghosts))
            notice = "The fits that were pinned for the other column are gone."
            notice = notice if len(ghosts) < len(scene.ghosts) else ""
        else:
            new_scene, notice = scene_for_columns(scene, points)
            session.edit(new_scene, reframes=True)
            if scene.ghosts:
                notice = f"The pinned fits belonged to the other axes, and are gone. {notice}"
        _tell(session, points, notice)


def _for_classifier(choice: Choice, old: Choice, link: TableLink) -> Choice:
    """A label is never a feature too. Where y would be both, there is one feature."""
    lacks_label = choice.y is None and choice.label is None
    if lacks_label and old.y is not None and link.table.columns[old.y].can_be_classes:
        return choice.with_column("label", old.y)
    return replace(choice, y=None) if choice.y == choice.label else choice


def _for_two_features(choice: Choice, old: Choice, link: TableLink) -> Choice:
    """A feature and the target swap, so that no column is predicted from itself."""
    if choice.value != old.value:
        return link.with_own_target(choice, freed=old.value)
    if choice.x == choice.value != old.x:
        return replace(choice, value=old.x)
    return replace(choice, value=old.y) if choice.y == choice.value != old.y else choice


def _set_filters(session: Session, filters: dict[int, tuple[float, ...]]) -> None:
    """The axes hold still if they can, so that one category can be compared with the next."""
    session.end_gesture()
    scene = session.scene
    if scene.points.link is None:
        return
    with session.notifying_refusals():
        choice = replace(scene.points.link.choice, filters=filters)
        points = live_table.with_choice(scene.points, choice)
        if scene.bounds.contains(points.xy).all():
            session.edit(scene.with_edit(points))
        else:
            session.edit(scene.with_points(points), reframes=True)
        if session.tool_state.class_index not in points.classes:  # or a click would bring it back
            session.set_tool_state(class_index=live_table.classes_to_add(points)[0])
        _tell(session, points)


def _tell(session: Session, points: Points, notice: str = "") -> None:
    """Say which rows and which of the user's work are out of sight, unless the edit was refused."""
    link = points.link
    if link is None or session.document.scene.points is not points:
        return
    size = len(link.table)
    sentences = []
    if gaps := int(np.count_nonzero(link.wanted[:size] & ~link.shown[:size])):
        sentences.append(f"Left out for a gap: {formatting.count(gaps, 'row')}.")
    hidden_added = int(np.count_nonzero(~link.deleted[size:] & ~link.shown[size:]))
    hidden_edits = live_table.changes(points).edited - int(points.edited.sum())
    hidden = [
        formatting.count(count, noun)
        for count, noun in ((hidden_edits, "edit"), (hidden_added, "added point"))
        if count
    ]
    if hidden:
        sentences.append(f"Kept until you go back: {' and '.join(hidden)}.")
    session.notify(" ".join([*sentences, notice]).strip())
