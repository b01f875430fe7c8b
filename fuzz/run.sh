#!/usr/bin/env bash
# Runs every fuzz target from its seeds, one a line. A finding is left in BUILD_FOLDER/fuzz.
# Usage: fuzz/run.sh BUILD_FOLDER LIBFUZZER_OPTION...
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
cd "${1:?usage: fuzz/run.sh BUILD_FOLDER LIBFUZZER_OPTION...}/fuzz"
shift

# A run of these does several times the work of the others, so they get a tenth of any -runs.
costly='call|proxy|schema_tools'

for source in "$here"/fuzz_*.c; do
    target=$(basename "$source" .c)
    name=${target#fuzz_}
    seeds=$here/seeds/$name.txt
    [ -f "$seeds" ] || seeds=$here/seeds/schema.txt
    mkdir -p "corpus/$name"
    number=0
    while IFS= read -r line; do
        number=$((number + 1))
        printf '%s' "$line" >"corpus/$name/seed-$number"
    done <"$seeds"
    options=("$@")
    for option in "$@"; do
        if [[ $option == -runs=[1-9]* && $name =~ ^($costly)$ ]]; then
            options+=("-runs=$((${option#-runs=} / 10))")
        fi
    done
    echo "fuzz: $name"
    if ! "./$target" -dict="$here/words.dict" -max_len=2048 -timeout=25 "${options[@]}" \
        "corpus/$name" >"$name.log" 2>&1; then
        tail -n 60 "$name.log"
        exit 1
    fi
done
