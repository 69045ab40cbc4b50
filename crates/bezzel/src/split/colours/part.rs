//! A box of classes, of either kind: what it costs, and how it is counted.

use std::array::from_fn;

use bezzel_join::{GROUP, Level, Stop, Work};

use super::cost::{placements, seconds_per_class};
use super::family::{Colour, Family, Set};
use super::panel::Panel;
use super::rings::{Bracelet, Rings};
use super::room::{self, Room};
use crate::Error;
use crate::split::lines::Lines;

/// Preparing a panel costs about as much as this many odd row sets, and these seconds for each
/// placement that it lists.
const PREPARING: f64 = 6.0;
const LISTING: f64 = 5e-8;

/// The share of a class's usual cost that is left with rings.
const RINGS: f64 = 0.48;

/// A join's fixed costs weigh on rings like this many more placements in each list.
const RINGS_OVERHEAD: f64 = 10_000.0;

/// The lists of the even rows, the even columns, the odd rows and the odd columns.
#[derive(Clone, Copy)]
pub(super) enum Part<'a> {
    Sets(&'a Family, [&'a [Set]; 4]),
    Bracelets([&'a [Bracelet]; 4]),
}

impl<'a> Part<'a> {
    /// How many sets each list has.
    pub(super) fn lens(self) -> [f64; 4] {
        match self {
            Self::Sets(_, lists) => lists.map(|sets| sets.len() as f64),
            Self::Bracelets(lists) => {
                lists.map(|list| list.iter().map(Bracelet::len).sum::<usize>() as f64)
            }
        }
    }

    /// A forecast for one core.
    pub(super) fn seconds(self) -> f64 {
        let odd_rows = match self {
            Self::Sets(_, lists) => lists[2].len(),
            Self::Bracelets([rows, _, odd_rows, _]) => {
                odd_rows.iter().map(|odd| rows[0].directions(odd) * odd.board_size() / 2).sum()
            }
        };
        self.seconds_per_odd_row_set() * odd_rows as f64
    }

    fn seconds_per_odd_row_set(self) -> f64 {
        let [rows, evens, _, odds] = self.lens();
        match self {
            Self::Sets(family, lists) if !Room::new(family).is_enough(lists) => 0.0,
            Self::Sets(family, lists) => {
                let colours = [Colour::Dark, Colour::Light].map(|colour| {
                    let quarter =
                        |sets: &[Set]| placements(family.size, colour.lines(&sets[0]).len());
                    (
                        quarter(lists[0]) * quarter(lists[2]),
                        Room::of(family, colour).crowding(lists),
                    )
                });
                seconds_per_class(colours) * rows * evens * odds
            }
            Self::Bracelets([bracelets, ..]) => {
                let (size, few) = (bracelets[0].board_size(), bracelets[0].ones());
                let colours = [few, size / 2 - few].map(|queens| {
                    let (quarter, moment) =
                        (placements(size, queens), 4 * queens * (size * size - 1) / 3);
                    (quarter * quarter, f64::from(room::needed(2 * queens)) / moment as f64)
                });
                let more = RINGS_OVERHEAD / placements(size, size / 2 - few);
                // A necklace that is its own reversal has as many rings as one that is not.
                let rows = 2.0 * bracelets[0].rings() as f64;
                RINGS * seconds_per_class(colours) * rows * (evens + more) * (odds + more)
            }
        }
    }

    pub(super) fn preparing(self) -> f64 {
        let (joining, [rows, evens, _, odds]) = (self.seconds_per_odd_row_set(), self.lens());
        let listed = match self {
            Self::Sets(family, lists) if joining > 0.0 => {
                let quarter = |lines: Lines| placements(family.size, lines.len());
                rows * (evens * quarter(lists[0][0].dark) + odds * quarter(lists[0][0].light))
            }
            _ => 0.0,
        };
        PREPARING * joining + LISTING * listed
    }

    /// The bytes that it needs, with a margin.
    pub(super) fn memory(self) -> u64 {
        let [rows, evens, _, odds] = self.lens();
        let (columns, group) = (evens.max(odds), GROUP as f64);
        let bytes = match self {
            Self::Sets(family, lists) if !Room::new(family).is_enough(lists) => 0.0,
            Self::Sets(family, _) => {
                let longest = placements(family.size, family.most_queens());
                columns * (longest * (group * 64.0 + 200.0) + columns * group * 8.0)
            }
            Self::Bracelets([bracelet, ..]) => {
                let (size, rings) = (bracelet[0].board_size(), rows.min(group));
                let longest = placements(size, size / 2 - bracelet[0].ones());
                columns * (longest * (rings * 64.0 + 400.0) + columns * rings * 24.0)
            }
        };
        (2 << 20) + bytes as u64
    }

    /// The box of these shares of its lists, from their middles.
    pub(super) fn shrunk(self, shares: [f64; 4]) -> Self {
        fn middle<T>(list: &[T], share: f64) -> &[T] {
            let len = ((list.len() as f64 * share).ceil() as usize).clamp(1, list.len());
            &list[(list.len() - len) / 2..][..len]
        }
        match self {
            Self::Sets(family, lists) => {
                Self::Sets(family, from_fn(|i| middle(lists[i], shares[i])))
            }
            Self::Bracelets(lists) => Self::Bracelets(from_fn(|i| middle(lists[i], shares[i]))),
        }
    }

    /// Prepares for its odd rows, or some of them.
    pub(super) fn prepare(self, level: Level, stop: Stop<'_>) -> Result<Prepared<'a>, Error> {
        Ok(match self {
            Self::Sets(family, lists) => {
                Prepared::Sets(Panel::new(family, lists, level, stop)?.into())
            }
            Self::Bracelets(lists) => Prepared::Bracelets(Rings::new(lists, level, stop)?.into()),
        })
    }
}

pub(super) enum Prepared<'a> {
    Sets(Box<Panel<'a>>),
    Bracelets(Box<Rings>),
}

impl Prepared<'_> {
    /// The value of a part of this panel, in thirds. `reach` is told what share of it is done.
    ///
    /// A sum is below 2^64, a weight below 2^6, and a board has fewer than 2^50 sums.
    pub(super) fn count(
        &mut self,
        part: Part<'_>,
        stop: Stop<'_>,
        reach: &dyn Fn(f64) -> Result<(), Error>,
    ) -> Result<u128, Error> {
        match (self, part) {
            (Self::Sets(panel), Part::Sets(_, [_, _, odd_rows, _])) => {
                let mut thirds = 0;
                for (done, rows) in (1..).zip(odd_rows) {
                    thirds += panel.count(rows, stop)?;
                    reach(f64::from(done) / odd_rows.len() as f64)?;
                }
                Ok(thirds)
            }
            (Self::Bracelets(rings), Part::Bracelets([_, _, [odd_rows], _])) => {
                rings.count(odd_rows, stop, reach)
            }
            _ => unreachable!("a part is of its panel's kind"),
        }
    }

    pub(super) fn work(&self) -> Work {
        match self {
            Self::Sets(panel) => panel.work(),
            Self::Bracelets(rings) => rings.work(),
        }
    }
}
