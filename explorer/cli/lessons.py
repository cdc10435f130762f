"""`fit-explorer lessons`: list the built-in lessons."""

import argparse

from explorer.lessons import course


def run(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("fit-explorer lessons", description="List the lessons.")
    parser.parse_args(arguments)
    for entry in course().values():
        print(f"{entry.name:<26} {entry.chapter}: {entry.title}")
    return 0
