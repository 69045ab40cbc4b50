//! Boards in the notations of other programs: FEN, and the models that SAT solvers print.

use super::find::{Find, Kind};
use super::lines::Line;
use super::number::{Numbers, has_letters};
use crate::Error;

pub(super) fn fen(lines: &mut [Line<'_>], finds: &mut Vec<Find>) -> Result<(), Error> {
    for line in lines.iter_mut().filter(|line| line.text.contains(['/', 'w'])) {
        let has_fields = line.text.contains(" w - -") || line.text.contains(" b - -");
        for word in line.text.split(|c: char| !c.is_ascii_alphanumeric() && !"/.-*#".contains(c)) {
            // In an address, the position follows the last part of the path.
            let start = word.rfind(|c: char| c.is_ascii_lowercase() && c != 'q');
            let start =
                start.map_or(0, |at| word[at..].find('/').map_or(word.len(), |to| at + to + 1));
            let word = word[start..].trim_matches(['/', '.']);
            let size = word.split('/').count();
            let is_fen = word.bytes().all(|byte| byte.is_ascii_digit() || b"Qq/".contains(&byte))
                && (word.contains(['Q', 'q']) && (size > 2 || has_fields)
                    || size > 1 && has_fields);
            if is_fen && !(word.contains("00") && size < 100) {
                finds.push(ranks(word, size, line.number)?);
                line.is_taken = true;
            }
        }
        if has_fields && !line.is_taken {
            let reason = "expected only queens (Q) and runs of empty squares in this FEN";
            return Err(Error::unreadable(line.number, reason));
        }
    }
    Ok(())
}

fn ranks(word: &str, size: usize, line: usize) -> Result<Find, Error> {
    let mut queens = Vec::new();
    for (rank, row) in word.split('/').zip(0..) {
        let mut column = 0_usize;
        for (run, index) in rank.split(['Q', 'q']).zip(0..) {
            if index > 0 {
                queens.push([row, column as u32]);
                column = column.saturating_add(1);
            }
            column = column.saturating_add(if run.is_empty() {
                0
            } else {
                run.parse().unwrap_or(usize::MAX)
            });
        }
        if column != size {
            let reason = format!(
                "expected {size} squares in each of the FEN's {size} rows, but row {} has {column}",
                row + 1
            );
            return Err(Error::unreadable(line, reason));
        }
    }
    Ok(Find { kind: Kind::Fen, ..Find::exact(line, size, queens) })
}

/// A model as it is being read. Variable n(row − 1) + column is true for a queen.
struct Model {
    line: usize,
    /// From 0.
    true_variables: Vec<u64>,
    variables: u64,
    has_false: bool,
}

pub(super) fn models(
    lines: &mut [Line<'_>],
    size: Option<usize>,
    finds: &mut Vec<Find>,
) -> Result<(), Error> {
    let mut open = None;
    let has_status = lines.iter().any(|line| line.text.starts_with("s SATISFIABLE"));
    for line in lines.iter_mut().filter(|line| !line.is_taken) {
        if has_status && line.text.split(' ').next() == Some("c") {
            line.is_taken = true;
            continue;
        }
        // Pseudo-Boolean solvers write `-x1 x2`.
        let values = line.text.trim_start().strip_prefix("v ").map(|rest| rest.replace('x', ""));
        let values = values.filter(|values| !has_letters(values));
        let is_tagged = values.is_some();
        if !is_tagged && open.is_none() && !line.text.contains('-') {
            continue;
        }
        let mut numbers = Numbers::default();
        numbers.read(values.as_deref().unwrap_or(line.text));
        let literals = || numbers.all.iter().map(|number| number.value);
        let is_rising =
            literals().filter(|&literal| literal != 0).map(i64::abs).is_sorted_by(|a, b| a < b);
        let is_mostly_false =
            literals().filter(|&literal| literal < -1).count() * 3 > numbers.all.len();
        let continues =
            open.is_some() && !numbers.has_words() && literals().all(|literal| literal == 0);
        if numbers.all.is_empty()
            || !(is_tagged
                || continues
                || is_rising && is_mostly_false && (open.is_some() || numbers.all.len() > 3))
        {
            finds.extend(open.take().map(|model| board(model, size)).transpose()?);
            continue;
        }
        line.is_taken = true;
        for literal in literals() {
            if literal == 0 || literal.abs() == 1 && !is_tagged {
                finds.extend(open.take().map(|model| board(model, size)).transpose()?);
            }
            if literal != 0 {
                let new = || Model {
                    line: line.number,
                    true_variables: Vec::new(),
                    variables: 0,
                    has_false: false,
                };
                let model = open.get_or_insert_with(new);
                model.variables = model.variables.max(literal.unsigned_abs());
                model.has_false |= literal < 0;
                model.true_variables.extend((literal > 0).then(|| literal as u64 - 1));
            }
        }
    }
    finds.extend(open.map(|model| board(model, size)).transpose()?);
    Ok(())
}

fn board(
    Model { line, mut true_variables, variables, has_false }: Model,
    size: Option<usize>,
) -> Result<Find, Error> {
    true_variables.sort_unstable();
    let (count, root) = (true_variables.len() as u64, variables.isqrt());
    // An encoding's own variables follow those of the squares, of which n are true.
    let is_full = |&n: &u64| {
        let (last, next) = (true_variables[n as usize - 1], true_variables.get(n as usize));
        last / n == n - 1 && next.is_none_or(|&next| next >= n * n)
    };
    let is_plain = has_false && root * root == variables && count <= root + root / 2;
    let found = is_plain.then_some(root).or_else(|| (1..=count.min(root + 1)).rev().find(is_full));
    let size = size.map(|size| size as u64).or(found).filter(|&size| size < 1 << 31);
    let Some(size) = size else {
        let reason =
            "expected a SAT model whose first n² variables are the squares; give the board's size";
        return Err(Error::unreadable(line, reason));
    };
    let squares = true_variables.iter().take_while(|&&variable| variable < size * size);
    let queens = squares.map(|variable| [(variable / size) as u32, (variable % size) as u32]);
    Ok(Find::exact(line, size as usize, queens.collect()))
}
