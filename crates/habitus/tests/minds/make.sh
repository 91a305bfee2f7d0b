#!/usr/bin/env bash
# Prints a small mind as SQL, in the format that the given binary writes: make.sh BINARY > format_N.sql
set -euo pipefail
binary=$(realpath "$1")
cd "$(mktemp -d)"
trap 'rm -r "$PWD"' EXIT
export HABITUS_HOME=$PWD HABITUS_NOW=2026-03-02T09:00 TZ=UTC
habitus() { "$binary" --no-model "$@" >&2; }

echo input,output >tickets.csv
for count in 12 6 15 23 3 40 9 31 18 27; do echo "What do $count tickets cost?,\$$((17 * count + 3))"; done >>tickets.csv
habitus teach tickets.csv
habitus ask "What do 50 tickets cost?"
declined=$("$binary" --no-model --json ask "Colour of coal?" | grep -o '"id":"[0-9]*' | tr -dc 0-9 || true)
habitus feedback "$declined" --wrong --answer black
habitus remember "The ladder is in the shed."
habitus remember "I moved the ladder to the attic."
habitus observe --source hall "The back door is open"
echo '{"entity": "sensor.hall", "class": "temperature", "unit": "°C", "state": 19.5}' | habitus observe -
habitus goal add "Paint the fence"
habitus space promote 1 "Ticket prices"
habitus dream

# The index of words is a virtual table, so its rows are written to the tables behind it.
python3 - <<'END'
import sqlite3

db = sqlite3.connect("minds/default.db")
db.executescript("DELETE FROM searches")
for mark in ("application_id", "user_version"):
    print(f"PRAGMA {mark} = {db.execute(f'PRAGMA {mark}').fetchone()[0]};")
print("PRAGMA journal_mode = WAL; PRAGMA foreign_keys = OFF; BEGIN;")
schema = db.execute("SELECT type, name, sql FROM sqlite_schema WHERE sql NOT NULL").fetchall()
tables = [(name, sql) for kind, name, sql in schema if kind == "table"]
for name, sql in tables:
    if not name.startswith(("sqlite_", "belief_words_")):
        print(f"{sql};")
for name, _ in sorted(tables, key=lambda table: table[0] == "sqlite_sequence"):
    if name != "belief_words":
        columns = ", ".join(f'quote("{row[1]}")' for row in db.execute(f"PRAGMA table_info({name})"))
        print(f"DELETE FROM {name};")
        for row in db.execute(f"SELECT {columns} FROM {name}"):
            print(f"INSERT INTO {name} VALUES ({', '.join(row)});")
print(*(f"{sql};" for kind, _, sql in schema if kind != "table"), "COMMIT;", sep="\n")
END
