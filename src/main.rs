fn main() -> std::process::ExitCode {
    sinkspec::cli::main()
}
