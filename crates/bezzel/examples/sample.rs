//! Forecasts a count of queens on one core from a sample of its parts, and shows the work in it.
//!
//! ```text
//! cargo run --release -p bezzel --features unstable-sampling --example sample -- N [PARTS [ROWS [OFFSET]]]
//! cargo run --release -p bezzel --features unstable-sampling --example sample -- N heaviest
//! ```
//!
//! The first form times `ROWS` odd row sets in each of `PARTS` parts; another `OFFSET`, from 0 to
//! 1, picks other parts. The second runs the parts with the longest lists and prints the peak
//! memory, on Linux.

use std::collections::BTreeMap;
use std::error::Error;

use bezzel::sampling::{self, Sample};

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let arg = |i: usize, default: &'static str| args.get(i).map_or(default, String::as_str);
    let size = arg(0, "")
        .parse()
        .ok()
        .filter(|size| (8..=32).contains(size))
        .ok_or("give a size from 8 to 32")?;
    if arg(1, "") == "heaviest" {
        println!("planned: {} kB", sampling::run_heaviest(size)? >> 10);
        let status = std::fs::read_to_string("/proc/self/status")?;
        status.lines().filter(|line| line.starts_with("VmHWM")).for_each(|line| println!("{line}"));
        return Ok(());
    }
    let (parts, rows, offset) =
        (arg(1, "40").parse()?, arg(2, "4").parse()?, arg(3, "0.5").parse()?);
    let mut samples = Vec::new();
    sampling::sample(size, parts, offset, rows, |sample| samples.push(sample))?;

    let mut groups = BTreeMap::<_, Vec<_>>::new();
    samples
        .iter()
        .for_each(|sample| groups.entry(sample.crowded_queens).or_default().push(*sample));
    println!(
        "queens  parts   seconds   planned  dense visits  sparse visits  sparse hits   entries"
    );
    groups.iter().for_each(|(queens, samples)| print_row(&queens.to_string(), samples));
    print_row("all", &samples);
    let (count, total) =
        (samples.len() as f64, samples.iter().map(|sample| sample.seconds).sum::<f64>());
    let squares: f64 = samples.iter().map(|sample| (sample.seconds - total / count).powi(2)).sum();
    println!(
        "{total:.0} s, with a standard error of {:.0}%",
        100.0 * (squares * count / (count - 1.0)).sqrt() / total
    );
    Ok(())
}

fn print_row(name: &str, samples: &[Sample]) {
    let sum = |field: &dyn Fn(&Sample) -> f64| samples.iter().map(field).sum::<f64>();
    let [dense, sparse, hits, entries] = [0, 1, 2, 3].map(|i| sum(&|sample| sample.work[i]));
    let (seconds, planned) = (sum(&|sample| sample.seconds), sum(&|sample| sample.planned_seconds));
    println!(
        "{name:>6} {:6} {seconds:9.2e} {planned:9.2e} {dense:13.2e} {sparse:14.2e} {hits:12.2e} {entries:9.2e}",
        samples.len()
    );
}
