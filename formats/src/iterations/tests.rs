use std::sync::LazyLock;

use super::*;
use crate::uci::EngineOutput;

static START: LazyLock<Game> = LazyLock::new(Game::default);

fn exact() -> SearchTerms<'static> {
    SearchTerms { game: &START, searchmoves: &[], multipv: 1, depth: 9, nodes: None, exact: true }
}

fn tuned() -> SearchTerms<'static> {
    SearchTerms { exact: false, ..exact() }
}

/// Each line of the blocks as `depth moves`.
fn text(blocks: impl IntoIterator<Item = Vec<Line>>) -> Vec<String> {
    let text = |line: Line| {
        line.pv.iter().fold(line.depth.to_string(), |text, uci| format!("{text} {uci}"))
    };
    blocks.into_iter().flatten().map(text).collect()
}

fn push_at(filter: &mut IterationFilter, ms: u64, fields: &str) -> Vec<String> {
    match EngineOutput::parse(&format!("info {fields}")) {
        EngineOutput::Info(info) => text(filter.push(info, Duration::from_millis(ms))),
        other => panic!("{other:?}"),
    }
}

/// All that is reported of a whole search.
fn reports(terms: SearchTerms, lines: &[&str], stop_was_sent: bool) -> Vec<String> {
    let mut filter = IterationFilter::new(terms);
    let mut all: Vec<_> = lines.iter().flat_map(|line| push_at(&mut filter, 0, line)).collect();
    all.extend(text(filter.finish(stop_was_sent, Duration::ZERO)));
    all
}

#[test]
fn an_exact_search_holds_a_block_until_a_greater_depth_is_named() {
    let mut filter = IterationFilter::new(exact());
    assert!(push_at(&mut filter, 0, "depth 1 score cp 1 pv e2e4").is_empty());
    assert!(push_at(&mut filter, 0, "depth 1 score cp 2 pv d2d4").is_empty());
    assert_eq!(push_at(&mut filter, 0, "depth 2 currmove d2d4"), ["1 d2d4"]);
}

#[test]
fn the_last_block_counts_only_if_depth_alone_ended_the_search() {
    let lines = ["depth 1 score cp 1 pv e2e4", "depth 2 score cp 1 pv d2d4"];
    assert_eq!(reports(exact(), &lines, false), ["1 e2e4", "2 d2d4"]);
    assert_eq!(reports(exact(), &lines, true), ["1 e2e4"]);
    assert_eq!(reports(SearchTerms { nodes: Some(99), ..exact() }, &lines, false), ["1 e2e4"]);
}

#[test]
fn only_the_first_block_may_overshoot_the_node_limit() {
    let lines =
        ["depth 1 nodes 20 score cp 1 pv e2e4", "depth 2 nodes 40 score cp 1 pv d2d4", "depth 3"];
    assert_eq!(reports(SearchTerms { nodes: Some(10), ..exact() }, &lines, false), ["1 e2e4"]);
}

#[test]
fn a_block_needs_every_rank_at_one_depth_with_distinct_moves() {
    let terms = SearchTerms { multipv: 2, ..exact() };
    let with = |second| reports(terms, &["depth 2 multipv 1 score cp 1 pv e2e4", second], false);
    assert_eq!(with("depth 2 multipv 2 score cp 0 pv d2d4"), ["2 e2e4", "2 d2d4"]);
    for broken in [
        "depth 1 multipv 2 score cp 0 pv d2d4",
        "depth 2 multipv 2 score cp 0 pv e2e4",
        "depth 2 multipv 2 score cp 0 upperbound pv d2d4",
        "depth 2 multipv 2 score cp 0 pv d2d5",
    ] {
        assert!(with(broken).is_empty(), "{broken}");
    }
}

#[test]
fn searchmoves_limit_the_lines_and_an_illegal_move_ends_one() {
    let searchmoves = ["d2d4".parse().unwrap()];
    let terms = SearchTerms { searchmoves: &searchmoves, multipv: 3, ..exact() };
    let lines = ["depth 1 score cp 1 pv e2e4", "depth 2 score cp 1 pv d2d4 d7d5 d4d5 g8f6"];
    assert_eq!(reports(terms, &lines, false), ["2 d2d4 d7d5"]);
}

#[test]
fn a_tuned_search_reports_at_once_but_repeats_a_depth_slowly() {
    let mut filter = IterationFilter::new(tuned());
    assert_eq!(push_at(&mut filter, 0, "depth 1 score cp 1 pv e2e4"), ["1 e2e4"]);
    assert!(push_at(&mut filter, 99, "depth 1 score cp 2 pv d2d4").is_empty());
    assert_eq!(push_at(&mut filter, 100, "depth 1 score cp 3 pv c2c4"), ["1 c2c4"]);
    assert!(push_at(&mut filter, 101, "depth 10 score cp 3 pv c2c4").is_empty());
    assert!(filter.is_at_depth_limit());
}

#[test]
fn a_tuned_search_with_no_whole_block_ends_with_its_best_line() {
    let terms = SearchTerms { multipv: 2, ..tuned() };
    assert_eq!(reports(terms, &["depth 4 score cp 1 pv e2e4"], true), ["4 e2e4"]);
}

#[test]
fn a_tuned_search_ends_with_its_latest_lines_even_if_they_are_shallower() {
    let lines = ["depth 7 nodes 10 score cp 1 pv e2e4", "depth 6 nodes 20 score cp 2 pv d2d4"];
    assert_eq!(reports(tuned(), &lines, false), ["7 e2e4", "6 d2d4"]);
}

#[test]
fn a_depth_that_rises_and_falls_is_thinned_like_one_that_repeats() {
    let lines = ["depth 7 score cp 1 pv e2e4", "depth 6 score cp 2 pv d2d4"].repeat(50);
    assert_eq!(reports(tuned(), &lines, false), ["7 e2e4", "6 d2d4"]);
}
