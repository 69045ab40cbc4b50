//! `bezzel merge`: the total of some ledgers, or how far their count has come.

use std::io::{self, Write};
use std::path::PathBuf;

use bezzel::ledger::{Ledgers, Place, Record, Shard};
use bezzel::{CountOptions, Counts};
use serde_json::{Value, json};

use super::{note, note_each, parts, warn_of_damage};
use crate::args::ThreadArgs;
use crate::count::count_fields;
use crate::failure::{Failure, Outcome, Status};
use crate::progress;
use crate::signals::Signals;

const EXAMPLES: &str = "\
Examples:
  bezzel merge q23-*.ledger            the total, or the shards that are missing
  bezzel merge q23-*.ledger --unique   the unique count, which also checks the total modulo 8";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Ledgers of one count, from `count --checkpoint`; they may overlap
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Also count the symmetric solutions, and print the unique count
    #[arg(long)]
    unique: bool,

    #[command(flatten)]
    threads: ThreadArgs,

    /// Print a JSON object, whether or not the count is complete
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Outcome {
    let (signals, ledgers) = (Signals::install(), Ledgers::read(&args.files)?);
    let (disagreements, missing) = (ledgers.disagreements(), ledgers.missing_shards());
    warn_of_damage(ledgers.damaged());
    note_each(&disagreements, "parts that disagree", |records| {
        let value = |record: &Record| format!("{} in {}", record.value, record.place);
        format!("part {} is {}, but {}", records[0].part, value(&records[0]), value(&records[1]))
    });

    let mut options = CountOptions::default();
    (options.unique, options.threads) = (args.unique, args.threads.threads);
    let size = ledgers.problem().size();
    let run = |count: bezzel::Count| progress::watch(size, &signals, |it| count.run_with(it));
    let counts = ledgers.count(&options)?.map(run).transpose()?;
    if args.json {
        writeln!(io::stdout(), "{}", json(&ledgers, counts.as_ref(), &disagreements, &missing))?;
    } else if let Some(counts) = &counts {
        writeln!(io::stdout(), "{}", counts.unique.unwrap_or(counts.total))?;
    }
    if counts.is_some() {
        return Ok(());
    }

    for shards in missing.chunk_by(|a, b| a.count() == b.count()).filter(|it| it[0].count() > 1) {
        note(format!("unfinished shards of {}: {}", shards[0].count(), ranges(shards)));
    }
    let (done, all) = (ledgers.parts_done(), parts(ledgers.parts()));
    // Rounded down, so that 100% is never said of unfinished work.
    let percent = (1000.0 * ledgers.fraction()).floor().min(999.0) / 10.0;
    let fix = match disagreements.is_empty() {
        true => "run `bezzel count` again on what is unfinished",
        false => "`bezzel audit` names the wrong records: delete those lines",
    };
    let message = format!("no total: {done} of {all} done, {percent:.1}% of the work; {fix}");
    Err(Failure::new(Status::No, message))
}

/// As `sbatch --array` takes them: `3,7-9`.
fn ranges(shards: &[Shard]) -> String {
    let range = |run: &[Shard]| match run {
        [first, .., last] => format!("{}-{}", first.index(), last.index()),
        _ => run[0].index().to_string(),
    };
    shards.chunk_by(|a, b| a.index() + 1 == b.index()).map(range).collect::<Vec<_>>().join(",")
}

fn json(
    ledgers: &Ledgers,
    counts: Option<&Counts>,
    disagreements: &[Vec<Record>],
    missing: &[Shard],
) -> Value {
    let place = |it: &Place| json!({"file": it.path.to_string_lossy(), "line": it.line});
    let record = |record: &Record| {
        let mut object = place(&record.place);
        object["value"] = record.value.to_string().into();
        object
    };
    let disagreement = |records: &Vec<Record>| json!({"part": records[0].part, "records": records.iter().map(record).collect::<Value>()});
    let mut object = json!({
        "n": ledgers.problem().size(),
        "piece": ledgers.problem().piece().name(),
        "complete": counts.is_some(),
        "count": null,
        "parts": ledgers.parts(),
        "parts_done": ledgers.parts_done(),
        "fraction": ledgers.fraction(),
        "missing_shards": missing.iter().map(Shard::to_string).collect::<Value>(),
        "damaged": ledgers.damaged().iter().map(place).collect::<Value>(),
        "disagreements": disagreements.iter().map(disagreement).collect::<Value>(),
    });
    for (name, value) in counts.into_iter().flat_map(count_fields) {
        object[name] = value.to_string().into();
    }
    object
}
