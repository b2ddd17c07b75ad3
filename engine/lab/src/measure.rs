//! `match` and `rating`.

use std::{fmt, str::FromStr};

use anyhow::Result;
use serde::Serialize;

use crate::arena::{Arena, MatchScore, PlayerSpec};
use crate::statistics::{Estimate, Sprt, SprtResult, most_likely_rating};

const MAX_RATING: u16 = 5000;

#[derive(clap::Args)]
pub struct MatchArgs {
    /// PROGRAM[,OPTION=VALUE]... Besides UCI options there are name=, arg= and nodes=
    first: PlayerSpec,
    /// The opponent, in the same form
    second: PlayerSpec,
    /// Stop once the difference is shown to be nearer one of two Elo values, such as 0,20
    #[arg(long, env = "LAB_SPRT", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    #[command(flatten)]
    arena: Arena,
}

#[derive(Serialize)]
pub struct MatchResult {
    #[serde(flatten)]
    tally: MatchScore,
    #[serde(flatten)]
    difference: Estimate,
    sprt: Option<SprtResult>,
}

impl fmt::Display for MatchResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.tally)?;
        self.sprt.as_ref().map_or(Ok(()), |sprt| write!(f, "\n{sprt}"))
    }
}

pub fn play_match(args: &MatchArgs) -> Result<MatchResult> {
    let tally = args.arena.play([&args.first, &args.second], args.sprt)?;
    let sprt = args.sprt.map(|sprt| sprt.judge(&tally.pairs));
    Ok(MatchResult { difference: tally.pairs.elo(), sprt, tally })
}

#[derive(Clone)]
struct Opponent {
    rating: u16,
    engine: PlayerSpec,
}

impl FromStr for Opponent {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (rating, engine) = text.split_once(':').unwrap_or_default();
        let rating = rating.parse().ok().filter(|&rating| rating <= MAX_RATING);
        let rating = rating.ok_or_else(|| {
            format!("start with a rating up to {MAX_RATING}, as in 2950:glaurung")
        })?;
        Ok(Self { rating, engine: engine.parse()? })
    }
}

#[derive(clap::Args)]
pub struct RatingArgs {
    /// PROGRAM[,OPTION=VALUE]... Besides UCI options there are name=, arg= and nodes=
    engine: PlayerSpec,
    /// RATING:PROGRAM[,OPTION=VALUE]...
    #[arg(required = true)]
    opponents: Vec<Opponent>,
    #[command(flatten)]
    arena: Arena,
}

#[derive(Serialize)]
pub struct RatingResult {
    matches: Vec<MatchScore>,
    rating: Option<Estimate>,
}

impl fmt::Display for RatingResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.matches.iter().try_for_each(|tally| writeln!(f, "{tally}"))?;
        match self.rating {
            Some(rating) => write!(f, "rating {rating}"),
            None => write!(f, "no rating: one side won every game; choose closer opponents"),
        }
    }
}

pub fn rate(args: &RatingArgs) -> Result<RatingResult> {
    let (mut matches, mut results) = (Vec::new(), Vec::new());
    for opponent in &args.opponents {
        let tally = args.arena.play([&args.engine, &opponent.engine], None)?;
        results.push((opponent.rating.into(), tally.pairs));
        matches.push(tally);
    }
    Ok(RatingResult { matches, rating: most_likely_rating(&results) })
}
