use shakmaty::san::SanPlus;

use super::*;
use crate::{STANDARD_FEN, Score::*};

fn after(mut game: Game, sans: &str) -> Game {
    for san in sans.split_whitespace() {
        let m = san.parse::<SanPlus>().unwrap().san.to_move(game.position());
        game.play(game.spell(m.unwrap_or_else(|_| panic!("{san} in {sans}")))).unwrap();
    }
    game
}

/// `start` is a FEN, or the moves from the standard position.
fn explained(start: &str, best: (&str, Score), played: (&str, Score)) -> Option<(Theme, String)> {
    let (fen, moves) = if start.contains('/') { (start, "") } else { (STANDARD_FEN, start) };
    let game = after(Game::new(fen, &[], false).unwrap(), moves);
    let line = |sans| after(game.clone(), sans).uci_moves().split_off(game.moves().len());
    error(&game, (&line(best.0), best.1), (&line(played.0), played.1))
}

const KNIGHT_NEAR: &str = "r3k3/7p/8/1N6/8/8/7P/4K3 b - - 0 1";

#[test]
fn each_kind_of_error_has_its_sentence() {
    use Theme::*;
    #[rustfmt::skip]
    let cases = [
        ("f3 e5", ("Nc3", Cp(-90)), ("g4 Qh4#", Mate(-1)), AllowsMate, "It allows mate with Qh4#."),
        ("7k/8/8/8/8/8/R7/1R2K3 w - - 0 1", ("Ra7 Kg8 Rb8#", Mate(2)), ("Ke2 Kg7", Cp(900)),
            MissesMate, "It misses mate in 2, starting with Ra7."),
        ("7k/8/5K2/8/8/8/8/1Q6 w - - 0 1", ("Qb7", Mate(2)), ("Qg6", Cp(0)), Stalemates, "It gives stalemate."),
        ("e4 e5 Nf3 Nc6", ("Bb5 a6 Ba4", Cp(30)), ("Ng5 Qxg5 d4 Qg6", Cp(-400)),
            HangsPiece, "It hangs the knight on g5 to Qxg5."),
        ("e4 e5 Nf3", ("Nc6 Bb5 a6", Cp(-30)), ("a6 Nxe5 d6 Nf3", Cp(-130)),
            LosesMaterial, "It loses the pawn on e5 to Nxe5."),
        (KNIGHT_NEAR, ("Kd7 Kd2", Cp(200)), ("h6 Nc7+ Kd7 Nxa8 Kc6", Cp(-200)),
            AllowsFork, "It allows Nc7+, which forks the king and the rook."),
        ("3qk3/7p/8/8/P7/8/7P/4KB2 b - - 0 1", ("Qd4 Be2", Cp(600)), ("Qd7 Bb5 Qxb5 axb5 Kd7", Cp(-200)),
            AllowsPin, "It allows Bb5, which pins the queen to the king."),
        ("r7/3k3p/8/8/8/8/7P/4KB2 b - - 0 1", ("Kd6 Kd2", Cp(200)), ("Kc6 Bg2+ Kd6 Bxa8 Ke5", Cp(-300)),
            AllowsPin, "It allows Bg2+, which skewers the king and the rook."),
        ("e4 e5 Nf3 Nc6 Ng5", ("Qxg5 d4 Qg6", Cp(400)), ("a6 Nf3 d6", Cp(0)),
            MissesMaterial, "It misses Qxg5, which wins a knight."),
        ("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6", ("dxc6 O-O f6", Cp(0)), ("h6 Ba4 b5", Cp(-400)),
            MissesMaterial, "It fails to take back with dxc6."),
        // The knight on f6 is defended: it is the bishop that goes.
        ("6k1/5ppp/5n2/3b2B1/8/8/5PPP/3R2K1 b - - 0 1", ("Be6 f3", Cp(-100)), ("Kf8 Bxf6 gxf6 Rxd5 Ke7", Cp(-500)),
            LosesMaterial, "It loses material after Bxf6 gxf6 Rxd5."),
    ];
    for (start, best, played, theme, sentence) in cases {
        assert_eq!(explained(start, best, played), Some((theme, sentence.to_owned())));
    }
}

#[test]
fn what_the_lines_do_not_show_is_not_said() {
    #[rustfmt::skip]
    let cases = [
        ("an exchange", "e4 e5 Nf3 Nc6 Bb5", ("Nf6 d3", Cp(0)), ("a6 Bxc6 dxc6 O-O", Cp(-200))),
        ("a line that stops in an exchange", "e4 e5 Nf3 Nc6 Bb5", ("Nf6 d3", Cp(0)), ("a6 Bxc6", Cp(-200))),
        ("a sacrifice", "e4 e5 Nf3 Nc6", ("Bb5 a6 Ba4", Cp(30)), ("Ng5 Qxg5 d4 Qg6", Cp(-40))),
        ("more than a pawn", "e4 e5 Nf3", ("Nc6 Bb5 a6", Cp(-30)), ("a6 Nxe5 d6 Nf3", Cp(-600))),
        ("lost either way", KNIGHT_NEAR, ("h5 Nc7+ Kd7 Nxa8 Kc6", Cp(0)), ("h6 Nc7+ Kd7 Nxa8 Kc6", Cp(-300))),
        ("a mate that is none", "f3 e5", ("Nc3", Cp(-90)), ("g4 Qg5", Mate(-1))),
        ("no reply", "f3 e5", ("Nc3", Cp(-90)), ("g4", Mate(-2))),
    ];
    for (name, start, best, played) in cases {
        assert_eq!(explained(start, best, played), None, "{name}");
    }
}
