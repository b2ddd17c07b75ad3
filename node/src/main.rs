//! Lends this machine's chess engines to an Outpost hub.

fn main() -> std::process::ExitCode {
    outpost_node::main()
}
