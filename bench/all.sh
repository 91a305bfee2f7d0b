#!/usr/bin/env bash
# Runs every command of docs/benchmarks.md, and prints the results: all.sh DATA_DIR [quick]
# `quick` leaves out those that run the language model. With HABITUS_BINARY set, nothing is built.
set -euo pipefail
data=$(realpath "${1:?usage: all.sh DATA_DIR [quick]}")
binary=${HABITUS_BINARY:+$(realpath "$HABITUS_BINARY")}
cd "$(dirname "$0")/.."
[[ $binary ]] || cargo build --profile dist --locked
export HABITUS_BINARY=${binary:-$PWD/target/dist/habitus}

# The peers pin packages that conflict, so each set has an environment of its own.
for peers in peers label-peers litellm; do
    [[ -d target/$peers ]] || python3 -m venv "target/$peers"
    "target/$peers/bin/pip" install --quiet --disable-pip-version-check -r "bench/requirements-$peers.txt"
done
[[ -d target/python ]] || python3 -m venv target/python
target/python/bin/pip install --quiet --disable-pip-version-check -r .ci/requirements.txt
[[ -x target/home-assistant/bin/hass ]] || .ci/home-assistant "$HABITUS_BINARY"

# Results are kept for each binary, so a run that was cut short goes on where it stopped.
results=target/bench/$(sha256sum "$HABITUS_BINARY" | cut -c -12)
mkdir -p "$results"
file_of() { echo "$results/$(tr -cs '[:alnum:].' - <<<"${1%% #*}" | sed 's/.*bench-//; s/-$//').md"; }

run() {
    local file words
    file=$(file_of "$1")
    [[ -f $file ]] && return
    read -ra words <<<"${1%% #*}"
    SECONDS=0
    "${words[@]/DATA_DIR/$data}" </dev/null >"$file.part" && mv "$file.part" "$file"
    echo "$SECONDS s: $1" >&2
}

# The page has the commands, so the two cannot drift apart.
commands=$(grep -E '^(python3 bench/|target/[a-z-]+/bin/python bench/|cargo test )' docs/benchmarks.md)
[[ ${2-} == quick ]] && commands=$(grep -v '# runs the model' <<<"$commands")
alone='# (timed|runs the model)'

export data results && export -f file_of run
grep -Ev "$alone" <<<"$commands" | xargs -d '\n' -n 1 -P 2 bash -c 'run "$1"' -
while read -r line; do run "$line"; done < <(grep -E "$alone" <<<"$commands")

status=0
while read -r line; do
    echo "## ${line%% #*}"
    cat "$(file_of "$line")" || status=1
done <<<"$commands"
exit $status
