#!/usr/bin/env bash
# Copies the licences of the system's packages into a folder, for a build that has their libraries
# inside. SOURCES.txt names the source of each, which the LGPL asks a distributor to offer.
# Usage: tools/copy_licences.sh FOLDER PACKAGE...
set -euo pipefail

# Each of these copies a package's licence into a folder, and prints where the package came from.
from_dpkg() {
    local notice=/usr/share/doc/$1/copyright common
    cp "$notice" "$2"
    # Debian's notices refer to the long licences, of which it keeps one copy.
    for common in /usr/share/common-licenses/*; do
        if grep -qE -e "common-licenses/${common##*/}([^-.0-9]|\.?$|\. )" \
            -e "^License: ${common##*/}\+?$" "$notice"; then
            cp "$common" "$2"
        fi
    done
    dpkg-query --show --showformat '${source:Package} ${source:Version}\n' "$1" | sort -u |
        sed "s|\$|, a source package of $(sed -n 's/^PRETTY_NAME=//p' /etc/os-release)|"
}

from_rpm() {
    rpm --query --list "$1" | grep -E '/(LICEN[CS]E|COPYING)[^/]*$' | xargs cp -t "$2"
    rpm --query --queryformat '%{SOURCERPM}, from %{VENDOR}\n' "$1"
}

from_brew() {
    find "$(brew --prefix "$1")/" -maxdepth 1 \( -iname 'licen[cs]e*' -o -iname 'copying*' \) \
        -exec cp {} "$2" \;
    echo "$(brew list --versions "$1"), a formula of Homebrew"
}

from_pacman() {
    pacman --query --list --quiet "$1" | grep '/share/licenses/.*[^/]$' | xargs cp -t "$2"
    echo "$(pacman --query "$1"), a package of pacman"
}

package_manager() {
    local manager
    for manager in dpkg rpm pacman brew; do
        if command -v "$manager" >/dev/null; then
            echo "$manager"
            return
        fi
    done
    echo "licences: this needs dpkg, rpm, pacman or brew" >&2
    return 1
}

folder=${1:?usage: tools/copy_licences.sh FOLDER PACKAGE...}
shift
manager=$(package_manager)
mkdir -p "$folder"
echo "The libraries in this build were compiled from these sources." >"$folder/SOURCES.txt"
for package in "$@"; do
    mkdir -p "$folder/$package"
    "from_$manager" "$package" "$folder/$package" >>"$folder/SOURCES.txt"
    if [[ -z $(ls "$folder/$package") ]]; then
        echo "licences: $package has no licence file" >&2
        exit 1
    fi
done
