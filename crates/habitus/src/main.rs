fn main() -> std::process::ExitCode {
    habitus::command_line(habitus_learners::ALL)
}
