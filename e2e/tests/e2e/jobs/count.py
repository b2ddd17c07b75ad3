"""Counts a player's report again with python-chess, and fails where the hub's differs.

    count.py games                                 prints a season of random games
    count.py check PGN RESULT REPORT PLAYERS       prints how much was compared

Of the job's result it uses only what the engine said: each score and best move. The themes are
counted from the result too, and what their sentences claim is checked on the board.
"""

import collections
import json
import math
import random
import re
import statistics
import sys

import chess
import chess.pgn

ERRORS = {"inaccuracy": "inaccuracies", "mistake": "mistakes", "blunder": "blunders"}


def season():
    dice = random.Random(7)
    starts = ["e4 e5 Nf3 Nc6 Ng5 Qxg5", "d4 d5", "e4 c5"]
    for number in range(12):
        game = node = chess.pgn.Game()
        names = ["Lee, Ann", dice.choice(["Bo", "Cy"])]
        game.headers["White"], game.headers["Black"] = names[:: 1 if number % 3 < 2 else -1]
        game.headers["Date"] = f"2024.{1 + number // 4:02}.{1 + number:02}" if number else "????.??.??"
        game.headers["Result"] = ["1-0", "0-1", "1/2-1/2", "1-0", "*"][number % 5]
        game.headers["TimeControl"] = "600"
        if number % 3 == 2:
            game.headers["Opening"] = "Sicilian Defense: Random Variation"
        board, start = chess.Board(), starts[number % 3].split()
        while board.ply() < 30 + 4 * number and not board.is_game_over():
            moves = list(board.legal_moves)
            captures = [move for move in moves if board.is_capture(move) and dice.random() < 0.8]
            move = board.parse_san(start.pop(0)) if start else dice.choice(captures or moves)
            board.push(move)
            node = node.add_variation(move)
            if number % 4:
                node.set_clock(max(1, 600 - 12 * board.ply()))
        print(game, end="\n\n")


def win_percent(cp):
    return 100 / (1 + math.exp(-0.00368208 * cp))


def chance(score):
    cp = score.get("cp", 1000 if score.get("mate", 0) >= 0 else -1000)
    return win_percent(max(-1000, min(1000, cp)))


def move_accuracy(loss):
    fitted = 103.1668100711649 * math.exp(-0.04354415386753951 * loss) - 3.166924740191411 + 1
    return 100 if loss <= 0 else max(0, min(100, fitted))


def harmonic(values):
    return statistics.harmonic_mean([max(1, value) for value in values])


def game_accuracy(board, scores, colour):
    """As Lichess publishes it. `board` has the whole game."""
    wins = [chance(score) for score in scores[: -1 if board.is_checkmate() else None]]
    if board.root().fen() == chess.STARTING_FEN:
        wins[0] = win_percent(15)
    if len(wins) < 3:
        return None
    size = max(2, min(8, (len(wins) - 1) // 10))
    windows = [wins[:size]] * (size - 2) + [wins[at : at + size] for at in range(len(wins) - size + 1)]
    own = range(int(board.root().turn != colour), len(wins) - 1, 2)
    moves = [move_accuracy((wins[at] - wins[at + 1]) * (1 if colour else -1)) for at in own]
    weights = [max(0.5, min(12, statistics.pstdev(windows[at]))) for at in own]
    weighted = sum(move * weight for move, weight in zip(moves, weights)) / sum(weights)
    return (weighted + harmonic(moves)) / 2


def error(before, after):
    if "cp" in before and "cp" in after:
        fall = win_percent(before["cp"]) - win_percent(after["cp"])
        return next((name for least, name in zip((15, 10, 5), reversed(ERRORS)) if fall >= least), None)
    had_mate, is_mated = before.get("mate", 0) > 0, after.get("mate", 0) < 0
    if had_mate and is_mated:
        return "blunder"
    if (had_mate and "cp" in after) or (is_mated and "cp" in before):
        margin = after["cp"] if had_mate else -before["cp"]
        return "inaccuracy" if margin >= 1000 else "mistake" if margin > 700 else "blunder"
    return None


def own_moves(game, review, scores, colour):
    control = game.headers.get("TimeControl", "")
    trouble = max(30, int(re.match(r"(?:\d+/)?(\d*)", control)[1] or 0) / 10)
    # At days for each move, chess.com writes the time spent where the clock belongs.
    is_daily = control.startswith("1/") and int(control[2:]) >= 86400
    board = game.board()
    for index, node in enumerate(game.mainline()):
        if board.turn == colour:
            said = review["moves"][index]
            sign = 1 if colour else -1
            before, after = ({kind: sign * n for kind, n in s.items()} for s in scores[index : index + 2])
            is_right = board.legal_moves.count() == 1 or said.get("best") == board.uci(node.move)
            pieces = chess.popcount(board.occupied & ~board.pawns & ~board.kings)
            clock = None if is_daily else node.clock()
            yield {
                "board": board.copy(stack=False),
                "move": node.move,
                "ply": index + 1,
                "error": None if is_right else error(before, after),
                "loss": max(0, chance(before) - chance(after)),
                "phases": "Endgame" if pieces <= 6 else "Opening" if board.fullmove_number <= 12 else "Middlegame",
                "clock": None if clock is None else "In time trouble" if clock < trouble else "With time",
                "theme": said.get("theme"),
                "explanation": said.get("explanation"),
            }
        board.push(node.move)


def opening(game):
    moves = list(game.mainline_moves())[:2]
    if not moves or game.board().chess960:
        return "Chess960" if moves else None
    if "Opening" in game.headers:
        return re.split("[:,]", game.headers["Opening"])[0]
    return game.board().variation_san(moves) if game.board() == chess.Board() else "From a position"


def sides(pgn, reviews):
    """Each game, once for each of its players."""
    for number, game in enumerate(iter(lambda: chess.pgn.read_game(pgn), None), 1):
        review = reviews[number]
        scores = [review["startScore"]] + [move["score"] for move in review["moves"]]
        for colour, side in ((chess.WHITE, "white"), (chess.BLACK, "black")):
            points = {"1-0": int(colour), "0-1": int(not colour), "1/2-1/2": 0.5}
            yield {
                "number": number,
                "name": game.headers[side.title()],
                "side": side,
                "month": None if "?" in game.headers["Date"] else game.headers["Date"][:7].replace(".", "-"),
                "opening": opening(game),
                "points": points.get(game.headers["Result"]),
                "accuracy": game_accuracy(game.end().board(), scores, colour),
                "moves": list(own_moves(game, review, scores, colour)),
            }


def part(game, key, name):
    moves = [move for move in game["moves"] if move[key] == name]
    each = [move_accuracy(move["loss"]) for move in moves]
    return moves and {**game, "moves": moves, "accuracy": (statistics.mean(each) + harmonic(each)) / 2}


def compare(what, figures, games):
    points = [game["points"] for game in games if game["points"] is not None]
    accuracies = [game["accuracy"] for game in games if game["accuracy"] is not None]
    errors = [move["error"] for game in games for move in game["moves"]]
    counted = {
        "games": len(games),
        "wins": points.count(1),
        "draws": points.count(0.5),
        "losses": points.count(0),
        "reviewed": len(accuracies),
        "moves": len(errors),
        "tooFew": any(0 < len(each) < 5 for each in (games, points, accuracies)),
        **{field: errors.count(name) for name, field in ERRORS.items()},
    }
    assert {field: figures[field] for field in counted} == counted, (what, figures, counted)
    for field, values in (("score", [100 * point for point in points]), ("accuracy", accuracies)):
        # The hub rounds each loss and each mean to a hundredth.
        close = abs(figures[field] - statistics.mean(values)) < 0.05 if values else figures[field] is None
        assert close, (what, field, figures[field], values)


def numbers(ids):
    return {int(game.rsplit("-", 1)[1]) for game in ids}


def check_sentence(move):
    board, sentence = move["board"].copy(), move["explanation"]
    assert move["error"], sentence
    if not re.match("It (misses|fails)", sentence):
        board.push(move["move"])
    if taken := re.fullmatch(r"It (?:hangs|loses) the (\w+) on (\w\d) to (\S+)\.", sentence):
        square = chess.parse_square(taken[2])
        assert chess.piece_name(board.piece_type_at(square)) == taken[1], sentence
        assert board.parse_san(taken[3]).to_square == square, sentence
    elif sentence == "It gives stalemate.":
        assert board.is_stalemate()
    else:
        for san in re.search(r".*(?:with|after|allows|misses) ([^,.]+)", sentence)[1].split():
            board.push_san(san)
        assert board.is_checkmate() == ("mate with" in sentence), sentence
        if fork := re.search(r"forks (?:two (\w+)s|the (\w+) and the (\w+))", sentence):
            targets = board.attacks(board.peek().to_square) & board.occupied_co[board.turn]
            attacked = collections.Counter(chess.piece_name(board.piece_type_at(at)) for at in targets)
            assert not collections.Counter([fork[1] or fork[2], fork[1] or fork[3]]) - attacked, sentence


def check(pgn, result, report, players):
    everyone = list(sides(pgn, {game["game"]: game for game in map(json.loads, result)}))
    report, players = json.load(report), json.load(players)
    assert sorted(row["name"] for row in players) == sorted({game["name"] for game in everyone})
    for row in players:
        compare(row["name"], row["figures"], [game for game in everyone if game["name"] == row["name"]])

    games = [game for game in everyone if game["name"] == report["player"]]
    compare("overall", report["overall"], games)
    groups = collections.defaultdict(list)
    for game in games:
        groups["periods", game["month"], None].append(game)
        groups["colours", game["side"].title(), game["side"]].append(game)
        groups["openings", game["opening"], game["side"]].append(game)
        for key in ("phases", "clock"):
            for name in {move[key] for move in game["moves"]}:
                groups[key, name, None].append(part(game, key, name))
    kinds = ("periods", "colours", "openings", "phases", "clock")
    given = {(kind, it["name"], it["side"]): it["figures"] for kind in kinds for it in report[kind]}
    assert given.keys() == {key for key in groups if key[1]}, (given.keys(), groups.keys())
    for key, figures in given.items():
        compare(key, figures, groups[key])
        named = numbers(figures["gameIds"])
        assert named <= {game["number"] for game in groups[key]}, key
        assert len(named) == min(20, figures["games"]), key
        assert named <= {game["number"] for game in report["games"]}, key

    moves = {(game["number"], move["ply"]): move for game in games for move in game["moves"]}
    themes = collections.Counter(move["theme"] for move in moves.values() if move["theme"])
    assert {it["theme"]: it["count"] for it in report["themes"]} == {t: n for t, n in themes.items() if n > 1}
    early = {(n, m["board"].epd(), m["move"]) for (n, ply), m in moves.items() if m["error"] and ply <= 30}
    repeats = collections.Counter(key[1:] for key in early).values()
    assert [it["times"] for it in report["repeated"]] == sorted((n for n in repeats if n > 1), reverse=True)[:10]
    for position in report["training"] + report["repeated"]:
        move = moves[(*numbers([position["game"]]), position["ply"])]
        board = chess.Board(position["fen"], chess960=position["chess960"])
        assert (board, board.parse_san(position["san"])) == (move["board"], move["move"]), position
        assert position["label"] == move["error"] and abs(position["loss"] - move["loss"]) < 0.01, position
        assert board.parse_san(position["better"]["san"][0]) != move["move"], position

    explained = [move for game in everyone for move in game["moves"] if move["explanation"]]
    for move in explained:
        check_sentence(move)
    sizes = {kind: len(report[kind]) for kind in (*kinds, "themes", "repeated", "training")}
    print(json.dumps({"games": len(games), "explained": len(explained), **sizes}))


if sys.argv[1] == "games":
    season()
else:
    check(*(open(path, encoding="utf-8") for path in sys.argv[2:]))
