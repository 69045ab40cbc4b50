//! `bezzel check` on the output of broken programs, and on a whole class of them.

use std::fs;

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::program::{answer, assert_refused, bezzel, run};

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn check(flags: &str, text: &str) -> (i32, String, String) {
    run(&folder_with(&[("out", text)]), &format!("check out {flags}"))
}

#[test]
fn each_sample_of_a_misreading_gets_its_right_answer() {
    let path = |name| format!("{}/tests/misread/{name}", env!("CARGO_MANIFEST_DIR"));
    let index = fs::read_to_string(path("INDEX.tsv")).unwrap();
    let mut wrong = Vec::new();
    for row in index.lines().skip(1) {
        let [name, arguments, status, boards, has] = Vec::from_iter(row.split('\t'))[..] else {
            panic!("{row}")
        };
        let folder = folder_with(&[("FILE", &fs::read_to_string(path(name)).unwrap())]);
        let (found, stdout, stderr) = run(&folder, arguments);
        let read = run(&folder, &format!("{arguments} --json")).1.matches("\"verdict\"").count();
        let says =
            has == "-" || format!("^{}$", stdout.trim_end().replace('\n', " ")).contains(has);
        if found.to_string() != status || !["-", &read.to_string()].contains(&boards) || !says {
            wrong.push(format!("{name}: {found}\n{stdout}{stderr}"));
        }
    }
    assert!(wrong.is_empty() && index.lines().count() > 20, "{}", wrong.join("\n"));
}

#[test]
fn one_bad_board_does_not_hide_the_others() {
    let (status, stdout, stderr) = check("", "2 4 1 3\n2 4 1 7\n");
    let reason = "expected a number from 1 to 4 on a board of 4, found 7";
    assert_eq!(
        stdout,
        format!("board 1 (line 1): valid\nboard 2 (line 2): unreadable: {reason}\n")
    );
    assert_eq!((status, stderr), (2, format!("error: \"out\", line 2: {reason}\n")));
    let summary = check("--all", "2 4 1 3\n3 1 4 2\n2 4 1 7\n1 2 3 4").1;
    assert!(
        summary.ends_with("none missing; 1 invalid or incomplete board; 1 unreadable board\n"),
        "{summary}"
    );
}

#[test]
fn explain_accounts_for_each_line_and_strict_allows_no_doubt() {
    let text = "Mine \u{1b}]0;\nN = 4\n\n2 4 1 3\n.Q..\n...Q\nQ...\n..Q.\n-----\n3 1 4 4\n..Q.\nQ...\n...Q\n...Q\n";
    let (status, stdout, _) = check("--explain", text);
    let readings =
        stdout.lines().skip(1).map_while(|line| line.split_once('|')).map(|it| it.0.trim());
    let again = (5..=8).map(|line| format!("{line}  the last board again"));
    let before = ["1  ignored", "2  the size", "4  board 1, columns from 1"].map(String::from);
    let after = ["9  layout", "10  board 2, columns from 1"].map(String::from);
    assert!(readings.take(9).eq(before.into_iter().chain(again).chain(after)), "{stdout}");
    assert!(status == 1 && !stdout.contains('\u{1b}'));
    assert!(check("--explain", "no board").1.contains("1  ignored"));

    for (text, doubt) in
        [("Mine\n2 4 1 3", "line 1: --strict allows no ignored line"), ("4\n2\n4\n1\n3", "--size")]
    {
        let (status, stdout, stderr) = check("--strict", text);
        assert!(status == 2 && stdout.is_empty() && stderr.contains(doubt), "{stderr}");
    }
    for format in ["columns", "digits", "pairs", "grid", "boxed", "algebraic", "fen", "json"] {
        let (status, _, stderr) =
            check("--strict --all", &answer(&format!("list 6 --format {format}")));
        assert_eq!(status, 0, "{format}: {stderr}");
    }
}

#[test]
fn a_class_gets_a_row_for_each_file() {
    let files = [
        ("ann.txt", "2 4 1 3\n3 1 4 2"),
        ("=bob", "2 4 1 3\n2 4 1 3\n1 2 3 4"),
        ("cy.txt", "Segmentation fault"),
    ];
    let folder = folder_with(&files);
    let (status, table, _) = run(&folder, "check ann.txt cy.txt =bob gone.txt");
    let rows = Vec::from_iter(
        table.lines().map(|row| Vec::from_iter(row.split_whitespace().take(8)).join(" ")),
    );
    let expected = [
        "file boards valid invalid duplicates missing verdict diagnosis",
        "ann.txt 2 2 0 0 0 pass prints",
        "cy.txt - - - - - fail cannot",
        "=bob 3 2 1 1 1 fail board",
        "gone.txt - - - - - fail cannot",
    ];
    assert_eq!((status, rows), (2, expected.map(String::from).to_vec()));

    let (status, csv, _) = run(&folder, "check ann.txt =bob --csv");
    let row = r#""./=bob",3,2,1,1,1,"","fail","board 3 is not valid: row 1, column 1 attacks row 2, column 2 along a diagonal (\); repeats 1 solution""#;
    assert_eq!((status, csv.lines().nth(2)), (1, Some(row)));
    let first: Value =
        run(&folder, "check ann.txt =bob --json").1.lines().next().unwrap().parse().unwrap();
    let expected = json!({"file": "ann.txt", "boards": 2, "valid": 2, "invalid": 0, "duplicates": 0, "missing": "0", "error": null, "verdict": "pass", "diagnosis": "prints 2 valid boards, which are all the solutions"});
    assert_eq!(first, expected);

    let folder = folder_with(&[files[0], ("one.txt", "2 4 1 3")]);
    assert_eq!(
        ["", "--all"].map(|all| run(&folder, &format!("check ann.txt one.txt {all}")).0),
        [0, 1]
    );
    assert_refused(&mut bezzel("check - -"), "standard input");
}

#[test]
fn last_takes_the_end_of_a_log_and_squares_can_be_required() {
    let log = "Step 1: [1, 1, 1, 1]\nStep 2: [1, 3, 1, 2]\nStep 3: [1, 3, 0, 2]\n";
    assert_eq!([check("", log).0, check("--last", log).0], [1, 0]);
    assert_eq!(
        ["--queen b4", "--queen a1", "--block 1,2"].map(|flag| check(flag, "2 4 1 3").0),
        [0, 1, 1]
    );
    assert_eq!(check("--queen 1,2 --all", "2 4 1 3").0, 0);
}

#[test]
fn what_a_text_claims_is_checked() {
    let cases = [
        ("--all --size 3", "No solutions", 0),
        ("--size 3", &answer("list 3 --format json"), 0),
        ("--all --size 4", "No solutions", 1),
        ("--size 9 --piece superqueen", "No solution exists", 0),
        ("--all", "N = 3\nNo solution\nN = 4\n2 4 1 3\n3 1 4 2\n2 solutions", 0),
        ("", "N = 4\n2 4 1 3\nN = 5\nNo solution", 1),
        ("--all", "No solutions", 2),
        ("--all --size 3", "", 2),
        ("--all", "\n", 2),
        ("--all --size 0", "\n", 0),
        ("", "2 4 1 3\n3 1 4 2\nThere are 3 solutions", 0),
        ("--all", "2 4 1 3\n3 1 4 2\nThere are 3 solutions", 1),
        ("--all", "2 4 1 3\n3 1 4 2\nCount: 3", 1),
        ("--all", "2 4 1 3\n3 1 4 2\nNumber of arrangements: 3", 1),
        ("--all", r#"{"count":3,"solutions":[[2,4,1,3],[3,1,4,2]]}"#, 1),
        ("--all", "Count: 0\n2 4 1 3\nCount: 1\n3 1 4 2", 0),
        ("--all", "2413\n3142\n24?3", 2),
    ];
    for (flags, text, status) in cases {
        for table in ["", "--csv"] {
            assert_eq!(
                check(&format!("{flags} {table}"), text).0,
                status,
                "{flags} {table}: {text}"
            );
        }
    }
}

#[test]
fn patterns_name_the_bug() {
    let boards = Vec::from_iter(answer("list 8").lines().map(|line| format!("{line}\n")));
    let without = |is_lost: &dyn Fn(&str) -> bool| {
        check("--all", &String::from_iter(boards.iter().filter(|it| !is_lost(it)).cloned())).1
    };
    assert!(without(&|board| board > "5").contains("the mirror images of those given"));
    assert!(
        without(&|board| board.starts_with('2'))
            .contains("all those with a queen on row 1, column 2")
    );
    assert!(without(&|board| board > "3 6").contains("stopped early"));
    assert!(
        check("", &"4 3 2 1\n2 4 3 1\n".repeat(600))
            .1
            .ends_with("all 1,200 invalid boards clash only along /\n")
    );
    assert!(check("", &"1 3 0 -1\n".repeat(3)).1.contains("lack only the queen of row 4"));
}

#[cfg(target_os = "linux")]
#[test]
fn many_boards_fit_a_small_memory_and_one_that_cannot_is_refused() {
    let limited = |input: &str| {
        let script = format!("{input} | (ulimit -v 150000; exec \"$0\" check --all --threads 1)");
        std::process::Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_bezzel")])
            .output()
            .unwrap()
    };
    let listing = limited("\"$0\" list 14");
    assert!(
        listing.status.success() && listing.stdout.starts_with(b"N = 14: 365596 of 365596"),
        "{listing:?}"
    );
    for (input, advice) in [
        ("yes Q | head -c 4000000", "expected a board"),
        ("\"$0\" solve 3000000", "split the text up"),
        ("yes | head -c 300000000", "split it up"),
    ] {
        let output = limited(input);
        assert!(
            output.status.code() == Some(2)
                && String::from_utf8_lossy(&output.stderr).contains(advice),
            "{output:?}"
        );
    }
}

#[test]
fn a_true_claim_is_not_blamed_for_a_false_one() {
    let text = "N = 3\nNo solution\nN = 4\n2 4 1 3\n3 1 4 2\n3 solutions";
    let (status, row, _) = check("--all --csv", text);
    assert!(status == 1 && row.contains("no solution, which is right; says 3, prints 2"), "{row}");
}

#[test]
fn each_row_has_a_verdict_and_a_diagnosis() {
    let (folder, all) = (tempfile::tempdir().unwrap(), crate::program::answer("list 8"));
    let half = Vec::from_iter(all.lines().take(46)).join("\n");
    for (text, flags, verdict, diagnosis) in [
        (&*all, "--all", "pass", "prints 92 valid boards, which are all the solutions"),
        (&format!("{all}91 solutions"), "--all", "fail", "says 91, prints 92"),
        (
            &half,
            "--all",
            "fail",
            "lacks 46 solutions; the missing ones are the mirror images of those given",
        ),
        (&half, "", "pass", "prints 46 valid boards"),
        (
            &"8 7 6 5 4 3 2 1\n".repeat(2021),
            "",
            "fail",
            "all 2,021 invalid boards clash only along /",
        ),
        ("92\n", "--all", "fail", "prints only a count, which is right"),
        ("Total solutions: 92", "--count", "pass", "prints only a count, which is right"),
        ("91", "--count", "fail", "prints only a count, which is wrong: 91 for 92"),
        ("12", "--count --unique", "pass", "prints only a count, which is right"),
        ("15863724", "", "pass", "prints 1 valid board"),
        (
            "15863724\nNo solution exists",
            "",
            "fail",
            "says that there is no solution, but there is one",
        ),
        ("No solution", "", "fail", "says that there is no solution, but there is one"),
        ("1 5 8 _ _ _ _ _", "", "fail", "the board is not valid: it has 3 of 8 queens"),
    ] {
        std::fs::write(folder.path().join("out.txt"), text).unwrap();
        let (status, table, _) =
            crate::program::run(&folder, &format!("check out.txt --size 8 --csv {flags}"));
        assert!(table.ends_with(&format!(",\"{verdict}\",\"{diagnosis}\"\n")), "{table}");
        assert_eq!(status, i32::from(verdict == "fail"), "{table}");
    }
}

#[test]
fn a_count_passes_only_if_no_other_number_could_be_meant() {
    let right = [
        "Answer: 92",
        "Count: 92",
        "Result = 92",
        "92 ways",
        "92.0",
        "92\nTime: 0.01 s",
        "Enter n: 92",
        "Enter the board size: 8\n92",
        "N=7: 40 solutions\nN=8: 92 solutions",
        "Solutions: 92\nNodes visited: 2057",
        "The 8-queens problem has 92 solutions, found in 3 ms",
        "12 unique solutions\n92 solutions",
        "There are 92 distinct solutions",
        "\\boxed{92}",
        "92 solutions (12 unique)",
    ];
    let wrong = [
        "Expected solutions: 92\nMy count: 88",
        "Expected: 92 solutions\nGot: 0",
        "Solutions: 92 (expected)\nActual: 88",
        "N=9: 92 solutions",
        "N=8: 40 solutions\nN=9: 92 solutions",
        "Error in line 92",
        "Nodes: 92",
        "92\nNo solution",
        "1,092 solutions",
        "Solution #92:",
        "15863724",
        "1 5 8 6 3 7 2 4\n92 solutions",
    ];
    for (texts, passes) in [(&right[..], true), (&wrong, false)] {
        for text in texts {
            let (status, table, _) = check("--size 8 --count", text);
            assert_eq!(status == 0, passes, "{text}: {table}");
        }
    }
    assert_eq!(check("--size 12 --count", "14,200\n0.2 seconds").0, 0);
    assert_eq!(check("--all", &format!("{}14,200 solutions", answer("list 12"))).0, 0);
}

#[test]
fn giving_up_after_a_board_is_the_last_word() {
    for (text, status) in [
        ("I tried [2,4,1,3] but it fails. So no solution exists.", 1),
        ("2 4 1 3\nSolution: None", 1),
        ("<think>Answer: 2 4 1 3</think>\n1 2 3 4", 1),
        ("<think>2 4 1 3</think>\nI cannot solve this.", 2),
        ("<think>1 2 3 4</think>\n2 4 1 3", 0),
        ("Answer: 2 4 1 3\nCorrection: 2 4 3 1", 1),
        ("It seems that there is no solution, but [2,4,1,3] works.", 0),
        ("[2,4,1,3] works. There is no solution other than this and its mirror image.", 0),
    ] {
        assert_eq!(check("--size 4 --last", text).0, status, "{text}");
    }
}
