//! `outpost tablebase`: the exact result of an endgame and of each of its moves.

use std::{
    io::{self, Write},
    time::Duration,
};

use anyhow::{Result, ensure};
use outpost_protocol::{
    Game,
    shakmaty::{Color, Position},
    tablebase::{Category, TableAnswer, TableVerdict},
};
use serde_json::json;

use super::{api::HubApi, position::PositionArgs, settings::Settings, show};

/// No table has more.
const MAX_MEN: usize = 7;
/// How long an analysis waits for the verdict that ends it.
const PATIENCE: Duration = Duration::from_secs(5);

pub async fn run(args: PositionArgs, settings: &Settings, json: bool) -> Result<()> {
    let game = args.game()?;
    let (answer, mut out) = (look_up(settings, &game).await?, io::stdout());
    if json {
        return Ok(writeln!(out, "{}", json!(answer))?);
    }
    let turn = game.position().turn();
    ensure!(answer.verdict.category != Category::Unknown, "the hub has no table for this position");
    writeln!(out, "{}.", verdict(&answer.verdict, turn))?;
    for m in &answer.moves {
        writeln!(out, "{:14} {}", show::numbered(&game, &[m.uci]), verdict(&m.verdict, !turn))?;
    }
    Ok(())
}

/// One sentence, if the hub has tables and they have the position.
pub async fn summary(settings: &Settings, game: &Game) -> Option<String> {
    let is_small = game.position().board().occupied().count() <= MAX_MEN;
    let answer = tokio::time::timeout(PATIENCE, is_small.then(|| look_up(settings, game))?)
        .await
        .ok()?
        .ok()?;
    let best = answer.moves.first().filter(|_| answer.verdict.category != Category::Unknown)?;
    let verdict = verdict(&answer.verdict, game.position().turn());
    Some(format!("Tablebase: {verdict}; {} keeps that.", show::numbered(game, &[best.uci])))
}

async fn look_up(settings: &Settings, game: &Game) -> Result<TableAnswer> {
    let api = HubApi::new(settings)?;
    api.call(api.get(&["tablebase"]).query(&[("fen", game.fen())])).await
}

fn verdict(verdict: &TableVerdict, turn: Color) -> String {
    let winner = show::side(if verdict.category > Category::Draw { turn } else { !turn });
    let distance = match (verdict.dtm, verdict.dtz) {
        (Some(0), _) => " by checkmate".to_owned(),
        (Some(plies), _) => format!(", with mate in {}", plies.unsigned_abs().div_ceil(2)),
        (None, Some(plies)) => format!(
            ", with a capture, pawn move or mate in {}",
            show::plural(plies.unsigned_abs().div_ceil(2).into(), "move")
        ),
        (None, None) => String::new(),
    };
    match verdict.category {
        Category::Win | Category::Loss => format!("{winner} wins{distance}"),
        Category::MaybeWin | Category::MaybeLoss => {
            format!("{winner} wins unless the fifty-move rule intervenes{distance}")
        }
        Category::CursedWin | Category::BlessedLoss => "Draw by the fifty-move rule".to_owned(),
        Category::Draw => "Draw".to_owned(),
        Category::Unknown => "Not in the tables".to_owned(),
    }
}
