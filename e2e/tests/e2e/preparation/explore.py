"""Counts a PGN file's openings with python-chess: `explore.py FILE` prints explorer queries as JSON
lines, each with the moves that it should give."""

import collections
import json
import sys

import chess.pgn

PLIES = 40
RESULTS = ["1-0", "1/2-1/2", "0-1"]

counts = collections.defaultdict(lambda: collections.defaultdict(lambda: [0, 0, 0]))
games = list(iter(lambda file=open(sys.argv[1], encoding="latin-1"): chess.pgn.read_game(file), None))
player = collections.Counter(game.headers["White"] for game in games if game.headers["White"].isascii()).most_common(1)[0][0]
year = sorted(game.headers["Date"][:4] for game in games)[len(games) // 2]
for game in games:
    if game.errors or game.headers["Result"] not in RESULTS or game.board().uci_variant != "chess":
        continue
    filters = [()]
    if game.headers["White"] == player:
        filters.append((("player", player), ("color", "white")))
    if year.isdigit() and game.headers["Date"][:4].isdigit() and game.headers["Date"][:4] >= year:
        filters.append((("since", year),))
    board, seen = game.board(), set()
    for move in list(game.mainline_moves())[:PLIES]:
        if board.epd() not in seen:
            seen.add(board.epd())
            variant = (("variant", "chess960"),) if board.chess960 else ()
            for chosen in filters:
                counts[(("fen", board.epd()), *variant, *chosen)][board.san(move)][RESULTS.index(game.headers["Result"])] += 1
        board.push(move)

for number, (query, moves) in enumerate(counts.items()):
    if sum(map(sum, moves.values())) > 2 or number % 100 == 0:
        print(json.dumps({"query": dict(query), "moves": moves}))
