//! Puzzles in the notations of boards. Every record must have a meaning.

use bezzel_model::attacks::AttackFinder;
use bezzel_model::{Error, Position, Problem};

use super::draft::{Draft, HIDDEN, Role, Spelled, Squares};
use super::stars;
use crate::boards::{Usage, frames};
use crate::options::{Marks, ParseOptions};
use crate::records::{Data, Frame, Notation, Placed, Records, SMALLEST, Solved};
use crate::regions;
use crate::stated::Stated;
use crate::symbols::{is_empty, may_block, may_separate};
use crate::words::{self, Intent};

/// A text with more lines of words is prose, in which squares count only if a label names them.
const MOST_TITLES: usize = 3;

/// The words of a line that states only a size or a rule.
const SETTINGS: &str = "n size board boardsize nqueens letting be x piece torus base queen \
    superqueen dragon true false yes no";

struct Reader<'a> {
    records: &'a Records,
    options: &'a ParseOptions,
    /// The lines that have other words than a size, a rule or a comment.
    titles: usize,
    /// Some record is a whole grid, which no other data is needed to explain.
    has_grid: bool,
    drafts: Vec<Draft>,
    /// What has been stated for the puzzle that comes next.
    next: Draft,
    /// The numbers on lines of their own above it.
    header: Vec<(usize, i64)>,
    /// The line that first speaks of blocking.
    blocking: Option<usize>,
    mention: Option<(usize, i64)>,
    /// What the last grid was said to be.
    heading: Option<Intent>,
}

pub(super) fn read(records: &Records, options: &ParseOptions) -> Result<Vec<Draft>, Error> {
    if let Some(line) = records.stray_false {
        let reason = "a square that is false could be empty or blocked; leave it out, or list it as in blocked: a8 e7";
        return Err(Error::unreadable(line, reason));
    }
    let frames = || (0..records.entries.len()).map(|at| records.frame(at));
    let is_data = |frame: &Frame| !matches!(frame.notation, Notation::Text | Notation::Digits);
    let is_title = |frame: &&Frame| {
        let is_comment =
            frame.label.starts_with(['#', '%', '$', '/']) || frame.label.starts_with("language ");
        let is_setting = frame.notation == Notation::Text
            && words::words(&frame.label).all(|word| words::is(word, SETTINGS));
        !is_data(frame) && !is_comment && !is_setting && words::has_letters(&frame.label)
    };
    let mut reader = Reader {
        records,
        options,
        titles: frames().filter(is_title).count(),
        has_grid: frames()
            .any(|frame| matches!(frame.notation, Notation::Grid | Notation::Regions)),
        drafts: Vec::new(),
        next: Draft::default(),
        header: Vec::new(),
        blocking: None,
        mention: None,
        heading: None,
    };
    // A solution may stand beside its puzzle. By itself it is the puzzle.
    let has_puzzle = frames().any(|frame| is_data(frame) && frame.intent != Intent::Answer);
    for (at, frame) in frames().enumerate() {
        let is_unwanted = options.from.is_some_and(|format| !frame.notation.is_of(format))
            || has_puzzle && frame.intent == Intent::Answer;
        if !(is_data(frame) && is_unwanted) && frames::plain_usage(records, at) != Usage::Header {
            reader.record(at, has_puzzle)?;
        }
    }
    reader.finish()
}

impl Reader<'_> {
    fn record(&mut self, at: usize, has_puzzle: bool) -> Result<(), Error> {
        let (line, frame) = (self.records.entries[at].line(), self.records.frame(at));
        let refuse = |reason: &str| Err(Error::unreadable(line, reason));
        let is_alone = frame.label.is_empty() && !frame.has_suffix;
        let is_named =
            matches!(frame.intent, Intent::Queens | Intent::Blocked) || self.options.from.is_some();
        match self.records.data(at) {
            Data::Stated(stated) => self.stated(line, stated)?,
            Data::Number(digits)
                if is_alone && !has_puzzle && (digits.len() >= SMALLEST || digits == "1") =>
            {
                self.list(line, Data::of_digits(&digits), frame)?;
            }
            Data::Number(digits)
                if words::is(
                    frame.label.trim_end_matches([':', '=', ' ']),
                    "rows cols columns width height dim side",
                ) =>
            {
                self.next.set_size(line, digits.parse().unwrap_or(i64::MAX))?
            }
            Data::Number(digits) if is_alone => {
                self.header.push((line, digits.parse().unwrap_or(i64::MAX)))
            }
            Data::Scrap { symbols, .. }
                if frame.is_bare()
                    && symbols.len() > 3
                    && !symbols.iter().all(|&symbol| may_separate(symbol)) =>
            {
                return refuse(
                    "these symbols are no part of a whole grid; mend the grid, or remove them",
                );
            }
            // As a heading, `X` says what it does in a grid.
            Data::Scrap { symbols, .. } if matches!(symbols[..], [sign] if may_block(sign) && !may_separate(sign)) =>
            {
                self.blocking.get_or_insert(line);
            }
            Data::Text(_) | Data::Scrap { .. } | Data::Number(_) => {
                if words::has(&frame.label, words::BLOCKED)
                    && !frame.label.to_lowercase().contains("blocked queens")
                {
                    self.blocking.get_or_insert(line);
                }
            }
            Data::Faulty { line, reason, .. } => return Err(Error::unreadable(line, reason)),
            Data::Regions(index) => match self.records.regions[index].content.clone()? {
                Solved { queens, .. } if !queens.is_empty() => return refuse(HIDDEN),
                Solved { regions, .. } => {
                    self.start(line, Some(regions.size()))?.regions = Some(regions.clone())
                }
            },
            Data::Placed(placed) => self.grid(line, placed, frame)?,
            Data::Squares(squares) if self.are_crosses(frame) => {
                self.squares(line, squares, frame)?
            }
            // A title such as `Day 3: 12` or `8 8` has no square.
            Data::Squares(squares)
                if squares.len() == 1 && self.has_grid && frame.unit == "0 0" && is_alone =>
            {
                self.header.extend(squares[0].map(|number| (line, number)));
            }
            Data::Squares(squares)
                if squares.len() == 1
                    && self.has_grid
                    && frame.notation == Notation::Variables
                    && frame.intent == Intent::Other => {}
            _ if self.titles > MOST_TITLES && !is_named && self.options.marks.is_none() => {
                return refuse(
                    "this text is no puzzle that can be read: nothing says what the numbers or the squares on this line are",
                );
            }
            Data::List(columns) => self.list(line, columns, frame)?,
            Data::Squares(squares) => self.squares(line, squares, frame)?,
        }
        Ok(())
    }

    fn stated(&mut self, line: usize, stated: Stated) -> Result<(), Error> {
        let number = |number: u64| number.try_into().unwrap_or(i64::MAX);
        match stated {
            Stated::Size(size) => self.next.set_size(line, number(size))?,
            Stated::Mention(size) => {
                self.mention = self
                    .mention
                    .or(Some((line, number(size))).filter(|stated| stated.1 >= SMALLEST as i64))
            }
            Stated::Piece(name) => self.next.set_piece(line, &name)?,
            Stated::Torus(is_torus) => self.next.is_torus = Some(is_torus),
            Stated::Base(base) => self.next.set_base(line, number(base))?,
            Stated::Count(_) | Stated::Distinct(_) | Stated::Unsatisfiable => {}
        }
        Ok(())
    }

    /// A new puzzle, with what has been stated for it. Squares above a grid belong to it.
    fn start(&mut self, line: usize, size: Option<usize>) -> Result<&mut Draft, Error> {
        let (mut draft, number) = (std::mem::take(&mut self.next), self.drafts.len() as i64 + 1);
        for (line, value) in self.header.drain(..) {
            match size {
                Some(size) if [size as i64, 1, number].contains(&value) => {}
                Some(_) if matches!(value, 2 | 3) => return Err(stars::refusal(line, value)),
                _ => {
                    return Err(Error::unreadable(
                        line,
                        "this number is not the puzzle's size, and has no other known meaning; remove it",
                    ));
                }
            }
        }
        draft.line = draft.squares.first().map_or(line, |squares| squares.line);
        self.drafts.push(draft);
        Ok(self.drafts.last_mut().expect("it was just added"))
    }

    /// A player's crosses stand below the regions.
    fn are_crosses(&self, frame: &Frame) -> bool {
        frame.intent == Intent::Other
            && words::has(&frame.label, "cross crosses crossed")
            && self.drafts.last().is_some_and(|draft| draft.regions.is_some())
    }

    /// What squares are, by the words beside them or by the option.
    fn role(&self, line: usize, intent: Intent) -> Result<Role, Error> {
        match (intent, self.options.marks) {
            (Intent::Blocked, _)
            | (Intent::Nothing | Intent::Other | Intent::Unclear, Some(Marks::Blocked)) => {
                Ok(Role::Blocked)
            }
            (Intent::Queens | Intent::Answer, _) | (_, Some(Marks::Queens)) => Ok(Role::Queens),
            (Intent::Nothing, None) if self.blocking.is_none() => Ok(Role::Queens),
            _ => Err(either(line, "these squares")),
        }
    }

    fn grid(&mut self, line: usize, placed: Placed, frame: &Frame) -> Result<(), Error> {
        let (Placed { size, queens, marks, symbols: [empty, mark, _], has_spare_sign, .. }, intent) =
            (placed, frame.intent);
        let is_below = |draft: &Draft| {
            draft.regions.as_ref().is_some_and(|regions| regions.size() == size)
                && draft.squares.is_empty()
        };
        let is_below = self.drafts.last().is_some_and(is_below);
        if frame.notation == Notation::Grid
            && queens.is_empty()
            && !is_empty(empty)
            && !"OoF*".contains(empty)
        {
            let reason =
                format!("expected {size} regions on a board of {size}, or . for its empty squares");
            return Err(Error::unreadable(line, reason));
        } else if is_below
            && intent != Intent::Queens
            && [0, size].contains(&(queens.len() + marks.len()))
        {
            // Solvers save the regions with their solution, or with an empty grid.
            return Ok(());
        } else if has_spare_sign && queens.len() != size {
            let reason = "the grid has a second sign that could be an empty square or a blocked one; write . or X for it";
            return Err(Error::unreadable(line, reason));
        } else if is_below && !matches!(intent, Intent::Queens | Intent::Blocked) {
            return Err(Error::unreadable(
                line,
                "this grid could be a puzzle of its own, or squares of the regions above; head it with queens: or blocked:",
            ));
        }
        // Two layers of one board are headed so.
        let above = self.heading.replace(intent).filter(|_| self.next.size.is_none());
        if matches!(
            (above, intent),
            (Some(Intent::Queens), Intent::Blocked) | (Some(Intent::Blocked), Intent::Queens)
        ) && !is_below
        {
            return Err(Error::unreadable(
                line,
                "this grid could be a puzzle of its own, or more of the one above; draw one grid with Q and X, or start each puzzle with a line such as n = 8",
            ));
        }
        let rules = self.next.piece.into_iter().fold(Problem::new(size), Problem::with_piece);
        let clash = || {
            AttackFinder::new(&Position::from_cells(size, marks.clone(), Vec::new()), &rules)
                .find(0)
                .1
                > 0
        };
        let role = match self.options.marks {
            Some(Marks::Queens) => Role::Queens,
            _ if self.options.marks.is_some()
                || marks.is_empty()
                || !queens.is_empty()
                || intent == Intent::Blocked =>
            {
                Role::Blocked
            }
            _ if intent == Intent::Queens => Role::Queens,
            // As many marks as queens may well be a faulty board.
            _ if clash() && marks.len() == size && !may_block(mark) => {
                return Err(either(line, "the marks"));
            }
            _ if clash() => Role::Blocked,
            _ if may_block(mark) || is_empty(mark) || self.blocking.is_some() => {
                return Err(either(line, "the marks"));
            }
            _ => Role::Queens,
        };
        if !is_below {
            self.start(line, Some(size))?;
        }
        let squares = [(Role::Queens, queens), (role, marks)].map(|(role, cells)| Squares {
            line,
            role,
            spelled: Spelled::Cells(size, cells),
        });
        self.drafts
            .last_mut()
            .into_iter()
            .zip([squares])
            .for_each(|(draft, squares)| draft.squares.extend(squares));
        Ok(())
    }

    fn list(&mut self, line: usize, columns: Vec<i64>, frame: &Frame) -> Result<(), Error> {
        let Frame { notation, intent, .. } = *frame;
        let (names, size) =
            (Vec::from_iter(columns.iter().map(i64::to_string)), columns.len().isqrt());
        let mut filled = Vec::from_iter(columns.iter().filter(|&&column| column > 0));
        filled.sort_unstable();
        let has_repeats = filled.windows(2).any(|pair| pair[0] == pair[1]);
        if size >= SMALLEST && size * size == columns.len() && has_repeats {
            let rows = Vec::from_iter(
                names.chunks(size).map(|row| (line, row.iter().map(String::as_str).collect())),
            );
            self.start(line, Some(size))?.regions = Some(regions::read(&rows)?.regions);
            return Ok(());
        } else if self.role(
            line,
            if intent == Intent::Other && !has_repeats { Intent::Nothing } else { intent },
        )? == Role::Blocked
        {
            return Err(Error::unreadable(
                line,
                "expected blocked squares as pairs, such as (1,1) (2,5), or as in chess",
            ));
        } else if columns.is_empty() {
            return Ok(());
        } else if !self.drafts.is_empty() {
            let reason = "expected one list of columns, found more data here; for regions, give N rows of N names with N different ones";
            return Err(Error::unreadable(line, reason));
        }
        let size = columns.len();
        let spelled = match notation {
            Notation::Letters => Spelled::Cells(
                size,
                crate::settle::list(&columns, 1)
                    .map_err(|reason| Error::unreadable(line, reason))?,
            ),
            _ => Spelled::List(columns),
        };
        self.start(line, Some(size))?.squares.push(Squares { line, role: Role::Queens, spelled });
        Ok(())
    }

    fn squares(&mut self, line: usize, squares: Vec<[i64; 2]>, frame: &Frame) -> Result<(), Error> {
        let Frame { notation, intent, ref unit, .. } = *frame;
        let role = if self.are_crosses(frame) { Role::Crosses } else { self.role(line, intent)? };
        self.blocking = self.blocking.or((role == Role::Blocked).then_some(line));
        // Contests give the size, and perhaps the number of squares, above them.
        if let [(first, size), ref rest @ ..] = self.header[..]
            && rest
                .iter()
                .map(|numbered| numbered.1)
                .eq((!rest.is_empty()).then_some(squares.len() as i64))
        {
            self.next.set_size(first, size)?;
            self.header.clear();
        }
        let base = unit.starts_with("r 0 c").then_some(1);
        let spelled = if notation == Notation::Chess {
            Spelled::Chess(squares)
        } else {
            Spelled::Pairs(squares, base)
        };
        let is_for_next = self.next.size.is_some() || self.next.piece.is_some();
        let draft = self.drafts.last_mut().filter(|_| !is_for_next).unwrap_or(&mut self.next);
        if role == Role::Queens
            && intent == Intent::Nothing
            && draft
                .squares
                .iter()
                .any(|squares| squares.role == Role::Queens && squares.spelled.count() >= SMALLEST)
        {
            return Err(Error::unreadable(
                line,
                "expected one board of squares, found another here; keep one",
            ));
        }
        draft.squares.push(Squares { line, role, spelled });
        Ok(())
    }

    fn finish(mut self) -> Result<Vec<Draft>, Error> {
        let is_free = self.drafts.is_empty() && self.next.size.is_some() && self.titles == 0;
        if self.next.has_board() && (self.drafts.is_empty() || self.next.size.is_some()) || is_free
        {
            let (line, count) =
                (self.next.size.map_or(1, |stated| stated.0), self.next.squares.len());
            // `3 queens` may count those that follow.
            let is_tally = |size| {
                self.next.squares.iter().any(|squares| squares.spelled.count() as i64 == size)
            };
            self.next.size = self.next.size.or(self.mention.filter(|mentioned| {
                count > 0 && self.options.size.is_none() && !is_tally(mentioned.1)
            }));
            self.start(line, None)?;
        }
        let (count, rest) = (self.drafts.len(), self.next);
        let has_rules = |draft: &Draft| draft.piece.is_some() || draft.is_torus.is_some();
        let has_blocked = self
            .drafts
            .iter()
            .flat_map(|draft| &draft.squares)
            .any(|squares| squares.role == Role::Blocked && squares.spelled.count() > 0);
        let unread = "this speaks of blocking, but no blocked square can be read; list them as in blocked: a8 e7";
        let Some(last) = self.drafts.last_mut() else {
            return self
                .blocking
                .map_or(Ok(Vec::new()), |line| Err(Error::unreadable(line, unread)));
        };
        rest.size.into_iter().try_for_each(|stated| last.set_size(stated.0, stated.1))?;
        (last.piece, last.is_torus, last.base) =
            (last.piece.or(rest.piece), last.is_torus.or(rest.is_torus), last.base.or(rest.base));
        last.squares.extend(rest.squares);
        let (line, reason) = match (
            self.header.first(),
            self.blocking.filter(|_| !has_blocked && self.options.marks.is_none()),
        ) {
            (Some(number), _) => (number.0, "this number has no known meaning; remove it"),
            (_, Some(line))
                if self.drafts.iter().all(|draft| {
                    draft
                        .squares
                        .iter()
                        .all(|squares| !matches!(squares.spelled, Spelled::Cells(..)))
                }) =>
            {
                (line, unread)
            }
            _ if count > 1
                && has_rules(&self.drafts[0])
                && !self.drafts[1..].iter().any(has_rules) =>
            {
                (
                    self.drafts[1].line,
                    "the piece or the torus above could hold for all the puzzles, or for the first alone; state it for each",
                )
            }
            _ => return Ok(self.drafts),
        };
        Err(Error::unreadable(line, reason))
    }
}

fn either(line: usize, what: &str) -> Error {
    Error::unreadable(
        line,
        format!(
            "{what} could be queens or blocked squares; give --marks queens or --marks blocked"
        ),
    )
}
