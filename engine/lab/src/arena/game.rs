//! One game, refereed by shakmaty so that our own move generator is not its own judge.

use std::fmt::Write;
use std::{str::FromStr, time::Duration};

use shakmaty::{ByColor, Chess, Color, EnPassantMode, KnownOutcome, Position};
use shakmaty::{fen::Fen, san::SanPlus, zobrist::Zobrist64};

use super::player::{ForfeitCause, UciPlayer};

/// A game is won once both engines have agreed on this score for `WIN_PLIES`.
const WIN_SCORE: i32 = 700;
const WIN_PLIES: usize = 6;
/// A game is drawn once, after `DRAW_FROM_PLY`, scores have stayed this low for `DRAW_PLIES`.
const DRAW_SCORE: i32 = 10;
const DRAW_PLIES: usize = 12;
const DRAW_FROM_PLY: usize = 60;
/// How long a search by nodes may take before the engine is taken to have hung.
const NODES_TIMEOUT: Duration = Duration::from_secs(600);
const MAX_CLOCK_SECONDS: f64 = 1e6;
const PGN_WIDTH: usize = 79;

/// `SECONDS[+INCREMENT]`.
#[derive(Clone, Copy, Debug)]
pub struct MatchClock {
    base: Duration,
    increment: Duration,
}

impl FromStr for MatchClock {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let seconds = |text: &str| {
            let number =
                text.parse().ok().filter(|number| (0.0..=MAX_CLOCK_SECONDS).contains(number));
            number
                .map(Duration::from_secs_f64)
                .ok_or("give seconds and an increment, such as 3+0.03")
        };
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        Ok(Self { base: seconds(base)?, increment: seconds(increment)? })
    }
}

/// What every game of a match is played under.
#[derive(Clone, Copy, clap::Args)]
pub struct Rules {
    /// Each side's clock and increment, in seconds
    #[arg(long, env = "LAB_CLOCK", default_value = "3+0.03")]
    clock: MatchClock,
    /// Search this many nodes a move, with no clock
    #[arg(long, env = "LAB_MATCH_NODES")]
    nodes: Option<u64>,
    /// Play every game to its end
    #[arg(long, env = "LAB_NO_ADJUDICATION")]
    no_adjudication: bool,
    /// The book holds Chess960 positions
    #[arg(long, env = "LAB_CHESS960")]
    pub chess960: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameTermination {
    Normal,
    Adjudicated,
    /// By the loser.
    Forfeit(ForfeitCause),
}

pub struct PlayedGame {
    pub winner: Option<Color>,
    pub ending: GameTermination,
    opening: Chess,
    moves: Vec<SanPlus>,
    scores: Vec<Option<i32>>,
}

struct Referee {
    rules: Rules,
    position: Chess,
    /// The `position` command so far.
    command: String,
    clocks: ByColor<Duration>,
    keys: Vec<Zobrist64>,
    /// For White.
    scores: Vec<Option<i32>>,
    moves: Vec<SanPlus>,
}

pub fn play(rules: Rules, opening: &Chess, mut players: ByColor<&mut UciPlayer>) -> PlayedGame {
    let mut referee = Referee {
        rules,
        position: opening.clone(),
        command: format!("position fen {}", Fen::from_position(opening, EnPassantMode::Legal)),
        clocks: ByColor::new_with(|_| rules.clock.base),
        keys: vec![opening.zobrist_hash(EnPassantMode::Legal)],
        scores: Vec::new(),
        moves: Vec::new(),
    };
    let forfeit = |loser: Color, cause| (Some(!loser), GameTermination::Forfeit(cause));
    let mut verdict = Color::ALL
        .into_iter()
        .find_map(|side| Some(forfeit(side, players[side].new_game().err()?)));
    loop {
        if let Some((winner, ending)) = verdict {
            let Referee { moves, scores, .. } = referee;
            return PlayedGame { winner, ending, opening: opening.clone(), moves, scores };
        }
        let turn = referee.position.turn();
        verdict = match referee.take_turn(players[turn]) {
            Ok(()) => referee.by_the_laws().or_else(|| referee.adjudicate()),
            Err(cause) => Some(forfeit(turn, cause)),
        };
    }
}

impl Referee {
    fn take_turn(&mut self, player: &mut UciPlayer) -> Result<(), ForfeitCause> {
        let (turn, increment) = (self.position.turn(), self.rules.clock.increment);
        let (limit, time_limit) = match player.spec.nodes.or(self.rules.nodes) {
            Some(nodes) => (format!("nodes {nodes}"), NODES_TIMEOUT),
            None => {
                let [white, black, add] =
                    [self.clocks.white, self.clocks.black, increment].map(|time| time.as_millis());
                (format!("wtime {white} btime {black} winc {add} binc {add}"), self.clocks[turn])
            }
        };
        let reply = player.think(&format!("{}\ngo {limit}\n", self.command), time_limit)?;
        self.clocks[turn] = self.clocks[turn].saturating_sub(reply.elapsed) + increment;

        let mv = reply.uci.to_move(&self.position).ok_or(ForfeitCause::IllegalMove)?;
        let (keyword, mode) =
            (if self.moves.is_empty() { " moves" } else { "" }, self.position.castles().mode());
        write!(self.command, "{keyword} {}", mv.to_uci(mode)).ok();
        self.moves.push(SanPlus::from_move_and_play_unchecked(&mut self.position, mv));
        self.keys.push(self.position.zobrist_hash(EnPassantMode::Legal));
        self.scores.push(reply.score.map(|score| turn.fold_wb(score, -score)));
        Ok(())
    }

    fn by_the_laws(&self) -> Option<(Option<Color>, GameTermination)> {
        let occurrences = self.keys.iter().filter(|&key| Some(key) == self.keys.last()).count();
        let is_claimed = occurrences >= 3 || self.position.halfmoves() >= 100;
        let outcome =
            self.position.outcome().known().or(is_claimed.then_some(KnownOutcome::Draw))?;
        Some((outcome.winner(), GameTermination::Normal))
    }

    fn adjudicate(&self) -> Option<(Option<Color>, GameTermination)> {
        let lately = |plies, range: std::ops::RangeInclusive<i32>| {
            let holds = |score: &&Option<i32>| score.is_some_and(|score| range.contains(&score));
            !self.rules.no_adjudication
                && self.scores.iter().rev().take_while(holds).count() >= plies
        };
        let winner = if lately(WIN_PLIES, WIN_SCORE..=i32::MAX) {
            Some(Color::White)
        } else if lately(WIN_PLIES, i32::MIN..=-WIN_SCORE) {
            Some(Color::Black)
        } else if self.moves.len() >= DRAW_FROM_PLY && lately(DRAW_PLIES, -DRAW_SCORE..=DRAW_SCORE)
        {
            None
        } else {
            return None;
        };
        Some((winner, GameTermination::Adjudicated))
    }
}

impl PlayedGame {
    pub fn pgn(&self, round: usize, names: ByColor<&str>) -> String {
        let result = KnownOutcome::from_winner(self.winner).to_string();
        let termination = match self.ending {
            GameTermination::Normal => "normal",
            GameTermination::Adjudicated => "adjudication",
            GameTermination::Forfeit(ForfeitCause::Time) => "time forfeit",
            GameTermination::Forfeit(ForfeitCause::IllegalMove) => "rules infraction",
            GameTermination::Forfeit(ForfeitCause::Crash) => "abandoned",
        };
        let fen = Fen::from_position(&self.opening, EnPassantMode::Legal).to_string();
        let tags = [
            ("Event", "outpost-lab match"),
            ("Site", "?"),
            ("Date", "????.??.??"),
            ("Round", &round.to_string()),
            ("White", names.white),
            ("Black", names.black),
            ("Result", &result),
            ("SetUp", "1"),
            ("FEN", &fen),
            ("Termination", termination),
        ];
        let variant =
            self.opening.castles().mode().is_chess960().then_some(("Variant", "Chess960"));
        let escape = |value: &str| {
            value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ")
        };
        let tag = |(name, value)| format!("[{name} \"{}\"]\n", escape(value));
        let header: String = tags.into_iter().chain(variant).map(tag).collect();
        format!("{header}\n{}\n\n", wrap(self.numbered_moves().chain([result.clone()])))
    }

    /// Each with its engine's score in pawns, for White.
    fn numbered_moves(&self) -> impl Iterator<Item = String> {
        let first = 2 * self.opening.fullmoves().get() as usize + self.opening.turn().fold_wb(0, 1);
        (first..).zip(self.moves.iter().zip(&self.scores)).map(|(ply, (san, score))| {
            let dots = if ply % 2 == 0 { "." } else { "..." };
            let comment = score.map(|score| format!(" {{{:+.2}}}", f64::from(score) / 100.0));
            format!("{}{dots} {san}{}", ply / 2, comment.unwrap_or_default())
        })
    }
}

fn wrap(words: impl Iterator<Item = String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut().filter(|line| line.len() + word.len() < PGN_WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word),
        }
    }
    lines.join("\n")
}
