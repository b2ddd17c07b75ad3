//! `tree-engine`: plays the move that an analysis tree chooses, for matches by nodes.
//!
//! `go nodes N` gives each slot N nodes, spent in equal rounds. As on a pool node, every search
//! starts with an empty hash table. The slots take turns on one thread, so only nodes count.

use std::{io, sync::Arc, thread};

use anyhow::{Context, Result, anyhow};
use outpost_engine::board::GameState;
use outpost_engine::nnue::Network;
use outpost_engine::search::{
    STACK_SIZE, SearchProgress, Searcher, Signals, ThinkingLimits, mate_in,
};
use outpost_prepare::tree::{Tree, TreeShape};
use outpost_prepare::{Evaluated, Plan, PlannedSearch};
use outpost_protocol::{Game, Line, STANDARD_FEN, Score, client::Verification, tree::TreeOptions};

#[derive(Clone, Copy, clap::Args)]
pub struct Args {
    /// Searches at once
    #[arg(long, default_value_t = 16)]
    slots: usize,
    /// Searches one after another on each slot
    #[arg(long, default_value_t = 6, value_parser = clap::value_parser!(u64).range(1..=1000))]
    rounds: u64,
    /// Moves that each search scores
    #[arg(long, default_value_t = TreeShape::default().lines)]
    lines: u32,
    /// What a ply costs, in hundredths of a point of win percent
    #[arg(long, default_value_t = TreeShape::default().ply_cost)]
    ply_cost: u32,
}

pub fn run(args: Args) -> Result<()> {
    let player = thread::Builder::new().stack_size(STACK_SIZE).spawn(move || speak(args))?;
    player.join().map_err(|_| anyhow!("the search panicked"))?
}

fn speak(args: Args) -> Result<()> {
    let (mut searcher, mut game) = (Searcher::new(1, Some(Network::embedded()))?, Game::default());
    for command in io::stdin().lines() {
        match command?.split_whitespace().collect::<Vec<_>>()[..] {
            ["uci"] => println!("id name Outpost tree\nuciok"),
            ["isready"] => println!("readyok"),
            ["position", ref words @ ..] => game = read_position(words)?,
            ["go", "nodes", nodes] => choose(&mut searcher, &game, args, nodes.parse()?)?,
            ["go", ..] => return Err(anyhow!("a tree is limited by nodes alone")),
            ["quit"] => break,
            _ => {}
        }
    }
    Ok(())
}

fn read_position(words: &[&str]) -> Result<Game> {
    let mut parts = words.split(|word| *word == "moves");
    let fen = parts.next().and_then(|start| start.strip_prefix(&["fen"])).map(|fen| fen.join(" "));
    let moves = parts.flatten().map(|word| word.parse()).collect::<Result<Vec<_>, _>>()?;
    Ok(Game::new(fen.as_deref().unwrap_or(STANDARD_FEN), &moves, false)?)
}

fn choose(searcher: &mut Searcher, game: &Game, args: Args, nodes: u64) -> Result<()> {
    let options = TreeOptions::builder().fen(game.start_fen()).moves(game.uci_moves());
    let options = options.chess960(false).positions(u64::MAX).standing(false).build();
    let mut tree = Tree::new(options, Arc::default())?;
    tree.shape = TreeShape { lines: args.lines, ply_cost: args.ply_cost };
    for _ in 0..args.rounds {
        for planned in tree.next(args.slots) {
            tree.begin(&planned);
            tree.finish(&planned, search(searcher, &planned, nodes / args.rounds)?);
        }
    }
    let best = tree.moves(&[]).into_iter().next().context("the tree has no move")?;
    let score = match best.score {
        Score::Cp(cp) => format!("cp {cp}"),
        Score::Mate(moves) => format!("mate {moves}"),
    };
    println!("info depth 1 score {score} pv {0}\nbestmove {0}", best.uci);
    Ok(())
}

fn search(searcher: &mut Searcher, planned: &PlannedSearch, nodes: u64) -> Result<Evaluated> {
    let game = GameState::new(planned.game.fen().parse()?);
    let mut limits = ThinkingLimits::default();
    (limits.nodes, limits.multipv) = (Some(nodes), planned.lines as usize);
    limits.searchmoves = game.position().legal_moves();
    limits
        .searchmoves
        .retain(|mv| planned.among.iter().any(|uci| uci.to_string() == mv.uci(false).to_string()));
    let mut last = Vec::new();
    searcher.clear();
    searcher.search(&game, &limits, &Signals::default(), &mut |progress| {
        if let SearchProgress::Finished { iteration, .. } = progress {
            last = iteration.lines.to_vec();
        }
    });
    let lines = last.into_iter().map(|line| {
        let pv = line.moves.iter().map(|mv| mv.uci(false).to_string().parse());
        let score = mate_in(line.score).map_or(Score::Cp(line.score), Score::Mate);
        Ok(Line::builder().depth(1).score(score).pv(pv.collect::<Result<_, _>>()?).build())
    });
    Ok(Evaluated { lines: lines.collect::<Result<_>>()?, verification: Verification::Trusted })
}
