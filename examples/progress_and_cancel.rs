//! Watches a long count from another thread, as a user interface would, and then cancels it.

use std::sync::mpsc::channel;

use quadrille::queens::{Error, Puzzle};
use quadrille::{Control, Stopped};

fn main() -> Result<(), Error> {
    let (reporter, reports) = channel();
    let control = Control::new().with_progress(move |progress| _ = reporter.send(progress));
    let canceller = control.canceller();
    let counting = std::thread::spawn(move || Puzzle::new(18)?.count(&control));

    let mut percentages =
        reports.iter().filter_map(|report| Some(100 * report.done / report.total?));
    if let Some(percent) = percentages.find(|&percent| percent >= 2) {
        println!("{percent}% is done, and that will do");
        canceller.cancel();
    }

    match counting.join().expect("a search does not panic") {
        Ok(count) => println!("{count} solutions"),
        Err(Error::Stopped(Stopped::Cancelled)) => println!("cancelled"),
        Err(error) => return Err(error),
    }
    Ok(())
}
