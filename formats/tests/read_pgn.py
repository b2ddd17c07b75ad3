"""Prints, as JSON, what python-chess reads in each PGN file named on the command line."""

import io
import json
import logging
import re
import sys

import chess.pgn

logging.disable(logging.CRITICAL)

# The scores and verdicts of Lichess's reviews, which a new review replaces.
REVIEW = re.compile(r"\[%eval [^]]*\]|(\([^)]*→[^)]*\) )?[A-Z][a-z ]+\. \S+ was best\.")


def comments(node):
    """Older releases hold one string where newer ones hold a list."""
    if hasattr(node, "comments"):
        return getattr(node, "starting_comments", []) + node.comments
    return [getattr(node, "starting_comment", ""), node.comment]


def games(path):
    data = open(path, "rb").read()
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252")
    stream = io.StringIO(text, newline=None)
    while game := chess.pgn.read_game(stream):
        nodes = [game]
        for node in nodes:
            nodes.extend(node.variations)
        yield {
            "moves": [move.uci() for move in game.mainline_moves()],
            "variant": game.board().uci_variant,
            "errors": [str(error) for error in game.errors],
            "tags": dict(game.headers),
            "clocks": [node.clock() for node in game.mainline()],
            "evals": sum(node.eval() is not None for node in game.mainline()),
            "nodes": len(nodes),
            "words": [word for node in nodes for text in comments(node) for word in REVIEW.sub("", text).split()],
        }


json.dump([list(games(path)) for path in sys.argv[1:]], sys.stdout)
