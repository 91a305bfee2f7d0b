#!/bin/sh
# A week in a household, with no language model. It needs `habitus` on the PATH.
# The mind is kept in the folder that is given, or in a temporary one.
set -eu
HABITUS_HOME=${1:-$(mktemp -d)}
export HABITUS_HOME HABITUS_NOW
cp "$(dirname "$0")/config.toml" "$(dirname "$0")/notes.md" "$HABITUS_HOME"
cd "$HABITUS_HOME"

# Runs a command on a day of March 2026, at a time.
at() {
    HABITUS_NOW="2026-03-$1T$2"
    shift 2
    printf '\n%s $ habitus %s\n' "$HABITUS_NOW" "$*"
    habitus --no-model "$@" 2>&1
}

echo "== Monday: notes, a goal, and a door that has stood open before"
at 02 08:00 remember notes.md
at 02 08:05 goal add Paint the fence --by 2026-03-20
for time in 17T09 19T14 21T20 24T06 27T11; do
    echo "{\"time\": \"2026-02-$time:00\", \"source\": \"door-sensor\", \"text\": \"The back door is open\"}"
    echo "{\"time\": \"2026-02-$time:20\", \"source\": \"thermostat\", \"text\": \"The hall is cold\"}"
done >february.jsonl
at 02 08:10 observe february.jsonl
at 02 18:00 observe --source door-sensor The back door is open
at 02 18:20 observe --source thermostat The hall is cold
at 02 18:30 observe --source door-sensor The back door is closed

printf '\n== Tuesday: one alarm among 200 routine readings\n'
for reading in $(seq 200); do
    echo "{\"source\": \"thermometer\", \"text\": \"Room $((reading % 10)) temperature is 20.$((reading % 7)) °C\"}"
    if [ "$reading" = 120 ]; then echo '{"source": "freezer", "text": "Freezer alarm: it is -2 °C inside."}'; fi
done >readings.jsonl
at 03 07:00 observe readings.jsonl
at 03 07:05 inbox

printf '\n== Wednesday: the action has waited, and the door and the cold come together again\n'
at 04 09:00 action approve 2
at 04 18:00 observe --source door-sensor The back door is open
at 04 18:25 observe --source thermostat The hall is cold
at 04 18:30 observe --source door-sensor The back door is closed

printf '\n== Thursday: the goal has stalled\n'
at 05 09:00 mind cycle
at 05 21:00 mind cycle

printf '\n== Friday: two sources disagree\n'
at 06 22:00 observe --source garage-sensor The garage is closed
at 06 22:02 observe --source camera The garage is open
at 06 22:10 inbox
at 06 22:11 question answer 2 camera

printf '\n== Saturday: a loose contact makes a loop\n'
for minute in 10 11 12 13 14 15 16; do
    at 07 "10:$minute" observe --source gate-sensor Gate sensor fault
done

printf '\n== Sunday: looking back\n'
at 08 10:00 remember I moved the ladder to the attic.
at 08 10:05 goal progress 1 50
at 08 10:06 question answer 1 yes
at 08 10:10 ask What was changed today?
at 08 10:15 recall Why is the hall so chilly?
at 08 10:20 mind show
at 08 10:25 replay
