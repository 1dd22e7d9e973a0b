//! The `sandtable` command.

// Training makes many short-lived tensors, and runs about twice as fast with this allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    sandtable::main()
}
