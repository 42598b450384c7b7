//! Measures the suite: each deliberately faulty sink must be caught, and no sound one accused.
//!
//! `sink/` is a plain sink that shares no code with the reference, with the mistakes of `catalog/` behind
//! switches. The tests point `sinkspec check` at this same program, run as `--serve NAME`.

mod catalog;
mod causes;
mod check;
#[cfg(target_os = "linux")]
mod disk;
mod house;
mod serve;
mod sink;
mod switch;
mod trials;

use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.as_slice() {
        [flag, name] if flag == "--serve" => status_of(switch::select(name).and_then(|()| serve::run())),
        [flag, habits] if flag == "--house" => status_of(house::serve(habits)),
        #[cfg(target_os = "linux")]
        [flag, name] if flag == "--disk" => status_of(disk::serve(name)),
        #[cfg(target_os = "linux")]
        [flag, path] if flag == "--sync" => status_of(disk::sync_for_parent(path)),
        _ => {
            let trials = trials::all().into_iter().chain(causes::all()).chain(house::all());
            #[cfg(target_os = "linux")]
            let trials = trials.chain(disk::trials());
            libtest_mimic::run(&libtest_mimic::Arguments::from_args(), trials.collect()).exit_code()
        }
    }
}

fn status_of(served: sink::Result<()>) -> ExitCode {
    match served {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
