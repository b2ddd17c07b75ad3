//! Playing two engines against each other: each opening twice, with colours swapped.

mod game;
mod openings;
mod player;

use std::fs::{File, OpenOptions};
use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::{fmt, thread};

use anyhow::{Context, Result};
use clap::value_parser;
use outpost_engine::random::Random;
use serde::Serialize;
use shakmaty::{ByColor, CastlingMode, Chess, Color};

use self::game::{GameTermination, PlayedGame, Rules};
pub use self::player::PlayerSpec;
use self::player::{ForfeitCause, UciPlayer};
use crate::progress;
use crate::statistics::{Pentanomial, Sprt};

/// The first engine's colour in the two games of a pair.
const COLOURS: [Color; 2] = [Color::White, Color::Black];

#[derive(clap::Args)]
pub struct Arena {
    /// Opening positions, one FEN or EPD a line
    #[arg(long, env = "LAB_BOOK")]
    book: PathBuf,
    /// Games against each opponent, rounded up to pairs
    #[arg(long, env = "LAB_GAMES", default_value_t = 100, value_parser = value_parser!(u32).range(1..=10_000_000))]
    games: u32,
    #[command(flatten)]
    rules: Rules,
    /// Games played at once
    #[arg(long, env = "LAB_CONCURRENCY", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    concurrency: u16,
    /// Append the games to this file
    #[arg(long, env = "LAB_PGN")]
    pgn: Option<PathBuf>,
    /// Chooses the order of the openings
    #[arg(long, env = "LAB_SEED", default_value_t = 1)]
    seed: u64,
}

/// One engine's lost games that were not lost on the board.
#[derive(Default, PartialEq, Serialize)]
pub struct Forfeits {
    crashes: u32,
    illegal_moves: u32,
    time_losses: u32,
}

/// A result, for the first engine.
#[derive(Default, Serialize)]
pub struct MatchScore {
    pub names: [String; 2],
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub pairs: Pentanomial,
    pub forfeits: [Forfeits; 2],
}

impl MatchScore {
    fn add(&mut self, pair: &[PlayedGame; 2]) {
        let mut half_points = 0;
        for (record, colour) in pair.iter().zip(COLOURS) {
            let gained = record.winner.map_or(1, |winner| 2 * usize::from(winner == colour));
            *[&mut self.losses, &mut self.draws, &mut self.wins][gained] += 1;
            half_points += gained;
            if let GameTermination::Forfeit(cause) = record.ending {
                let forfeits = &mut self.forfeits[gained / 2];
                *match cause {
                    ForfeitCause::Crash => &mut forfeits.crashes,
                    ForfeitCause::IllegalMove => &mut forfeits.illegal_moves,
                    ForfeitCause::Time => &mut forfeits.time_losses,
                } += 1;
            }
        }
        self.pairs.0[half_points] += 1;
    }
}

impl fmt::Display for MatchScore {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { names: [first, second], wins, draws, losses, .. } = self;
        write!(
            f,
            "{first} against {second}: +{wins} ={draws} -{losses}, {} Elo",
            self.pairs.elo()
        )?;
        for (name, forfeits) in self.names.iter().zip(&self.forfeits) {
            let Forfeits { crashes, illegal_moves, time_losses } = forfeits;
            if *forfeits != Forfeits::default() {
                write!(
                    f,
                    "\n{name} forfeited: {crashes} by crash, {illegal_moves} by illegal move, {time_losses} on time"
                )?;
            }
        }
        Ok(())
    }
}

impl Arena {
    /// Plays all the games, or until `sprt` decides.
    pub fn play(&self, engines: [&PlayerSpec; 2], sprt: Option<Sprt>) -> Result<MatchScore> {
        let mut book =
            openings::load(&self.book, CastlingMode::from_chess960(self.rules.chess960))?;
        Random::new(self.seed).shuffle(&mut book);
        let mut pgn = self.open_pgn()?;
        let mut tally =
            MatchScore { names: engines.map(|spec| spec.name.clone()), ..MatchScore::default() };
        let (pairs, next_pair) = (self.games.div_ceil(2) as usize, AtomicUsize::new(0));
        let next_opening = || {
            Some(next_pair.fetch_add(1, Relaxed))
                .filter(|&pair| pair < pairs)
                .map(|pair| &book[pair % book.len()])
        };
        let bar = progress::bar(2 * pairs as u64, "games");
        thread::scope(|scope| {
            let (sender, results) = mpsc::sync_channel(0);
            for sender in vec![sender; self.concurrency.into()] {
                scope.spawn(move || {
                    let mut worker = PairPlayer { rules: self.rules, engines, players: None };
                    while let Some(opening) = next_opening()
                        && sender.send(worker.play_pair(opening)).is_ok()
                    {}
                });
            }
            for (round, pair) in (1..).zip(results) {
                let pair = pair?;
                tally.add(&pair);
                if let Some(file) = &mut pgn {
                    write_pair(file, round, &pair, engines).context("cannot write the games")?;
                }
                bar.inc(2);
                bar.set_message(format!("{} Elo", tally.pairs.elo()));
                if sprt.is_some_and(|sprt| sprt.judge(&tally.pairs).passed.is_some()) {
                    break;
                }
            }
            bar.finish_and_clear();
            Ok(tally)
        })
    }

    fn open_pgn(&self) -> Result<Option<File>> {
        let open = |path: &PathBuf| {
            let file = OpenOptions::new().append(true).create(true).open(path);
            file.with_context(|| format!("cannot write {}", path.display()))
        };
        self.pgn.as_ref().map(open).transpose()
    }
}

fn seat<T>(first_plays: Color, [first, second]: [T; 2]) -> ByColor<T> {
    match first_plays {
        Color::White => ByColor { white: first, black: second },
        Color::Black => ByColor { white: second, black: first },
    }
}

fn write_pair(
    file: &mut File,
    round: usize,
    pair: &[PlayedGame; 2],
    engines: [&PlayerSpec; 2],
) -> Result<()> {
    for (record, colour) in pair.iter().zip(COLOURS) {
        let names = seat(colour, engines.map(|spec| spec.name.as_str()));
        file.write_all(record.pgn(round, names).as_bytes())?;
    }
    Ok(())
}

/// Two processes that play game after game, and are replaced after a forfeit.
struct PairPlayer<'a> {
    rules: Rules,
    engines: [&'a PlayerSpec; 2],
    players: Option<[UciPlayer; 2]>,
}

impl PairPlayer<'_> {
    fn play_pair(&mut self, opening: &Chess) -> Result<[PlayedGame; 2]> {
        Ok([self.play(opening, COLOURS[0])?, self.play(opening, COLOURS[1])?])
    }

    fn play(&mut self, opening: &Chess, first_plays: Color) -> Result<PlayedGame> {
        let start = |index: usize| UciPlayer::start(self.engines[index], self.rules.chess960);
        let mut players = match self.players.take() {
            Some(players) => players,
            None => [start(0)?, start(1)?],
        };
        let record = game::play(self.rules, opening, seat(first_plays, players.each_mut()));
        self.players = (!matches!(record.ending, GameTermination::Forfeit(_))).then_some(players);
        Ok(record)
    }
}
