#!/bin/sh
# Install Fit Explorer for this user, or remove it with --uninstall. Scenes and settings stay.
set -eu

here=$(dirname "$(readlink -f "$0")")
app="${HOME:?}/.local/lib/fit-explorer"
link="$HOME/.local/bin/fit-explorer"
data="${XDG_DATA_HOME:-$HOME/.local/share}"
entry="$data/applications/fit-explorer.desktop"
icon="$data/icons/hicolor/scalable/apps/fit-explorer.svg"
file_type="$data/mime/packages/fit-explorer.xml"

refresh() {
    if command -v "$1" >/dev/null && [ -d "$2" ]; then "$1" "$2" >/dev/null 2>&1 || true; fi
}

refresh_desktop() {
    refresh update-mime-database "$data/mime"
    refresh update-desktop-database "$data/applications"
}

link_is_ours() {
    [ "$(readlink "$link")" = "$app/fit-explorer" ]
}

add() {
    mkdir -p "${app%/*}" "${link%/*}" "${entry%/*}" "${icon%/*}" "${file_type%/*}"
    # The old version stays until the new one is whole.
    rm -rf "$app.new"
    cp -RP "$here" "$app.new"
    chmod -R u+w "$app.new"
    rm -rf "$app"
    mv "$app.new" "$app"

    cp "$app/_internal/desktop/fit-explorer.svg" "$icon"
    cp "$app/_internal/desktop/fit-explorer.xml" "$file_type"
    # A desktop entry unescapes its command twice: as a string, and then as a quoted word.
    quoted=$(printf %s "$app/fit-explorer" | sed 's/[\\"`$]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    cp "$app/_internal/desktop/fit-explorer.desktop" "$entry"
    printf 'Exec="%s" %%f\n' "$quoted" >>"$entry"
    refresh_desktop

    if [ -e "$link" ] && ! link_is_ours; then
        echo "$link belongs to another installation, and was left as it is."
    else
        ln -sf "$app/fit-explorer" "$link"
    fi
    echo "Fit Explorer is in your applications menu. To remove it, run:"
    printf '  "%s/install.sh" --uninstall\n' "$app"
}

remove() {
    if link_is_ours; then rm "$link"; fi
    rm -rf "$app" "$entry" "$icon" "$file_type"
    refresh_desktop
    echo "Fit Explorer is removed."
}

case "$*" in
    "") add ;;
    --uninstall) remove ;;
    *) echo "usage: install.sh [--uninstall]" >&2; exit 2 ;;
esac
