//! The published counts, and how to find one in a stranger's output.

const KNOWN_VALUES: &str = include_str!("../../../data/known-values.tsv");

/// What the programs count.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Problem {
    Queens,
    Unique,
    Superqueens,
    SuperqueensUnique,
    Torus,
}

impl Problem {
    /// Its column among the known values.
    pub fn column(self) -> &'static str {
        match self {
            Self::Queens => "queens",
            Self::Unique => "unique",
            Self::Superqueens => "superqueens",
            Self::SuperqueensUnique => "superqueens_unique",
            Self::Torus => "torus",
        }
    }

    /// How `bezzel` is told to count it.
    pub fn flags(self) -> &'static str {
        match self {
            Self::Queens => "",
            Self::Unique => " --unique",
            Self::Superqueens => " --piece superqueen",
            Self::SuperqueensUnique => " --piece superqueen --unique",
            Self::Torus => " --torus",
        }
    }

    pub fn known_count(self, size: usize) -> Option<u128> {
        let mut lines = KNOWN_VALUES.lines().filter(|line| !line.starts_with('#'));
        let column = lines.next()?.split('\t').position(|name| name == self.column())?;
        let line = lines.find(|line| line.starts_with(&format!("{size}\t")))?;
        line.split('\t').nth(column)?.parse().ok()
    }
}

/// Whether `count` stands in `output` as a number of its own, with or without thousands marks.
pub fn appears_in(output: &str, count: u128) -> bool {
    const MARKS: [char; 3] = [',', '\'', '_'];
    let count = count.to_string();
    let in_number = |c: char| c.is_ascii_digit() || c == '.' || MARKS.contains(&c);
    output.split(|c| !in_number(c)).any(|number| {
        let number = number.trim_matches(|c: char| !c.is_ascii_digit());
        let groups: Vec<_> = number.split(MARKS).collect();
        let in_thousands = groups[0].len() <= 3 && groups[1..].iter().all(|g| g.len() == 3);
        if in_thousands { groups.concat() == count } else { groups.contains(&count.as_str()) }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_counts_come_from_the_right_column() {
        assert_eq!(Problem::Queens.known_count(8), Some(92));
        assert_eq!(Problem::Unique.known_count(8), Some(12));
        assert_eq!(Problem::Superqueens.known_count(10), Some(4));
        assert_eq!(Problem::SuperqueensUnique.known_count(11), Some(6));
        assert_eq!(Problem::Torus.known_count(13), Some(4524));
        assert_eq!(Problem::Queens.known_count(31), None);
    }

    #[test]
    fn an_answer_is_found_amid_prose_and_punctuation() {
        for output in ["14200", "Q(12) = 14,200.", "12,14200,0.01", r#"{"count":"14200"}"#] {
            assert!(appears_in(output, 14200), "{output}");
        }
    }

    #[test]
    fn part_of_another_number_is_no_answer() {
        for output in ["", "142000", "114200", "0.14200 s", "14200.5", "1,014,200"] {
            assert!(!appears_in(output, 14200), "{output}");
        }
    }
}
