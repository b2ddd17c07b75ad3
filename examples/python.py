"""Analyses a position, then reviews a PGN file as a job. It needs only the standard library.

OUTPOST_HUB=https://chess.example.org OUTPOST_TOKEN=dc1_... python3 python.py games.pgn
"""

import json
import os
import sys
import time
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

HUB = os.environ.get("OUTPOST_HUB", "http://127.0.0.1:8580")
TOKEN = os.environ.get("OUTPOST_TOKEN")


def api(route, body=None, accept="application/json"):
    request = Request(f"{HUB}/api/v1/{route}", body, {"Accept": accept})
    if TOKEN:
        request.add_header("Authorization", f"Bearer {TOKEN}")
    try:
        return urlopen(request)
    except HTTPError as refusal:
        sys.exit(f"{refusal.code}: {refusal.read().decode()}")


def events(response):
    """The name and data of each server-sent event."""
    for line in response:
        field, _, value = line.decode().rstrip("\n").partition(": ")
        if field == "event":
            name = value
        elif field == "data":
            yield name, json.loads(value)


search = json.dumps({"moves": ["e4", "e5"], "depth": 8}).encode()
for name, data in events(api("analyse", search, accept="text/event-stream")):
    if name == "lines":
        print(f"depth {data[0]['depth']}:", *data[0]["san"])
    elif name == "result":
        print("best move:", data["san"])
    elif name == "error":
        sys.exit(data["error"])

job = json.load(api("jobs?kind=review&nodes=20000", Path(sys.argv[1]).read_bytes()))
while job["state"] in ("queued", "running"):
    time.sleep(1)
    job = json.load(api(f"jobs/{job['id']}"))
for line in api(f"jobs/{job['id']}/result"):
    game = json.loads(line)
    tags, accuracy = game["tags"], game["accuracy"]
    print(f"{tags.get('White')} - {tags.get('Black')}: {accuracy['white']}% and {accuracy['black']}%")
