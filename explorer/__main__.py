import sys

# `python -m` looks for modules in the user's folder first, where a random.py would be run.
if not (sys.flags.safe_path or getattr(sys, "frozen", False)):
    del sys.path[0]

from explorer.cli import main

sys.exit(main())
