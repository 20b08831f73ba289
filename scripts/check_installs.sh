#!/usr/bin/env bash
# Install the last commit as users do, with the core dependencies only, and run the main job outside
# the checkout: from a wheel, and from a git URL with no compiler. Both must give the same results.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

main_job() {
    cp -r "$root/examples" "$1"
    (
        cd "$1"
        acrosense=$scratch/env/bin/acrosense
        "$acrosense" --version | grep -F "($1)" >&2
        "$acrosense" find abstracts.jsonl berita.jsonl
        "$acrosense" mine abstracts.jsonl -o demo.db
        "$acrosense" lookup ER --inventory demo.db
        "$acrosense" expand note.txt --inventory demo.db
        "$acrosense" expand note.txt berita.jsonl
    ) >"$1.jsonl"
}

"${PYTHON:-python3}" -m venv env
git clone -q "$root" source
env/bin/python -m pip wheel -q --no-deps -w wheels ./source
env/bin/python -m pip install -q wheels/*.whl
main_job compiled

env/bin/python -m pip uninstall -q -y acrosense
CC=no-such-compiler env/bin/python -m pip install -q --no-cache-dir "git+file://$root"
main_job uncompiled

grep -q "estrogen receptor" compiled.jsonl
diff compiled.jsonl uncompiled.jsonl
echo "The wheel and the install without a compiler agree on $(wc -l <compiled.jsonl) rows."
