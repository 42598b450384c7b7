fn main() -> std::process::ExitCode {
    sinkspec::internal::main()
}
