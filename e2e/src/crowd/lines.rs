//! What a stand-in node finds: legal lines as long as a real engine's, the same on every node.

use std::{
    fmt::Write,
    hash::{DefaultHasher, Hash, Hasher},
    time::Duration,
};

use outpost_protocol::{Game, Uci, link::JobId, shakmaty::Position};
use rand::{SeedableRng, rngs::SmallRng, seq::IndexedRandom};

const LONGEST_LINE: usize = 20;
const NODES_PER_SECOND: u64 = 1_000_000;

/// The lines of one search. Depth `d` shows the first `d` moves of each.
#[derive(Debug, Clone)]
pub struct ScriptedLines(Vec<ScriptedLine>);

#[derive(Debug, Clone, Default)]
struct ScriptedLine {
    /// As the items of a JSON array.
    moves: String,
    ends: Vec<usize>,
}

impl ScriptedLines {
    /// Random play after each of the first `multipv` moves.
    pub fn new(game: &Game, multipv: u32) -> Self {
        let mut hasher = DefaultHasher::new();
        game.position().hash(&mut hasher);
        let mut rng = SmallRng::seed_from_u64(hasher.finish());
        let firsts = game.position().legal_moves().into_iter().take(multipv as usize);
        let play_out = |first| {
            let (mut line, mut position) = (ScriptedLine::default(), game.position().clone());
            let mut next = Some(first);
            while let Some(m) = next.filter(|_| line.ends.len() < LONGEST_LINE) {
                line.push(game.spell(m));
                position.play_unchecked(m);
                next = position.legal_moves().choose(&mut rng).copied();
            }
            line
        };
        Self(firsts.map(play_out).collect())
    }

    /// The nodes searched by the end of `depth`. They grow about as Stockfish's do.
    pub fn nodes(depth: u32) -> u64 {
        (30.0 * 1.6f64.powf(depth.into())) as u64
    }

    /// When `depth` ends: 3 ms for depth 10, 0.4 s for depth 20, 2.4 s for depth 24.
    pub fn time(depth: u32) -> Duration {
        Duration::from_secs_f64(Self::nodes(depth) as f64 / NODES_PER_SECOND as f64)
    }

    /// The text of the `report` frame for `depth`.
    pub fn report(&self, JobId(job): JobId, depth: u32) -> String {
        let (nodes, time) = (Self::nodes(depth), Self::time(depth).as_millis());
        let mut text = String::with_capacity(300 * self.0.len());
        write!(text, r#"{{"type":"report","job":{job},"lines":["#).unwrap();
        for (line, rank) in self.0.iter().zip(1..) {
            let pv = &line.moves[..line.ends[line.ends.len().min(depth as usize) - 1]];
            let (seldepth, cp, comma) =
                (depth + 6, 40 - 10 * rank, if rank > 1 { "," } else { "" });
            write!(
                text,
                r#"{comma}{{"depth":{depth},"seldepth":{seldepth},"multipv":{rank},"score":{{"cp":{cp}}},"pv":[{pv}],"nps":{NODES_PER_SECOND},"nodes":{nodes},"time":{time}}}"#
            )
            .unwrap();
        }
        text + "]}"
    }
}

impl ScriptedLine {
    fn push(&mut self, uci: Uci) {
        let comma = if self.ends.is_empty() { "" } else { "," };
        write!(self.moves, r#"{comma}"{uci}""#).unwrap();
        self.ends.push(self.moves.len());
    }
}
