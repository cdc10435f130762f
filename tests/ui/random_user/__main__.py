"""A long run of the random user. After a failure, it saves the scene for you to open."""

import argparse
import sys
import tempfile
from pathlib import Path

import psutil
from PySide6.QtCore import qInstallMessageHandler

from explorer.files import scenes
from explorer.ui.app import application, keep_settings_in
from tests.ui.driver import Driver
from tests.ui.random_user.user import RandomUser

_ACTIONS_PER_PROGRESS_LINE = 2500


def collect_errors():
    """A list that gathers Qt's warnings and the exceptions in slots, as pytest-qt does in tests."""
    errors = []

    def on_message(kind, context, text):
        if "This plugin does not support" not in text:
            errors.append(text)

    def on_exception(*error):
        sys.__excepthook__(*error)
        errors.append(error)

    qInstallMessageHandler(on_message)
    sys.excepthook = on_exception
    return errors


def print_progress(user):
    processes = [psutil.Process(), *psutil.Process().children()]
    memory = [process.memory_info().rss >> 20 for process in processes]
    print(f"{user.actions_done} actions, {memory} MiB")
    print(f"  compared: {dict(user.checks.compared)}")
    print(f"  on show: {dict(user.checks.seen)}")
    print(f"  in lessons: {dict(user.lesson_checks.counted)}")
    print(f"  undetermined: {dict(user.checks.undetermined)}", flush=True)


def run(user, actions):
    errors = collect_errors()
    while user.actions_done < actions:
        user.act_and_check()
        assert not errors, errors
        if user.actions_done % _ACTIONS_PER_PROGRESS_LINE == 0 or user.actions_done == actions:
            print_progress(user)


def main():
    parser = argparse.ArgumentParser("python -m tests.ui.random_user", description=__doc__)
    parser.add_argument("actions", type=int)
    parser.add_argument("seed", type=int, nargs="?", default=0)
    parser.add_argument("--lessons", action="store_true", help="teach, answer, edit and mark")
    options = parser.parse_args()
    application()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        keep_settings_in(folder)
        driver = Driver(folder / "autosave")
        with RandomUser(driver, folder, options.seed, in_lessons=options.lessons) as user:
            try:
                run(user, options.actions)
            except Exception:
                path = Path(tempfile.mkdtemp(), f"failure{scenes.SUFFIX}")
                scenes.save(path, driver.session.document)
                print(f"Failed after {user.actions_done} actions. The scene is in {path}.")
                print(f"The last were: {', '.join(user.actions.log)}.")
                raise
            finally:
                driver.close()


if __name__ == "__main__":
    main()
