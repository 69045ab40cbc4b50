//! The items that avoid one pattern, cut into runs that the adder can take without a branch.

use crate::isa::Isa;
use crate::tables::Offsets;

/// The most items that are added up in registers before the planes go back to memory.
pub(super) const MAX_RUN: usize = 16;

/// Some neighbouring items of one class.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    class: u32,
    first: u32,
}

#[derive(Default)]
pub(super) struct Stream {
    classes: usize,
    items: Vec<Offsets>,
    /// The runs of each length. A loop over the items of a class would end at a different count
    /// each time, and one mispredicted branch costs as much as five visits.
    runs: [Vec<Run>; MAX_RUN + 1],
}

impl Stream {
    /// Takes the `selected` ones of all items, whose classes end at `ends`.
    #[inline(always)]
    pub(super) fn rebuild<I: Isa>(
        &mut self,
        isa: I,
        all: &[Offsets],
        ends: &[usize],
        selected: &[u32],
    ) {
        self.classes = ends.len();
        self.items.clear();
        self.items.extend(selected.iter().map(|&i| all[i as usize]));
        self.runs.iter_mut().for_each(Vec::clear);
        let mut first = 0;
        for (class, &end) in (0..).zip(ends) {
            loop {
                let len = match selected[first..].first_chunk::<MAX_RUN>() {
                    Some(next) => isa.count_below(next, end as u32),
                    None => selected[first..].partition_point(|&i| (i as usize) < end),
                };
                self.runs[len].push(Run { class, first: first as u32 });
                first += len;
                if len < MAX_RUN {
                    break;
                }
            }
        }
        assert_eq!(first, selected.len(), "an item is in no run");
    }

    pub(super) fn len(&self) -> usize {
        self.items.len()
    }

    /// Every run's class is below this.
    pub(super) fn classes(&self) -> usize {
        self.classes
    }

    /// The class and the items of each run of one length.
    #[inline(always)]
    pub(super) fn runs_of<const LEN: usize>(
        &self,
    ) -> impl Iterator<Item = (usize, &[Offsets; LEN])> {
        let items = &self.items[..];
        self.runs[LEN].iter().map(move |run| {
            debug_assert!(run.first as usize + LEN <= items.len());
            // SAFETY: `rebuild` cut each run from within the items.
            (run.class as usize, unsafe { &*items.as_ptr().add(run.first as usize).cast() })
        })
    }

    #[inline(always)]
    pub(super) fn runs(&self, len: usize) -> &[Run] {
        &self.runs[len]
    }
}
