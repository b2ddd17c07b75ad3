#!/bin/sh
# Analyses a position, then reviews a PGN file as a job. It needs curl and jq.
#   OUTPOST_HUB=https://chess.example.org OUTPOST_TOKEN=dc1_... sh curl.sh games.pgn
set -eu

api() {
    route=$1
    shift
    curl -sS --fail-with-body --no-buffer "${OUTPOST_HUB:-http://127.0.0.1:8580}/api/v1/$route" \
        ${OUTPOST_TOKEN:+-H "Authorization: Bearer $OUTPOST_TOKEN"} "$@"
}

api analyse -d '{"moves": ["e4", "e5"], "depth": 8}' | jq -r '.error // "best move: \(.san)"'

# The same with live lines, as server-sent events.
api analyse -d '{"moves": ["d4"], "depth": 8}' -H 'Accept: text/event-stream'

id=$(api 'jobs?kind=review&nodes=20000' --data-binary "@$1" | jq -er '.id // error(.error)')
while api "jobs/$id" | jq -e '.state == "queued" or .state == "running"' >/dev/null; do
    sleep 1
done
api "jobs/$id/result" | jq -r '"\(.tags.White) - \(.tags.Black): \(.accuracy.white)% and \(.accuracy.black)%"'
