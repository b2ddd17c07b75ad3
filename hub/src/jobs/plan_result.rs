//! Writes a repertoire's findings or a tree as JSON lines, PGN or CSV.

use outpost_formats::spreadsheet::{BYTE_ORDER_MARK, row};
use outpost_prepare::{repertoire::annotate, tree::Tree};
use outpost_protocol::{
    Uci,
    jobs::{Job, ResultFormat},
    repertoire::Finding,
    tree::TreeMove,
};

use super::{
    result::{cell, line, score_cells},
    stored_plan::StoredPlan,
};

const FINDING_COLUMNS: &str =
    "finding line san cp mate chance verdict explanation build verification";
const MOVE_COLUMNS: &str = "uci san cp mate positions pv build verification";

pub fn findings_text(
    stored: &StoredPlan,
    findings: &[Finding],
    format: ResultFormat,
) -> anyhow::Result<String> {
    let cells = |it: &Finding| {
        let [cp, mate] = score_cells(it.score);
        let (verdict, explanation) = (cell(it.verdict()), cell(&it.explanation));
        row([
            cell(it.finding),
            cell(&it.text),
            cell(&it.san),
            cp,
            mate,
            cell(it.chance),
            verdict,
            explanation,
            cell(&it.build),
            cell(it.verification),
        ])
    };
    Ok(match format {
        ResultFormat::Pgn => annotate(&stored.chapters()?, findings),
        ResultFormat::Csv => table(FINDING_COLUMNS, findings.iter().map(cells)),
        _ => findings.iter().map(line).collect(),
    })
}

pub fn tree_text(tree: &Tree, job: &Job, format: ResultFormat) -> String {
    let cells = |it: &TreeMove| {
        let ([cp, mate], pv) =
            (score_cells(Some(it.score)), Vec::from_iter(it.pv.iter().map(Uci::to_string)));
        row([
            cell(it.uci),
            cell(&it.san),
            cp,
            mate,
            cell(it.positions),
            pv.join(" "),
            cell(&it.build),
            cell(it.verification),
        ])
    };
    match format {
        ResultFormat::Pgn => tree.to_pgn(&job.name),
        ResultFormat::Csv => table(MOVE_COLUMNS, tree_moves(tree, job, &[]).iter().map(cells)),
        _ => tree_moves(tree, job, &[]).iter().map(line).collect(),
    }
}

/// The moves after `line`, with the build that searched them.
pub fn tree_moves(tree: &Tree, job: &Job, line: &[Uci]) -> Vec<TreeMove> {
    let mut moves = tree.moves(line);
    moves.iter_mut().for_each(|m| m.build.clone_from(&job.build));
    moves
}

fn table(columns: &str, rows: impl Iterator<Item = String>) -> String {
    [BYTE_ORDER_MARK.to_owned(), row(columns.split(' '))].into_iter().chain(rows).collect()
}
