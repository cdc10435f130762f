"""`fit-explorer lessons`."""

import argparse

from explorer.lessons import course


def run(words: list[str]) -> int:
    argparse.ArgumentParser("fit-explorer lessons", description="List the lessons.").parse_args(
        words
    )
    for entry in course().values():
        print(f"{entry.name:<26} {entry.chapter}: {entry.title}")
    return 0
