#!/bin/sh
# Installs the system libraries that Qt's wheels need, where apt is the package manager and any is missing.
set -eu
command -v apt-get >/dev/null || exit 0

missing=""
for package in libegl1 libgl1 libdbus-1-3 libfontconfig1 fonts-dejavu-core libxkbcommon-x11-0 libxcb-cursor0 \
    libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 libxcb-shape0 libxcb-xkb1; do
    dpkg -s "$package" >/dev/null 2>&1 || missing="$missing $package"
done
/sbin/ldconfig -p | grep -q libglib-2.0 || missing="$missing libglib2.0-0"
[ -n "$missing" ] || exit 0

echo "The window needs these packages:$missing" >&2
install="apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends$missing"
if [ "$(id -u)" = 0 ]; then sh -c "$install"; else sudo sh -c "$install"; fi >/dev/null ||
    echo "They could not be installed. The commands work without them." >&2
