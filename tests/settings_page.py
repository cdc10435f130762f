"""docs/settings.md, from the labs' own declarations: python -m tests.settings_page"""

import json
from pathlib import Path

from explorer.labs import LABS

PAGE = Path(__file__).parents[1] / "docs" / "settings.md"
INTRO = """\
# Settings

Each is a control in the window, a key in a scene file, and an option of `fit-explorer fit`:
`valley_start` is `--valley-start`, and a switch has a `--no-` form. A setting that is listed as
shared has one value in all those labs.
"""


def page():
    lines, seen = [INTRO], set()
    for name, lab in LABS.items():
        own = {key: setting for key, setting in lab.settings().items() if setting not in seen}
        shared = ", ".join(f"`{key}`" for key in lab.settings() if key not in own)
        seen |= set(own.values())
        lines += [f"## {lab.title}\n"]
        lines += [f"Shared with the labs above: {shared}.\n"] * bool(shared)
        if own:
            lines += ["| Setting | Default | Takes | Meaning |", "|---|---|---|---|"]
            for key, setting in own.items():
                default = (
                    "auto" if setting.default is None else json.dumps(setting.default).strip('"')
                )
                lines.append(f"| `{key}` | {default} | {setting.allowed} | {setting.help} |")
            lines.append("")
        layers = ", ".join(f"`{key}`" for key in lab.layers) or "none"
        views = ", ".join(f"`{key}`" for key in lab.panels) or "none"
        lines.append(f"Layers of `{name}`: {layers}. Views: {views}.\n")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
