"""Plants errors in repertoires, and has Stockfish judge what a check reports.

    planted.py make STOCKFISH SEED        prints a repertoire and its errors as JSON
    planted.py judge STOCKFISH NODES      reads findings, and prints whether each holds
"""

import json
import math
import random
import sys

import chess
import chess.engine
import chess.pgn

QUICK = chess.engine.Limit(nodes=3000)


def chance(score):
    """To win, in points of 100."""
    cp = max(-1000, min(1000, score.score(mate_score=10000)))
    return 100 / (1 + math.exp(-0.00368208 * cp))


def make(engine, seed):
    dice = random.Random(seed)
    side, game, planted = dice.choice(chess.COLORS), chess.pgn.Game(), []

    def extend(node, plies):
        for _ in range(plies):
            lines = engine.analyse(node.board(), QUICK, multipv=1 if node.turn() == side else 4)
            move = dice.choice([it for it in lines if chance(lines[0]["score"].relative) - chance(it["score"].relative) < 5])["pv"][0]
            node = node.variation(move) if node.has_variation(move) else node.add_variation(move)
        return node

    def value(board):
        return chance(engine.analyse(board, chess.engine.Limit(nodes=30000))["score"].pov(side))

    extend(game, 12)
    while len(planted) < 3:
        fork = dice.choice([node for node in game.mainline() if node.turn() != side and node.variations])
        reply = dice.choice(engine.analyse(fork.board(), QUICK, multipv=5))["pv"][0]
        if fork.has_variation(reply):
            continue
        node = extend(fork.add_variation(reply), 2 * dice.randrange(4))
        board = node.board()
        before = value(board)
        for move in dice.sample(list(board.legal_moves), min(8, board.legal_moves.count())):
            board.push(move)
            if before - value(board) > 15:
                planted.append(board.epd())
                node.add_variation(move)
                break
            board.pop()
    print(json.dumps({"side": chess.COLOR_NAMES[side], "pgn": str(game), "planted": planted}))


def judge(engine, nodes):
    """An error holds if it loses the 5 points of an inaccuracy, and a strong reply if it does not."""
    limit = chess.engine.Limit(nodes=nodes)
    for finding in map(json.loads, sys.stdin):
        board = chess.Board(finding["fen"])
        for uci in finding["line"][:-1]:
            board.push_uci(uci)
        mover, before = board.turn, engine.analyse(board, limit)["score"]
        board.push_uci(finding["line"][-1])
        loss = chance(before.pov(mover)) - chance(engine.analyse(board, limit)["score"].pov(mover))
        holds = (loss >= 5) == (finding["finding"] == "error")
        print(json.dumps({"finding": finding["finding"], "epd": board.epd(), "holds": holds}))


with chess.engine.SimpleEngine.popen_uci(sys.argv[2]) as stockfish:
    {"make": make, "judge": judge}[sys.argv[1]](stockfish, int(sys.argv[3]))
