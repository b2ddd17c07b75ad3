//! The engine as a program.

use std::{error::Error, io::stdout, process::ExitCode};

use clap::{Parser, Subcommand, value_parser};
use outpost_engine::bench::{self, Bench};
use outpost_engine::endgames::Compose;
use outpost_engine::nnue::Network;
use outpost_engine::search::{MAX_DEPTH, STACK_SIZE, Searcher};
use outpost_engine::simd::InstructionSet;
use outpost_engine::solve::Solve;

/// Outpost's chess engine. With no command it speaks UCI.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Search a fixed set of positions, and print the node count and speed
    Bench(BenchArgs),
    /// Prove or refute a chess problem, and print every solution with its play
    Solve(Solve),
    /// Print positions with a mate in exactly so many moves, by one key
    Compose(Compose),
}

#[derive(clap::Args)]
struct BenchArgs {
    /// How deep to search each position
    #[arg(long, env = "BENCH_DEPTH", default_value_t = bench::DEFAULT_DEPTH, value_parser = value_parser!(i32).range(1..=MAX_DEPTH.into()))]
    depth: i32,
    /// With more than one, the node count varies
    #[arg(long, env = "BENCH_THREADS", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// The instructions to use: scalar, avx2, avx512 or neon
    #[arg(long, env = "BENCH_SIMD", default_value_t = InstructionSet::best())]
    simd: InstructionSet,
    /// Use the hand-written evaluation
    #[arg(long, env = "BENCH_NO_NNUE")]
    no_nnue: bool,
    /// Print the result as JSON
    #[arg(long, env = "BENCH_JSON")]
    json: bool,
}

fn bench(args: &BenchArgs) -> Result<(), Box<dyn Error>> {
    let mut searcher = Searcher::new(16, (!args.no_nnue).then(Network::embedded))?;
    (searcher.threads, searcher.instructions) = (args.threads.into(), args.simd);
    let (depth, simd) = (args.depth, args.simd);
    let search = move || Bench::run(&mut searcher, depth);
    let thread = std::thread::Builder::new().stack_size(STACK_SIZE).spawn(search)?;
    let bench = thread.join().map_err(|_| "the search failed")?;
    let (nodes, nps) = (bench.nodes, bench.nodes_per_second());
    if args.json {
        println!(r#"{{"nodes":{nodes},"nps":{nps},"simd":"{simd}"}}"#);
    } else {
        println!("{nodes} nodes {nps} nps ({simd})");
    }
    Ok(())
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        None => return outpost_engine::run_uci(),
        Some(Command::Bench(args)) => bench(&args),
        Some(Command::Solve(args)) => args.run(&mut stdout().lock()),
        Some(Command::Compose(args)) => args.run(&mut stdout().lock()).map_err(Into::into),
    };
    if let Err(error) = outcome {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
