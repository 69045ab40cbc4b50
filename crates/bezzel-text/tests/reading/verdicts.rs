//! Output of broken programs, and texts with two readings: each gets the verdict that it deserves.

use bezzel_model::{Format, Problem, Square};
use bezzel_text::{Base, Marks, ParseOptions, ParsedBoard, Reading, parse, parse_puzzle};

use crate::{assert_all, counts, verdict, with};

/// A letter for each board: valid, incomplete, x for invalid, and ? for unreadable. Then the option
/// of each guess. A text with no board gives its error.
fn verdicts(text: &str, options: &ParseOptions) -> String {
    let reading = match Reading::new(text, options) {
        Ok(reading) => reading,
        Err(error) => return error.to_string(),
    };
    let guesses = reading.guesses().iter().map(|guess| format!(" {}", guess.option));
    String::from_iter(reading.boards().map(|it| it.map_or('?', |it| verdict(&it, options))))
        + &String::from_iter(guesses)
}

#[track_caller]
fn assert_verdicts(cases: &[(&str, &str)], options: &ParseOptions) {
    assert_all(cases, |text| verdicts(text, options));
}

const NO_BOARD: &str = "expected a board";

#[test]
fn a_tiny_board_needs_evidence() {
    let cases = [
        ("1", "v"),
        ("[0]\n", "v"),
        ("Q", "v"),
        ("Solution 1: [0]\nFound 1 solution", "v"),
        ("q = [1];\n----------", "v"),
        ("N = 1\nQ\nDone", "v"),
        ("N=1: [0]\nN=2: []\nN=4: [1, 3, 0, 2]", "vv"),
        (
            "#include <stdio.h>\nint board[1];\nint main() {\n  board[0] = 1;\n  return\n0;\n}",
            NO_BOARD,
        ),
        ("def f():\n    count = [0]\n    result = [0]\n    return f(0, 0)", NO_BOARD),
        ("[1]+  Segmentation fault      (core dumped) ./a.out", NO_BOARD),
        ("Q\nSegmentation fault", NO_BOARD),
        ("Number of solutions:\n1", NO_BOARD),
        ("IndexError: [0]", NO_BOARD),
        ("panic: runtime error: index out of range [1] with length 1", NO_BOARD),
        ("Exception in thread \"main\"\n\tat Q.main(Q.java:1)", NO_BOARD),
        ("solve(1,1) failed\nexit", NO_BOARD),
    ];
    assert_verdicts(&cases, &ParseOptions::default());
}

#[test]
fn a_faulty_board_among_good_ones_is_reported() {
    let cases = [
        ("1 5 8 6 3 7 2 4\nSolution: 1 6 8 3 7 4 2 55", "v?"),
        ("15863724\n1683742\n17468253", "v?v"),
        ("15863724\n168\n17468253\n92", "v?v"),
        ("[[1, 3, 0, 2], [2, 0]]", "vi"),
        ("[[1, 3, 0, 2], [2]]", "v?"),
        ("2 4 1 3\n3 1 x 2", "v?"),
        ("{0: 1, 1: 3, 2: 0, 3: 2}\n{0: 2, 1: 0, 2: None, 3: None}", "vi"),
        ("{0: 1, 1: 3, 2: 0, 3: 2}\n{0: 2}", "vi"),
        ("{0: 1, 1: 3, 2: 0, 3: 2}\n{}\n{0: 2, 1: 0, 2: 3, 3: 1}", "v?v"),
        ("[1, 3, 0, 2]\n[]\n[2, 0, 3, 1]", "v?v"),
        ("Run 1: [1, 3, 0, 2]\nRun 2: [2, 0, 3, 1]\nRun 3: []", "vv?"),
        ("[1, 3, 0, 2]\nerrors: []\n[2, 0, 3, 1]", "vv"),
        ("[]\n[]\n[1, 3, 0, 2]\n[2, 0, 3, 1]", "??vv"),
        ("[[1, 3, 0, 2], [2, 0, 3, 1]]\n[]", "vv?"),
        ("[1, 3, 0, 2]\n[]\n[0, 2, 4, 1, 3]", "v?v"),
        ("[ 1  3  5 ... 8 10]", "?"),
        ("X = [2, 4, 1, 3|_123]", "i base"),
        ("2 4 1 3 5\n3 5 2 4 1\n2 4 1 3", "vv?"),
        (".Q..\n...Q\nQ...\n..Q.\n....", "?"),
        (".Q..\n...Q\nQ..\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..", "?v"),
        ("(0,1) (1,3) (2,0) (3,2) (3,2)", "?"),
        ("a2 b4 c1 d3 d3", "?"),
        ("0 4 7 5 2 6 1 3\n1 5 8 6 3 7 2 4", "iv"),
        ("1 5 8 6 3 7 2 4\n0 4 7 5 2 6 1 3", "vi"),
    ];
    assert_verdicts(&cases, &ParseOptions::default());
}

#[test]
fn counters_are_dropped_only_where_they_show() {
    let (bare, tabbed) = ("1 2 4 1 3\n2 3 1 4 2", "1\t2 4 1 3\n2\t3 1 4 2");
    let cases = [
        (bare, "xx base"),
        ("2 4 1 3 9\n3 1 4 2 7", "??"),
        (tabbed, "vv"),
        ("1 2 4 6 1 3 5\n2 3 6 2 5 1 4\n3 4 1 5 2 6 3", "vvv size"),
        ("1 3 5 0 2 4\n2 5 1 4 0 3\n3 0 4 1 5 2\n4 2 0 5 3 1", "vvvv"),
        ("1\t2 4 1 3\n2\t3 1 4 4", "vx"),
        ("a,b,c,d,nodes\n2,4,1,3,26\n3,1,4,2,34", "vv"),
        ("1,2,3,4\n2,4,1,3", "xv"),
    ];
    let mut options = ParseOptions::default();
    assert_verdicts(&cases, &options);
    options.size = Some(5);
    assert_verdicts(&[(bare, "xx base"), (tabbed, "xx")], &options);
    options.size = Some(4);
    assert_verdicts(&[(bare, "vv"), ("2 4 1 3 9\n3 1 4 2 7", "??")], &options);
    options.from = Some(Format::Columns);
    assert_verdicts(&[("1,2,3,4\n2,4,1,3", "xv")], &options);
}

#[test]
fn solvers_are_understood() {
    let cases = [
        (
            "c 0 0 0 1\nc 1 1 1 1\ns UNSATISFIABLE\nc exit 20",
            "line 3: the text says that there is no solution",
        ),
        (
            "=====[ Problem Statistics ]=====\n|  0 |  1  1  0 |  0  0 |\n=====\nrestarts : 1\nUNSATISFIABLE",
            "there is no solution",
        ),
        ("=====UNSATISFIABLE=====", "there is no solution"),
        ("[2, 4, 1, 3]\n[3, 1, 4, 2]\nunsat", "vv"),
        (
            "letting q be\n  function(1 --> 2, 2 --> 4, 3 --> 6, 4 --> 1, 5 --> 3,\n           6 --> 5)",
            "v",
        ),
        (
            "letting q be\n  function(1 --> 2, 2 --> 4, 3 --> 6, 4 --> 1,\n           5 --> 3, 6 --> 5)",
            "v",
        ),
        (
            "letting q be [[1, 2; int(1..2)], [2, 4; int(1..2)], [3, 1; int(1..2)],\n  [4, 3; int(1..2)]; int(1..4)]",
            "v",
        ),
        ("q = \n[| 1: 2: 3: 4: \n |  2, 4, 1, 3\n |];", "v"),
        (
            "b = \n[|    1: 2: 3: 4: \n | 1: 0, 1, 0, 0\n | 2: 0, 0, 0, 1\n | 3: 1, 0, 0, 0\n | 4: 0, 0, 1, 0\n |];",
            "v",
        ),
        ("expected = [2, 4, 1, 3]\nactual = [2, 4, 1, 9]", "v?"),
        ("block(1,1) queen(1,2) queen(2,4) queen(3,1) queen(4,3)", "v"),
        ("block(1,2) queen(1,2) queen(2,4) queen(3,1) queen(4,3)", "x"),
    ];
    assert_verdicts(&cases, &ParseOptions::default());
}

#[test]
fn a_word_that_says_what_squares_are_is_obeyed() {
    let blocked = [
        "n: 8\nblocks:\n  - [1,1]\n  - [2,5]",
        "n = 8\nblocked: a8 e7",
        "blocked: a8 e7\nn = 8",
        "n = 8\nblocked (row, col) = [[1,1],[2,5]]",
        "Size: 8\nBlocked squares (2):\n1 1\n2 5",
        "n = 8\n# forbidden\n(1,1)\n(2,5)",
        "n = 8\na8 and e7 are blocked",
        "n = 8\nblocked: 1,1 2,5",
        "blocked:\nX.......\n....X...\n........\n........\n........\n........\n........\n........",
    ];
    let options = with(|it| it.base = Some(Base::One));
    assert_all(&blocked.map(|it| (it, "81")), |text| counts(text, &options));
    let both = Problem::new(8).with_queens([Square::new(0, 0)]).with_blocked([Square::new(1, 4)]);
    for text in [
        "n = 8\nqueens: a8 blocked: e7",
        "n: 8\nblocked:\n- [2,5]\nqueens:\n- [1,1]",
        "n = 8\nblocked: e7\nqueens: (1,1)",
    ] {
        assert_eq!(parse_puzzle(text, &options).map(|it| it.0), Ok(both.clone()), "{text}");
    }
    let cases = [
        ("n = 8\nblocked: 1 1 2 5", "expected blocked squares as pairs"),
        ("n: 8\nqueens:\n- [3, 3]\nblocked:\n- row: 1\n  col: 1", "no blocked square can be read"),
        ("n = 8\nblocked queens: a8 e7", "queens or blocked squares"),
        ("blocked: a8 e7\nn = 8\nqueens = [[3, 3]]", "3"),
    ];
    assert_all(&cases, |text| counts(text, &options));
    assert_eq!(counts(cases[2].0, &with(|it| it.marks = Some(Marks::Blocked))), "81");
}

#[test]
fn comments_are_those_of_the_file_s_language() {
    let texts = [
        "n = 8;\n%*** blocked squares\nblocks = [| 1,1 | 1,3 |];\n%*** end ***%",
        "%******\nn = 8;\nblocks = [| 1,1 | 1,3 |];\n%*****%",
        "%* old;\nblock(2,2).\n*%\nsize(8). block(1,1). block(1,3).",
        "size(8).\n#show queen/2. block(1,1). block(1,3).",
        "#show queen/2. #const n=8. block(1,1).\n#show.block(1,3).",
    ];
    assert_all(&texts.map(|it| (it, "72")), |text| counts(text, &ParseOptions::default()));
}

/// Long lines and long blocks of rows are read in pieces.
#[test]
fn long_texts_read_as_short_ones_do() {
    let boards = [
        "2413\n",
        "2 4 6 1 3 5\n",
        "1 5 8 6 3 7 2 4\n",
        "1, 5, 8, 6, 3, 7, 2, 4\n",
        ".Q..\n...Q\nQ...\n..Q.\n",
        "Solution:\n  1 2 3 4\n1 . Q . .\n2 . . . Q\n3 Q . . .\n4 . . Q .\n  1 2 3 4\n\n",
        "2 4 1 3\n. Q . .\n. . . Q\nQ . . .\n. . Q .\n\n",
        "(0,1)\n(1,3)\n(2,0)\n(3,2)\n",
        "q[1] = 2\nq[2] = 4\nq[3] = 1\nq[4] = 3\n",
        "[\n  1,\n  3,\n  0,\n  2\n],\n",
        "2\n4\n1\n3\n\n",
        "2 4 1 3;",
        "[1, 3, 0, 2], ",
        "[(0, 1), (1, 3), (2, 0), (3, 2)], ",
        "[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"],",
    ];
    for board in boards {
        let count = 400_000 / board.len();
        let reading = Reading::new(&board.repeat(count), &ParseOptions::default()).unwrap();
        let first = parse(&board.repeat(2), &ParseOptions::default()).unwrap().boards.remove(0);
        let lines = board.matches('\n').count();
        let expected =
            (0..count).map(|index| Ok((first.line + index * lines, first.position.clone())));
        assert!(
            reading.boards().map(|it| it.map(|it| (it.line, it.position))).eq(expected),
            "{board}: {}",
            reading.boards().len()
        );
    }
}

#[test]
fn one_board_may_be_huge() {
    // The odd columns and then the even ones solve this size.
    let columns = Vec::from_iter((1..60_000).step_by(2).chain((0..60_000).step_by(2)));
    let each = |write: fn(u32, u32) -> String| {
        String::from_iter((0..).zip(&columns).map(|(row, &it)| write(row, it)))
    };
    let texts = [
        each(|_, column| format!("{column}\n")),
        each(|row, column| format!("{column}{}", if row % 10 == 9 { "\n" } else { " " })),
        each(|row, column| format!("{row} {column}\n")),
        each(|row, column| format!("({row}, {column}), ")),
        each(|row, column| format!("q[{row}] = {column}\n")),
    ];
    for text in texts {
        let boards = parse(&text, &ParseOptions::default()).map(|it| it.boards);
        let is_same =
            |it: &ParsedBoard| it.position.to_board().is_some_and(|it| it.columns() == columns);
        assert!(
            boards.as_ref().is_ok_and(|it| it.len() == 1 && is_same(&it[0])),
            "{text:.40} {:?}",
            boards.err()
        );
    }
}

/// Lines of nothing but columns have a quick reader, and those with commas do not.
#[test]
fn plain_lists_read_as_any_others() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..300 {
        let size = random.usize(5..13);
        let line = |_| {
            let mut columns = Vec::from_iter((1..=size).map(|it| it.to_string()));
            random.shuffle(&mut columns);
            columns.join(" ")
        };
        let text = Vec::from_iter((0..6).map(line)).join("\n");
        let [plain, other] = [text.clone(), text.replace(' ', ", ")]
            .map(|it| crate::reading(&it, &ParseOptions::default()));
        assert_eq!(plain, other, "{text}");
    }
}

#[test]
fn a_board_that_is_empty_cut_or_of_another_size_than_stated_is_reported() {
    let cases = [
        ("n = 8\n[0, 2, 4, 1, 3]", "?"),
        (r#"{"n": 8, "solution": [1,3,0,2]}"#, "?"),
        ("Board: 5\n2 4 1 3", "v"),
        ("2 4 1 3\nN = 4: done\n1 3 5 2 4\nN = 5: done", "vv"),
        ("1|3|5|0|2|4|-1\n2|5|1|4|0|3", "?v"),
        ("2-4-1-3\n3-1-4", "v?"),
        ("1 -> 3 -> 0 -> 2\n2 -> 0 -> 3", "v?"),
        ("First: [1, 3, 0, 2]\nSecond: [2, 0, 3]", "v?"),
        ("Qs = [2,4,1,3] ;\nQs = [_1234,_1240,_1246,_1252] ;\nfalse.", "vi"),
        ("Qs = [2,4,1,3] ;\nQs = [_A,_B,_C,_D].", "vi"),
        ("Solution 1: [1, 3, 0, 2]\nSolution 2: []", "v?"),
        ("Solution 1: [1, 3, 0, 2]\nSolution 2: None", "v?"),
        ("[1, 3, 0, 2]\n[2, 0, 3, 1,", "v?"),
        (
            "Traceback (most recent call last):\n    assert solve(4) == [1, 3, 0, 2]\nAssertionError",
            NO_BOARD,
        ),
        ("1 5 8 6 3 7 2 4\n16837422\n1 7 4 6 8 2 5 3", "vxv"),
        ("[1, 3, 0, 2]\nTimes: [0.12, 0.15, 0.11, 0.13]", "v"),
        ("8 92\n1 5 8 6 3 7 2 4", "?v"),
        ("2413\n1234 (invalid)\n3142", "v?v"),
        ("1302\n0123 wrong\n2031", "v?v"),
        ("2413\n3142\n1234 nodes", "vv"),
        ("0,1,2,3\n1,3,0,2\n2,0,3,1", "?vv"),
        ("0 1 2 3\n1 3 0 2", "xv"),
        ("1,3,0,2\n,,,\n2,0,3,1", "v?v"),
        ("[[1,3,0,2],null,null,[2,0,3,1]]", "v??v"),
        ("[\n[1,3,0,2],\nnull,\n[2,0,3,1],\nnull\n]", "v?v?"),
        ("[None, [1,3,0,2]]", "?v"),
        (r#"{"solutions": [[".Q..","...Q","Q...","..Q."], null]}"#, "v?"),
        ("[[[0,1],[1,3],[2,0],[3,2]], null]", "v?"),
        ("([1,3,0,2], None, 7)", "v"),
        (r#"{"solution_a": [1,3,0,2], "solution_b": []}"#, "v?"),
        ("First solution: [1,3,0,2]\nSecond solution: [2,0]", "vi"),
        (r#"{"board": [1,3,0,2], "error": null, "x": [1]}"#, "v"),
        ("Solution with 2 blocked squares: a2 b4 c1 d3", "v"),
    ];
    assert_verdicts(&cases, &ParseOptions::default());
}

#[test]
fn squares_that_may_be_blocked_are_never_silently_queens() {
    let count = |text: &str, marks| {
        counts(text, &with(|it| (it.marks, it.base) = (marks, Some(Base::One))))
    };
    for text in [
        "n = 8\nBlocked squares\nThese are given in chess notation.\na8 e7",
        "n = 8\nblocked: a8,\n  e7",
        "n = 8\nblocked:\n\na8\n\ne7",
        "Place 8 queens. The squares a8 and e7 are blocked.",
        "No queen may stand on a8 or e7.",
    ] {
        assert!(count(text, None).contains("queens or blocked"), "{text}");
        assert_eq!(count(text, Some(Marks::Blocked)), "81", "{text}");
    }
    for text in [
        "n: 8\nblocked:\n  - [1,1]\n  # - [3,3]\n  - [2,5]",
        "n: 8\nblocked: a8 e7 # was c3",
        "[board]\nsize = 8\n[blocked]\nsquares = a8, e7",
        "n: 8\nholes: a8 e7",
    ] {
        assert_eq!(count(text, None), "81", "{text}");
    }
    assert_eq!(count("n: 8\nblocked: b8 e7\ngiven: d4", None), "6");
    assert!(count("n: 8\nblocked: b8 e7\nstart: d4", None).contains("--marks"));
    assert!(count("n: 8\nverboten: a8 e7", None).contains("--marks"));
    assert_eq!(count("n: 8\nverboten: a8 e7", Some(Marks::Blocked)), "81");
}
