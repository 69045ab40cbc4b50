//! Progress on stderr: a bar on a terminal, and elsewhere a plain line each minute.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use bezzel::Progress;

use crate::failure::Failure;
use crate::signals::Signals;

/// A count that ends sooner than this shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(400);
const BAR_INTERVAL: Duration = Duration::from_millis(100);
const LINE_INTERVAL: Duration = Duration::from_secs(60);
const MAX_BAR_CELLS: usize = 36;
/// The room for the figures, so that the bar keeps its length as they change.
const FIGURES_WIDTH: usize = 40;
/// The bar stops short of the edge, or the echo of a Ctrl-C would wrap and strand it on screen.
const MARGIN: usize = 3;

/// Runs a long call of the library, with a callback that shows its progress and heeds signals.
pub fn watch<T>(
    size: usize,
    signals: &Signals,
    task: impl FnOnce(&mut dyn FnMut(Progress) -> ControlFlow<()>) -> Result<T, bezzel::Error>,
) -> Result<T, Failure> {
    Ok(signals.deferred(|| {
        let mut reporter = Reporter::new(format!("N = {size}"));
        task(&mut |progress| {
            if signals.received() {
                return ControlFlow::Break(());
            }
            reporter.show(progress);
            ControlFlow::Continue(())
        })
    })??)
}

/// Shows one task's progress, and takes its bar away when dropped.
pub struct Reporter {
    label: String,
    /// When to show something next.
    due: Duration,
    /// How many characters of the terminal's line the bar has covered.
    covered: usize,
}

impl Reporter {
    pub fn new(label: String) -> Self {
        Self { label, due: BAR_DELAY, covered: 0 }
    }

    /// Progress that cannot be written is no reason to stop the count, so this never fails.
    pub fn show(&mut self, progress: Progress) {
        let Progress { fraction, elapsed, remaining, .. } = progress;
        if elapsed < self.due || fraction >= 1.0 {
            return;
        }
        let figures = figures(fraction, elapsed, remaining);
        if io::stderr().is_terminal() {
            self.due = elapsed + BAR_INTERVAL;
            self.draw_bar(fraction, &figures);
        } else if elapsed < LINE_INTERVAL {
            self.due = LINE_INTERVAL;
        } else {
            self.due = elapsed + LINE_INTERVAL;
            let _ = io::stderr().write_all(format!("{}: {figures}\n", self.label).as_bytes());
        }
    }

    fn draw_bar(&mut self, fraction: f64, figures: &str) {
        let columns = terminal_size::terminal_size_of(io::stderr()).map_or(80, |size| size.0.0);
        let width = usize::from(columns).saturating_sub(MARGIN);
        let label = &self.label;
        let cells = width.saturating_sub(label.len() + FIGURES_WIDTH + 2).min(MAX_BAR_CELLS);
        let line = if cells < 5 {
            self.covered = width;
            format!("\r{figures:width$.width$}")
        } else {
            self.covered = label.len() + cells + FIGURES_WIDTH + 2;
            let bar = bar(fraction, cells);
            format!("\r{label} {bar} {figures:FIGURES_WIDTH$.FIGURES_WIDTH$}")
        };
        let _ = anstream::stderr().write_all(line.as_bytes());
    }
}

impl Drop for Reporter {
    fn drop(&mut self) {
        if self.covered > 0 {
            let blanks = " ".repeat(self.covered + "^C".len());
            let _ = write!(io::stderr(), "\r{blanks}\r");
        }
    }
}

fn bar(fraction: f64, cells: usize) -> String {
    let done = (fraction * cells as f64) as usize;
    if AutoStream::choice(&io::stderr()) == ColorChoice::Never {
        return "#".repeat(done) + &"-".repeat(cells - done);
    }
    let (bright, faint) = (AnsiColor::Cyan.on_default(), Style::new().dimmed());
    let (done, left) = ("━".repeat(done), "─".repeat(cells - done));
    format!("{bright}{done}{bright:#}{faint}{left}{faint:#}")
}

fn figures(fraction: f64, elapsed: Duration, remaining: Option<Duration>) -> String {
    // Rounded down, so that 100% is never shown of unfinished work.
    let done = format!("{:.1}% in {}", (fraction * 1000.0).floor() / 10.0, span(elapsed));
    match remaining {
        Some(left) => format!("{done}, {} left", span(left.max(Duration::from_secs(1)))),
        None => done,
    }
}

/// A length of time, to the precision that someone who waits for it cares about.
pub fn span(time: Duration) -> String {
    let seconds = time.as_secs();
    let (minutes, hours, days) = (seconds / 60, seconds / 3600, seconds / 86_400);
    match () {
        () if minutes == 0 => format!("{seconds} s"),
        () if minutes < 10 => format!("{minutes} min {} s", seconds % 60),
        () if hours == 0 => format!("{minutes} min"),
        () if days < 2 => format!("{hours} h {} min", minutes % 60),
        () if days < 730 => format!("{days} days"),
        () => format!("{} years", days / 365),
    }
}

/// A forecast that is good to an order of magnitude, and claims no more.
pub fn rough_span(time: Duration) -> &'static str {
    match time.as_secs() / 86_400 {
        0..2 => "hours",
        2..14 => "days",
        14..60 => "weeks",
        60..730 => "months",
        730..7300 => "years",
        7300..73_000 => "decades",
        _ => "centuries",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_takes_the_unit_that_suits_it() {
        let spans = [59, 61, 1800, 3660, 200_000, 100_000_000].map(Duration::from_secs).map(span);
        assert_eq!(spans, ["59 s", "1 min 1 s", "30 min", "1 h 1 min", "2 days", "3 years"]);
    }

    #[test]
    fn unfinished_work_never_reads_as_finished() {
        let line = figures(0.99999, Duration::from_secs(7), Some(Duration::ZERO));
        assert_eq!(line, "99.9% in 7 s, 1 s left");
    }
}
