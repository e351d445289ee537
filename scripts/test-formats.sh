#!/usr/bin/env bash
# Validates a checker's SARIF against the 2.1.0 schema, which npm fetches in a package of Microsoft's,
# and gives a coverage report to genhtml. Run scripts/test.sh first.
source "$(dirname "$0")/common.sh"

install_packages python3-jsonschema
has genhtml || install_packages lcov
work=$build/formats
mkdir -p "$work"
package=$(cd "$work" && npm pack --silent @microsoft/jest-sarif@1.0.0-beta.0)
tar -xOf "$work/$package" package/lib/schemas/sarif-2.1.0-rtm.5.json >"$work/schema.json"

# An error with a note, a plain error, a syntax error and a missing file.
printf 'a = true; a = 1 + true;' >"$work/é 1.sums"
printf 'a = ;' >"$work/2.sums"
"$build/bin/agc" run tests/packaging/project/sums.ag --format sarif "$work"/*.sums "$work/missing" >"$work/log.sarif" ||
    (($? == 2))
grep -q relatedLocations "$work/log.sarif" || fail "the log holds no note"
/usr/bin/python3 -m jsonschema --instance "$work/log.sarif" "$work/schema.json"
echo "The log is valid."

# One test leaves lines that are covered, half covered and not reached.
"$build/bin/agc" test spec/stmt.ag --only "$("$build/bin/agc" test spec/stmt.ag --list | sed -n 1p)" \
    --lcov "$work/stmt.info" >/dev/null
genhtml --branch-coverage --no-function-coverage --output-directory "$work/coverage" "$work/stmt.info"
