#!/usr/bin/env bash
# Follows docs/extending.md with the given agc. Each step must leave a sound spec, and the last the shipped one.
set -euo pipefail
agc=$1
root=$(dirname "$0")/../..
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# The page's blocks of one kind, up to a count.
blocks() {
    awk -v fence="\`\`\`$1" -v count="$2" '/^```/ { inside = $0 == fence && ++seen <= count; next } inside' \
        "$root/docs/extending.md"
}
count() { grep -cx "\`\`\`$1" "$root/docs/extending.md"; }
rules() { grep -v '^\(//\|$\)' "$1"; }

cp "$root"/spec/minijava*.ag "$work"
for step in $(seq "$(count ag)"); do
    blocks ag "$step" >"$work/carray.ag"
    "$agc" check "$work/carray.ag"
done
diff <(rules "$work/carray.ag") <(rules "$root/spec/carray.ag")

blocks ag-test "$(count ag-test)" >"$work/carray.test.ag"
"$agc" test "$work/carray.ag"
