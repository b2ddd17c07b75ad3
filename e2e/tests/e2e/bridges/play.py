"""Plays two games on a clock against random moves, and kills the node during the first.

Usage: play.py BRIDGE NODE_PID
"""

import os
import random
import signal
import sys
import time

import chess
import chess.engine

INCREMENT = 0.1


def play(engine, board, clock, kill_at=None, **extra):
    opponent = random.Random(1)
    while not board.is_game_over():
        if board.turn == chess.BLACK:
            board.push(opponent.choice(sorted(board.legal_moves, key=str)))
            continue
        if board.ply() == kill_at:
            os.kill(int(sys.argv[2]), signal.SIGKILL)
            print("node killed", flush=True)
        limit = chess.engine.Limit(
            white_clock=clock, black_clock=clock, white_inc=INCREMENT, black_inc=INCREMENT, **extra
        )
        started = time.monotonic()
        result = engine.play(board, limit, game=id(board), ponder=kill_at is not None, info=chess.engine.INFO_SCORE)
        clock -= time.monotonic() - started
        assert clock > 0, f"lost on time at ply {board.ply()}"
        assert "score" in result.info, f"the move at ply {board.ply()} was not searched"
        clock += INCREMENT
        board.push(result.move)
    print("result", board.result(), flush=True)


with chess.engine.SimpleEngine.popen_uci(sys.argv[1], timeout=60) as engine:
    standard, shuffled = chess.Board(), chess.Board.from_chess960_pos(700)
    play(engine, standard, clock=60, kill_at=4, nodes=20_000)
    play(engine, shuffled, clock=8)
    lines = engine.analyse(chess.Board(), chess.engine.Limit(depth=5), multipv=3)
    print("lines", len({line["pv"][0] for line in lines}), flush=True)
