// A request makes hundreds of small allocations, and many are freed on another thread.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    habitus::command_line(habitus_learners::ALL)
}
