#!/usr/bin/env bash
# Runs every benchmark of docs/benchmarks.md, one after another: all.sh DATA_DIR [quick]
# `quick` leaves out those that run the language model.
set -euo pipefail
data=$(realpath "${1:?usage: all.sh DATA_DIR [quick]}")
cd "$(dirname "$0")/.."
cargo build --release --locked
# This installs the Python that home_assistant.py needs.
.ci/home-assistant target/release/habitus
# LiteLLM pins its packages, so it gets an environment of its own.
python3 -m venv target/litellm
target/litellm/bin/pip install --quiet --disable-pip-version-check -r bench/requirements-litellm.txt

# The manual has the commands, so the two cannot drift apart.
grep -E '^(python3|target/home-assistant/bin/python) bench/' docs/benchmarks.md | while read -r line; do
    [[ ${2-} == quick && $line == *'# runs the model' ]] && continue
    echo "## ${line%% #*}"
    read -ra words <<<"${line%% #*}"
    "${words[@]/DATA_DIR/$data}" </dev/null
done
