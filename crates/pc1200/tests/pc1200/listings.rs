//! Listings as people have them.

use pc1200::Listing;

const TIDY: &str = "\
000  F-13-01  LBL 1
001  55-82    x→M s
002  54       ×
003  02       2
004  64       -
005  44       ÷
006  F-65-01  x<0 1
007  82       +/-
";
const BARE: &str = "LBL 1\nx→M s\n×\n2\n-\n÷\nx<0 1\n+/-\n";

#[track_caller]
fn reads_as_tidy(text: impl AsRef<[u8]>) {
    let listing = Listing::from_bytes(text.as_ref()).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(listing.program().to_string(), TIDY);
    assert_eq!(listing.warnings(), []);
}

#[track_caller]
fn is_refused(text: &str, line: usize, cause: &str) {
    let error = text.parse::<Listing>().unwrap_err();
    assert_eq!(error.line(), Some(line), "{error}");
    assert!(error.to_string().contains(cause), "{error}");
}

fn each_line(text: &str, write: impl Fn(usize, &str) -> String) -> String {
    text.lines().enumerate().map(|(index, line)| write(index, line) + "\n").collect()
}

#[test]
fn mnemonics_codes_or_both_load_with_or_without_step_numbers() {
    let codes = each_line(TIDY, |_, line| line[5..13].into());
    let both = each_line(TIDY, |_, line| line[5..].into());
    for steps in [BARE, &codes, &both] {
        reads_as_tidy(steps);
        reads_as_tidy(each_line(steps, |n, line| format!("{n:03} {line}")));
        reads_as_tidy(each_line(steps, |n, line| format!("  {n:03}:{line} ; why")));
        reads_as_tidy(each_line(steps, |n, line| format!("{n}.\t{line}\t# why\n")));
        reads_as_tidy(each_line(steps, |n, line| format!("{n} {line} // why")));
        reads_as_tidy(each_line(steps, |n, line| format!("> | {n:03} | {line} |")));
    }
    reads_as_tidy(each_line(BARE, |n, line| format!("{n:02} {line}")));
    reads_as_tidy(TIDY.replace("007  82       +/-", "007CHS"));
}

#[test]
fn ascii_any_case_and_any_spacing_load() {
    reads_as_tidy("; a title\n\nlbl1\nX -> m S\n*\n2\n-\n/\nX < 0 1\nCHS");
    reads_as_tidy("F LBL 1\nSTO s\nx\n2\n-\n/\nf 65 01\n+ / -");
}

#[test]
fn what_forums_and_word_processors_do_to_text_is_undone() {
    reads_as_tidy(TIDY.replace(' ', "\u{a0}").replace('-', "–"));
    reads_as_tidy(TIDY.replace('-', "\u{2212}").replace('\n', "\u{200b}\n"));
    reads_as_tidy(TIDY.replace('0', "０").replace(' ', "\u{3000}"));
    reads_as_tidy(format!("[code]{}[/code]", TIDY.trim().replace('<', "&lt;")));
    reads_as_tidy(format!("```text\n{BARE}```"));
}

#[test]
fn every_usual_encoding_and_line_ending_loads() {
    for text in [
        TIDY.into(),
        format!("\u{feff}{TIDY}"),
        TIDY.replace('\n', "\r\n"),
        TIDY.replace('\n', "\r"),
    ] {
        reads_as_tidy(&text);
        let text = format!("\u{feff}{}", text.trim_start_matches('\u{feff}'));
        reads_as_tidy(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
        reads_as_tidy(text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    }
    // Windows-1252 saves the arrow as a question mark, and its signs are not UTF-8.
    let bytes = Vec::from_iter(TIDY.replace('→', "?").chars().map(|c| c as u8));
    let error = Listing::from_bytes(&bytes).unwrap_err().to_string();
    assert!(error.ends_with("save it as UTF-8"), "{error}");
    reads_as_tidy([b"Caf\xe9\n", TIDY.as_bytes()].concat());
}

#[test]
fn prose_and_a_second_copy_are_passed_over() {
    let numbered = each_line(BARE, |n, line| format!("{n:03} {line}"));
    let prose = "Made in\n1977 -\n128 steps, programmable\n12 memories\n004 is a minus\nCode:\n";
    reads_as_tidy(format!("{prose}{numbered}{prose}{TIDY}{prose}"));
}

#[test]
fn a_second_copy_that_differs_is_refused() {
    is_refused(&format!("{TIDY}{}", TIDY.replace("02       2", "03 3")), 12, "differs at step 003");
    is_refused(&format!("{TIDY}000 LBL 1"), 9, "differs at step 001");
}

#[test]
fn a_bad_step_is_named_with_its_line() {
    is_refused("1\n\n; why\nfoo", 4, "unknown key `foo`");
    is_refused("Prose\n000 1\n001 foo", 3, "unknown key `foo`");
    is_refused("000 CAM clear it all", 1, "comment begins with `;`");
    is_refused("000 1\n001\n002 2", 2, "no key");
    is_refused("1\n10", 2, "one digit a step");
    is_refused("RM 12", 1, "0 to 9, s or t");
    is_refused("GTO s", 1, "label from 0 to 9");
    is_refused("DEL", 1, "cannot be a step");
    is_refused("1\nGTO 3", 2, "add a step `LBL 3`");
}

#[test]
fn a_code_that_contradicts_its_mnemonic_is_refused() {
    for step in ["74 -", "65-01 RM 2", "65 RM 2", "12 HLT", "84 sin", "55-82 x→M t", "00 CAM"] {
        is_refused(&format!("000 {step}"), 1, "contradicts");
        is_refused(&format!("{step}\n01 1"), 1, "contradicts");
    }
}

#[test]
fn an_unknown_code_stays_unknown() {
    let listing: Listing = "21 sin\n55-83 x→M t\nLBL 1\nGTS 1".parse().unwrap();
    let codes: Vec<_> = listing.program().steps().iter().map(|step| step.code()).collect();
    assert_eq!(codes, ["??", "55-??", "F-13-01", "??-01"]);
    is_refused("21", 1, "no key is known to have the code `21`");
    is_refused("55-83", 1, "no key is known");
}

#[test]
fn a_gap_or_a_repeat_in_the_step_numbers_is_refused() {
    is_refused("000 1\n002 2", 2, "step 002 stands where 001 should");
    is_refused("000 1\n001 2\n001 3", 3, "step 001 stands where 002 should");
    is_refused("001 1\n002 2", 1, "step 001 stands where 000 should");
    is_refused("000 1\n002 foo", 2, "step 002");
    is_refused("0 1\n1 2\n3 3", 3, "step 003");
}

#[test]
fn the_129th_step_is_refused() {
    let full = "1\n".repeat(128);
    let numbered = each_line(&full, |n, line| format!("{n:03} {line}"));
    assert!(full.parse::<Listing>().is_ok());
    assert!(format!("{numbered}128 steps in all").parse::<Listing>().is_ok());
    is_refused(&format!("{full}1"), 129, "129th step");
    is_refused(&format!("{numbered}128 1"), 129, "129th step");
}

#[test]
fn an_empty_or_huge_text_is_refused() {
    let message = |text: &str| text.parse::<Listing>().unwrap_err().to_string();
    assert!(message("\n; only this\n").contains("no steps"));
    assert!(message(&" ".repeat(Listing::MAX_BYTES + 1)).contains("over 4 MiB"));
}

#[test]
fn a_step_without_its_number_and_a_repeated_label_get_a_warning() {
    let listing: Listing = "000 LBL 1\nRM 2\n001 LBL 1".parse().unwrap();
    let lines: Vec<_> = listing.warnings().iter().map(|warning| warning.line()).collect();
    assert_eq!(lines, [2, 3]);
}

#[test]
fn a_draft_may_lack_a_label_and_nothing_else() {
    let draft = Listing::draft("1\nGTO 3").unwrap();
    assert_eq!(draft.program().steps().len(), 2);
    let [warning] = draft.warnings() else { panic!("{:?}", draft.warnings()) };
    assert!(warning.line() == 2 && warning.to_string().contains("add a step `LBL 3`"));
    assert!(Listing::draft("1\nGTO s").is_err());
}

#[test]
fn comments_are_kept_without_their_control_characters() {
    let listing: Listing = "\n1 ; One; \x1b[31m\n2".parse().unwrap();
    assert_eq!(listing.to_string(), "000  01       1       ; One; \u{fffd}[31m\n001  02       2\n");
    assert_eq!((listing.line(0), listing.comment(1)), (Some(2), None));
}
