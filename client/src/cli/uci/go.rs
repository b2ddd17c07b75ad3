//! A `go` command as a query and a share of the clock.

use std::{collections::HashMap, time::Duration};

use anyhow::{Context, Result, ensure};
use outpost_protocol::{Game, Uci, client::Dialect, shakmaty::Position};

use super::options::{Options, read_number};
use crate::{Query, cli::bridged};

const NUMBERS: [&str; 9] =
    ["wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime"];
/// How many more moves a game is assumed to last.
const HORIZON: u64 = 30;
/// More than any clock; it keeps the sums small.
const MAX_MS: u64 = 1 << 40;

pub struct GoPlan {
    /// The game with castling as the GUI spells it.
    pub spelled: Game,
    pub query: Query,
    pub shows_wdl: bool,
    /// It answers only once the GUI says `stop`.
    pub endless: bool,
    /// The time to use, counted from `go` or `ponderhit`.
    pub share: Option<Duration>,
    /// The time after which any move is better than none.
    pub flag: Option<Duration>,
    /// A mate in this many moves ends it.
    pub mate: Option<u64>,
}

impl GoPlan {
    /// Takes the words after `go`.
    pub fn read(words: &str, spelled: Game, options: &Options) -> Result<Self> {
        let game = bridged::ordinary(&spelled);
        let mut numbers = HashMap::new();
        let mut searchmoves = Vec::new();
        let (mut ponder, mut infinite) = (false, false);
        let mut words = words.split_whitespace().peekable();
        while let Some(word) = words.next() {
            if NUMBERS.contains(&word) {
                let number = words.next().and_then(read_number);
                let number = number.with_context(|| format!("`go {word}` needs a number"))?;
                // A clock that has run out may be negative.
                numbers.insert(word, u64::try_from(number).unwrap_or(0).min(MAX_MS));
            } else if word == "searchmoves" {
                while let Some(uci) = words.peek().and_then(|word| word.parse::<Uci>().ok()) {
                    searchmoves.extend(game.legal(uci));
                    words.next();
                }
                ensure!(!searchmoves.is_empty(), "none of the `searchmoves` is legal");
            }
            ponder |= word == "ponder";
            infinite |= word == "infinite";
        }

        let number = |name: &str| numbers.get(name).copied();
        let (time, increment, other_time) =
            game.position().turn().fold_wb(("wtime", "winc", "btime"), ("btime", "binc", "wtime"));
        // Any clock means a game, in which no `stop` will come. The other is the best guess at ours.
        let left = number(time).or(number(other_time));
        let overhead = u64::try_from(options.overhead.as_millis())?;
        let usable = left.map(|left| left.saturating_sub(overhead.min(left / 2)));
        let share = usable.map(|usable| {
            share(usable, number(increment).unwrap_or(0), number("movestogo"), overhead)
        });
        let share = share.into_iter().chain(number("movetime")).min().filter(|_| !infinite);
        let limited = share.or(number("depth")).or(number("nodes")).or(number("mate")).is_some();

        let query = Query::of(game)
            .maybe_depth(number("depth").map(|depth| depth.clamp(1, 99) as u32))
            .maybe_nodes(number("nodes").map(|n| n.clamp(1, Dialect::Extended.max_nodes())))
            .maybe_movetime(share.filter(|_| !ponder).map(|ms| ms.max(1)))
            .multipv(options.multipv)
            .threads(options.threads)
            .hash(options.hash)
            .searchmoves(searchmoves)
            .maybe_elo(options.elo())
            .build();
        Ok(Self {
            spelled,
            query,
            shows_wdl: options.shows_wdl,
            endless: infinite || !(limited || ponder),
            share: share.map(Duration::from_millis),
            flag: usable.filter(|_| !infinite).map(|ms| Duration::from_millis(ms * 3 / 4)),
            mate: number("mate"),
        })
    }
}

/// An even part of the clock and most of the increment, less what the network takes each move.
fn share(usable: u64, increment: u64, moves_to_go: Option<u64>, overhead: u64) -> u64 {
    let moves = moves_to_go.filter(|&moves| moves > 0).map_or(HORIZON, |moves| moves.min(HORIZON));
    let fair = usable / moves + increment * 3 / 4;
    (fair - overhead.min(fair / 2)).min(usable / 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn go(words: &str) -> GoPlan {
        GoPlan::read(words, Game::default(), &Options::default()).unwrap()
    }

    #[test]
    fn a_move_never_takes_more_than_half_the_clock() {
        assert_eq!(go("wtime 60100 btime 5 winc 2000").query.movetime, Some(3400));
        assert_eq!(go("wtime 1100 winc 30000").query.movetime, Some(500));
        assert_eq!(go("wtime 10100 movestogo 1").query.movetime, Some(5000));
        assert_eq!(go("wtime -20 btime 1000").query.movetime, Some(1));
    }

    #[test]
    fn pondering_leaves_the_clock_to_the_bridge() {
        let ponder = go("ponder wtime 60100 searchmoves e2e4 e2e5 d2d4 depth 200");
        assert_eq!(
            (ponder.query.movetime, ponder.share),
            (None, Some(Duration::from_millis(1900)))
        );
        assert_eq!((ponder.query.searchmoves.len(), ponder.query.depth), (2, Some(99)));
        assert!(!ponder.endless && go("").endless && go("infinite wtime 5").endless);
    }
}
