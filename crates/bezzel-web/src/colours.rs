//! An example of the colour split, found among real solutions.

use std::collections::{BTreeMap, BTreeSet};

use bezzel::Problem;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::{Reply, reply};

/// The dark and the light placements that the picture has room for.
const SHAPE: (usize, usize) = (2, 2);

/// The placements of each colour, for one choice of the dark queens' rows and columns.
#[derive(Default, Serialize)]
struct Class {
    size: usize,
    dark: BTreeSet<Vec<usize>>,
    light: BTreeSet<Vec<usize>>,
}

/// The first class of the picture's shape, on the smallest board that has one.
#[wasm_bindgen]
pub fn colours() -> Reply {
    for size in 4..=10 {
        let mut classes = BTreeMap::<_, Class>::new();
        for board in bezzel::solutions(&Problem::new(size))? {
            let squares = board.columns().iter().zip(0..).map(|(&it, row)| (row, it as usize));
            let (dark, light): (Vec<_>, Vec<_>) = squares.partition(|it| (it.0 + it.1) % 2 == 1);
            let lines: (BTreeSet<usize>, BTreeSet<usize>) = dark.iter().copied().unzip();
            let numbers = |queens: Vec<_>| {
                queens.into_iter().map(|(row, column)| size * row + column).collect()
            };
            let class = classes.entry(lines).or_insert_with(|| Class { size, ..Class::default() });
            class.dark.insert(numbers(dark));
            class.light.insert(numbers(light));
        }
        if let Some(class) = classes.values().find(|it| (it.dark.len(), it.light.len()) == SHAPE) {
            return reply(class);
        }
    }
    Err(JsError::new("no small board has an example of this shape"))
}
