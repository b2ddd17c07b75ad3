//! The `outpost-hub` program.

fn main() -> std::process::ExitCode {
    outpost_node::become_engine_if_asked();
    outpost_hub::main()
}
