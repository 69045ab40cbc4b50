//! A box of classes, of either kind: what it costs, and how it is counted.

use std::array::from_fn;

use bezzel_join::{GROUP, Level, Stop, Work};

use super::cost::{Joined, placements};
use super::family::{Colour, Family, Set};
use super::panel::Panel;
use super::rings::{Bracelet, Rings};
use super::room::{self, Room};
use crate::Error;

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
        self.costs()[1] * odd_rows as f64
    }

    pub(super) fn preparing(self) -> f64 {
        self.costs()[0]
    }

    /// The seconds to prepare, and those for each odd row set.
    fn costs(self) -> [f64; 2] {
        let [_, evens, _, odds] = self.lens();
        let column_sets = |colour: Colour| [[evens, odds], [odds, evens]][colour as usize];
        let joined = |colour: Colour| match self {
            Self::Sets(family, lists) => Joined {
                size: family.size,
                queens: [0, 2].map(|list| colour.lines(&lists[list][0]).len()),
                column_sets: column_sets(colour),
                row_sets: GROUP as f64,
                crowding: Room::of(family, colour).crowding(lists),
                has_rings: false,
            },
            Self::Bracelets([rows, ..]) => {
                let (size, few) = (rows[0].board_size(), rows[0].ones());
                let queens = [few, size / 2 - few][colour as usize];
                let moment = 4 * queens * (size * size - 1) / 3;
                Joined {
                    size,
                    queens: [queens; 2],
                    column_sets: column_sets(colour),
                    // A necklace that is its own reversal has as many rings as one that is not.
                    row_sets: 2.0 * rows[0].rings() as f64,
                    crowding: f64::from(room::needed(2 * queens)) / moment as f64,
                    has_rings: true,
                }
            }
        };
        if matches!(self, Self::Sets(family, lists) if !Room::new(family).is_enough(lists)) {
            return [0.0; 2];
        }
        let [dark, light] = [Colour::Dark, Colour::Light].map(|colour| joined(colour).seconds());
        from_fn(|i| dark[i] + light[i])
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
