"""Take the manual's pictures from the real window: python -m assets.pictures"""

import tempfile
from collections.abc import Callable
from pathlib import Path

from PySide6.QtTest import QTest

from explorer.samples import DATASETS, generate
from explorer.ui.app import application, keep_settings_in
from explorer.ui.teaching import navigation
from tests.ui.driver import Driver

_FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
_REST_MS = 1000  # for formulas to arrive, words to fade in and surfaces to sharpen


def show_window(user: Driver) -> None:
    penguins = DATASETS["penguins"].load()
    user.load(penguins, "logistic", panels=["confusion"], scale=True)


def show_lift(user: Driver) -> None:
    rings = generate("rings", 90, noise=0.3)
    user.load(rings, "svm", panels=["lift"], kernel="polynomial", degree=2, c=10)


def show_judging(user: Driver) -> None:
    tumours = DATASETS["tumours"].load()
    user.load(tumours, "svm", panels=["map"], kernel="gaussian", scale=True)


def show_lecture(user: Driver) -> None:
    user.window.documents.open("step-size")
    user.session.set_theme(large=True)
    user.window.menuBar().hide()
    navigation.go_to(user.session, 2)
    user.settle()
    while navigation.next_action(user.session) != "Next":
        navigation.forward(user.session)
        user.settle()


_PICTURES: dict[str, Callable[[Driver], None]] = {
    "window": show_window,
    "lift": show_lift,
    "judging": show_judging,
    "lecture": show_lecture,
}


def main() -> None:
    application()
    _FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        keep_settings_in(Path(folder))
        for name, show in _PICTURES.items():
            user = Driver(Path(folder))
            show(user)
            QTest.qWait(_REST_MS)
            user.settle()
            image = user.window.grab().toImage()
            image.save(str(_FOLDER / f"{name}.png"))
            user.close()


if __name__ == "__main__":
    main()
