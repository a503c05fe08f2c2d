#!/bin/sh
# Installs the spaCy pipelines and FreeDict dictionaries that the tests use, where any is missing.
# The argument is the Python whose environment gets the pipelines.
set -eu
python=${1:-.venv/bin/python}

missing=""
for pair in eng-deu eng-fra eng-nld eng-spa; do
    [ -e "/usr/share/dictd/freedict-$pair.index" ] || missing="$missing $pair"
done
if [ -n "$missing" ] && command -v apt-get >/dev/null; then
    packages=$(printf ' dict-freedict-%s' $missing)
    echo "Installing$packages" >&2
    install="apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends$packages"
    if [ "$(id -u)" = 0 ]; then sh -c "$install"; else sudo sh -c "$install"; fi >/dev/null
else
    for pair in $missing; do "$(dirname "$python")/copia" models fetch "freedict-$pair"; done
fi

site=$("$python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
missing=""
for name in en_core_web_sm de_core_news_sm fr_core_news_md nl_core_news_md es_core_news_md; do
    [ -d "$site/$name" ] || missing="$missing $name"
done
[ -n "$missing" ] || exit 0
echo "Installing$missing" >&2
if command -v micromamba >/dev/null; then
    # Beside their place, so that each arrives whole. With no Python of its own, the prefix has them at its top.
    prefix=$(mktemp -d "$site/.pipelines-XXXXXX")
    trap 'rm -rf "$prefix"' EXIT
    micromamba create --yes --quiet --no-deps --override-channels --channel conda-forge --prefix "$prefix/env" \
        $(printf ' spacy-model-%s=3.8' $missing) >/dev/null
    for name in $missing; do
        cp -RL "$prefix/env/$name" "$prefix/$name"
        mv "$prefix/$name" "$site/"
    done
else
    for name in $missing; do "$python" -m spacy download "$name" --no-deps >/dev/null; done
fi
