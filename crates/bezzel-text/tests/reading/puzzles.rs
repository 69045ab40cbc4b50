//! Puzzle files: each format's reading, and the errors.

use bezzel_model::{Diagonal, Error, Piece, Problem, Square, Topology};
use bezzel_text::{Base, Marks, ParseOptions, parse, parse_puzzle};
use fastrand::Rng;

use crate::{assert_all, counts, with};

/// A board of 6 with three squares blocked, among them the last row and the first column.
const BLOCKED: &[&str] = &[
    "language ESSENCE' 1.0\n$ a comment\nletting n = 6\nletting blocks = [[1,2], [3,3], [6,1],]",
    "letting n be 6 letting blocks be [[1,2;int(1..2)], [3,3], [6,1]; int(1..3)]",
    "{\n \"n\": 6, \"name\": \"six\",\n \"blocks\": [[0, 1], [2, 2], [5, 0]]\n}",
    "{\"blocked\": [[1, 2], [3, 3], [6, 1]], \"size\": \"6\"}",
    "{\"n\": 6, \"blocks\": [[0,1,0,0,0,0], [0,0,0,0,0,0], [0,0,1,0,0,0],
        [0,0,0,0,0,0], [0,0,0,0,0,0], [1,0,0,0,0,0]]}",
    "```json\n{\"n\": 6.0, \"blocks\": [[0.0, 1.00], [2, 2], [5, 0]]}\n```\n",
    "% blocked queens\nn = 6;\nm = 3;\nrow = [1, 3, 6];\ncol = [2, 3, 1];\n",
    "n = 6; /* pairs */ blocks = [| 1, 2 | 3, 3 | 6, 1 |];",
    "N = 6; blocks = array2d(1..3, 1..2, [1, 2, 3, 3, 6, 1]);",
    "My puzzle\n\nn = 6\nblocks = [(1, 2), (3, 3), (6, 1)]",
    "num(1). num(2). num(3). num(4). num(5). num(6).\nblock(1,2). block(3,3). block(6,1).",
    "board(6). block(1,2). block(3,3). block(6,1).",
    "#const n=6.\nrow(1..n). col(1..n). %* three *% block(1,2). block(3,3). block(6,1).",
    "num(0..5). block(0,1). block(2,2). block(5,0).",
    "N = 6\n. X . . . .\n. . . . . .\n. . X . . .\n. . . . . .\n. . . . . .\nX . . . . .\n",
];

/// Nauck's puzzle.
const PLACED: &[&str] = &[
    "letting n = 8\nletting init = [[4, 1], [3, 3]]",
    "{\"n\": 8, \"base\": 0, \"queens\": [[4, 1], [3, 3]]}",
    "n = 8; m = 2; init = [| 5, 2 | 4, 4 |];",
    "n = 8;\nq = [0, 0, 0, 4, 2, 0, 0, 0];",
    "size(8). queen(5,2). queen(4,4).",
    "Qb4 Qd5",
];

const FAMILY: &str = "n = 4\nnumdiags = 3\ndiags = [[1, 1], [0, 0], [6, 1]]";

pub fn samples() -> impl Iterator<Item = String> {
    BLOCKED.iter().chain(PLACED).chain([&FAMILY]).map(|&it| it.into())
}

fn read(text: &str) -> Result<Problem, Error> {
    Ok(parse_puzzle(text, &ParseOptions::default())?.0)
}

fn squares<const COUNT: usize>(pairs: [(usize, usize); COUNT]) -> [Square; COUNT] {
    pairs.map(|(row, column)| Square::new(row, column))
}

#[test]
fn every_format_gives_the_same_puzzle() {
    let blocked = Problem::new(6).with_blocked(squares([(0, 1), (2, 2), (5, 0)]));
    // The grid's three marks could be queens too.
    let mut options = ParseOptions::default();
    options.marks = Some(Marks::Blocked);
    for text in BLOCKED {
        assert_eq!(parse_puzzle(text, &options), Ok((blocked.clone(), vec![])), "{text}");
    }
    let placed = Problem::new(8).with_queens(squares([(4, 1), (3, 3)]));
    PLACED.iter().for_each(|text| assert_eq!(read(text).as_ref(), Ok(&placed), "{text}"));
    for text in ["n = 5", "{\"n\": 5, \"queens\": []}", "num(1..5).", "letting n = 5"] {
        assert_eq!(read(text), Ok(Problem::new(5)), "{text}");
    }
}

#[test]
fn a_grid_under_a_title_is_not_taken_for_comments() {
    let puzzle = read("n = 4\n#...\n#.Q.\n....\n....").unwrap();
    assert_eq!((puzzle.queens(), puzzle.blocked_squares().len()), (&squares([(1, 2)])[..], 2));
}

#[test]
fn a_family_gives_its_first_diagonals() {
    let mut options = ParseOptions::default();
    options.diagonals = Some(2);
    let first =
        Problem::new(4).with_blocked_diagonals([Diagonal::Sum(1), Diagonal::Difference(-3)]);
    assert_eq!(parse_puzzle(FAMILY, &options).unwrap().0, first);
    assert_eq!(read(FAMILY), Ok(first.with_blocked_diagonals([Diagonal::Sum(6)])));
    options.diagonals = Some(4);
    for text in [FAMILY, BLOCKED[0], "b4"] {
        assert!(parse_puzzle(text, &options).unwrap_err().to_string().contains("ask for at most"));
    }
}

#[test]
fn a_reading_stands_only_if_each_other_is_impossible() {
    let (base, marks) = ("--base 0 or --base 1", "--marks queens or --marks blocked");
    let cases = [
        (r#"{"n": 8, "blocks": [[1, 1]]}"#, base),
        ("n = 8\nblocks = [(1, 1)]", base),
        ("const n = 8;\nconst blocks = [[1, 1]];", base),
        ("n = 8\nblocked: (1,1)", base),
        ("**Board Size**: 6×6\n\n**Fixed queens:**\n\nRow 1, Col 2", base),
        ("_ 3 _ _ _", base),
        ("7\n1\n2 1", base),
        (r#"{"n": 8, "blocks": [[0, 0]]}"#, "88"),
        (r#"{"n": 8, "blocks": [[8, 8]]}"#, "88"),
        (r#"{"n": 8, "base": 1, "blocks": [[1, 1]]}"#, "88"),
        (r#"{"kind": "blocked", "n": 8, "blocked": [[1, 1]]}"#, "88"),
        ("n = 8; blocks = [| 1, 1 |];", "88"),
        ("**Board Size**: 6×6\n\n**Fixed queens:**\n\nRow 0, Col 2", "1"),
        ("7\n1\n7 1", "4"),
        ("0 0 0 4 2 0 0 0", "2"),
        ("[1, 3, -1, -1]", "1"),
        // Either way the queens clash.
        (r#"{"n": 8, "queens": [[1, 1], [2, 2]]}"#, "0"),
        ("X...\n..X.\n....\n....", marks),
        ("X...\nX...\n....\n....", "1"),
        ("blocked:\nX...\n..X.\n....\n....", "2"),
        ("XQXX\nXXX.\n.XXX\nXXXX", "0"),
        ("b4 d5", "2"),
        ("size 6\nblocked squares: b6, c4", "3"),
        ("Place 6 queens.\nblocked squares: b6, c4", "3"),
        ("a2 b4 c1", "--size 4 or --size 8"),
        ("(0,1) (1,3)", "expected the board's size"),
        ("n = 8\nblocked: row 3", "no blocked square can be read"),
        ("n = 8\nsome other rule", "expected a puzzle"),
    ];
    assert_all(&cases, |text| counts(text, &ParseOptions::default()));
    let from = |base| counts(cases[0].0, &with(|it| it.base = Some(base)));
    assert_eq!([Base::Zero, Base::One].map(from), ["76", "88"]);
    assert_eq!(counts("7\n1\n2 1", &with(|it| it.base = Some(Base::One))), "7");
}

#[test]
fn an_error_names_the_line_and_what_was_expected() {
    let deep = format!("n = 8\nblocks = {}", "[".repeat(100_000));
    let cases = [
        ("letting n = 8\nletting init = [[8, 1]]", "line 2: expected a number from 0 to 7"),
        ("n = 8;\n\nblocks = [| 0, 1 |];", "line 3: expected a number from 1 to 8"),
        ("n = 8\nblocks = [[1, 2],\n[3, 4, 5]]", "line 3: expected pairs"),
        ("n = 8\nblocks = [[1, 2],\n[3, -4]]", "line 3: expected a whole number"),
        ("n = 8\nblocks = [[1, 2.05]]", "line 2: expected a whole number"),
        ("n = 8\nblocks = [[1, 2], [3,", "found the end of the text"),
        ("n = 8\nn = 9\nblocks = []", "line 2: the size is 9 here"),
        ("n = 8; m = 2;\nrow = [1]; col = [1];", "line 1: expected 2 squares"),
        ("n = 8;\nrow = [1]; col = [1, 2];", "line 2: expected the lists row and col"),
        ("n = 4\ndiags = [[7, 1]]", "line 2: expected a diagonal from 0 to 6"),
        ("n = 4\ndiags = [[3, 2]]", "line 2: expected a direction"),
        ("block(1,2).", "expected the board's size"),
        ("size(8). /* block(1,2).\nblock(2,2).", "line 1: expected"),
        ("{\"n\": 8, \"queens\": [],\n\"spots\": [[1, 2]]}", "\"spots\" has no known meaning"),
        ("size(8).\nwall(1,2).", "line 2: expected a fact"),
        ("letting n = 99999999999999999999999", "line 1: expected a size of at most"),
        (&deep, "line 2: expected at most 16 brackets"),
    ];
    assert_all(&cases, |text| counts(text, &ParseOptions::default()));
}

/// The puzzle as Essence parameters, as JSON, as MiniZinc data and as ASP facts.
fn written(puzzle: &Problem) -> [String; 4] {
    let pairs = |squares: &[Square], base| -> Vec<_> {
        squares.iter().map(|it| [it.row + base, it.column + base]).collect()
    };
    let (size, [queens, blocked]) = (puzzle.size(), [puzzle.queens(), puzzle.blocked_squares()]);
    let facts = |name, squares| -> String {
        pairs(squares, 1).iter().map(|[row, column]| format!("{name}({row},{column}).\n")).collect()
    };
    let [queens_0, queens_1] = [0, 1].map(|base| pairs(queens, base));
    let [blocked_0, blocked_1] = [0, 1].map(|base| pairs(blocked, base));
    [
        format!("letting n = {size}\nletting init = {queens_0:?}\nletting blocks = {blocked_1:?}"),
        format!(
            "{{\"n\": {size}, \"base\": 0, \"queens\": {queens_0:?}, \"blocks\": {blocked_0:?}}}"
        ),
        format!("n = {size};\ninit = {queens_1:?};\nblocks = {blocked_1:?};"),
        format!("num(1..{size}).\n{}{}", facts("queen", queens), facts("block", blocked)),
    ]
}

#[test]
fn random_puzzles_read_back() {
    let mut random = Rng::with_seed(1);
    for _ in 0..300 {
        let size = random.usize(1..12);
        let mut squares = |most| -> Vec<_> {
            let count = random.usize(..most);
            (0..count).map(|_| Square::new(random.usize(..size), random.usize(..size))).collect()
        };
        let puzzle = Problem::new(size).with_queens(squares(4)).with_blocked(squares(20));
        written(&puzzle).iter().for_each(|it| assert_eq!(read(it).as_ref(), Ok(&puzzle), "{it}"));
    }
}

#[test]
fn a_puzzle_file_reads_as_a_board_just_as_it_is_solved() {
    let options = ParseOptions::default();
    let texts = [
        "letting n = 8 letting init = [[3,1], [4,3]]",
        "letting n = 4 letting blocks = [[1,2],[2,4],[3,1],[4,3]]",
        "letting n = 5 letting diags = [[4,0],[2,1]]",
        "size(6). block(1,2). queen(3,3).",
    ];
    for text in texts {
        let (puzzle, _) = parse_puzzle(text, &options).unwrap();
        let position = parse(text, &options).unwrap().boards.remove(0).position;
        assert!(position.queens().eq(puzzle.queens().iter().copied()), "{text}");
        let size = puzzle.size();
        for square in (0..size * size).map(|i| Square::new(i / size, i % size)) {
            assert_eq!(position.is_blocked(square), puzzle.is_blocked(square), "{text}: {square}");
        }
    }
}

#[test]
fn a_file_sets_its_piece_and_its_topology() {
    let expected = Problem::new(4).with_piece(Piece::Superqueen).with_topology(Topology::Torus);
    for text in [
        r#"{"n": 4, "piece": "superqueen", "torus": true}"#,
        "letting n = 4 letting piece = superqueen letting torus = true letting init = []",
        "Piece: Superqueen\nTorus: yes\n....\n....\n....\n....",
    ] {
        assert_eq!(read(text).as_ref(), Ok(&expected), "{text}");
    }
    let grid = "....\n....\n....\n....\n";
    let cases = [
        ("n = 4\npiece: rook".into(), "is not a piece"),
        (format!("piece: dragon\n{grid}\n{grid}"), "state it for each"),
    ];
    assert_all(&cases, |text| counts(text, &ParseOptions::default()));
    assert!(counts(PLACED[1], &with(|it| it.size = Some(9))).contains("leave --size out"));
}

#[test]
fn squares_beside_named_fields_are_never_dropped() {
    let grid = ". . . . .\n. . Q . .\n. . . . .\n. . . . .\n. . . . .";
    let boards = [
        "c4",
        "r2c3",
        "queens: c4",
        "Put a queen on c4",
        "base: 1\n(2,3)",
        "base: 1\n_ 3 _ _ _",
        "5/2Q2/5/5/5 w - - 0 1",
        grid,
        &grid.replace(' ', ""),
    ];
    let mut read_right = 0;
    for fields in [
        "piece: superqueen\nn = 5",
        "n = 5\ntorus: true",
        "n = 5\nblocks = [[5, 5]]",
        "letting n = 5\nletting init = [[0, 0]]",
        "size(5). block(1,1).",
    ] {
        for board in boards {
            for text in [format!("{fields}\n{board}"), format!("{board}\n{fields}")] {
                let Ok(puzzle) = read(&text) else { continue };
                assert!(puzzle.queens().contains(&Square::new(1, 2)), "{text}");
                read_right += 1;
            }
        }
    }
    assert!(read_right >= 30, "{read_right}");
    for text in [r#"{"n": 8, "queens": "b4 d5"}"#, r#"{"n": 8, "blocks": [[8, 8]], "queen": "b4"}"#]
    {
        assert!(!read(text).is_ok_and(|puzzle| puzzle.queens().is_empty()), "{text}");
    }
}

#[test]
fn what_a_text_says_is_heeded_or_refused() {
    let yaml = |line: &str| format!("n: 7\nqueens: [[7,2]]\n{line}");
    let mut unheeded = Vec::from(
        [
            "topology: torus",
            "wrap: true",
            "[torus]",
            "The board wraps around.",
            "variant: superqueens",
            "Queens also move like knights.",
            "Corners are blocked",
            "No queen on the main diagonal.",
            "---\nblocks: [[1,3]]\nn: 7",
        ]
        .map(yaml),
    );
    unheeded.extend(
        [
            "size,7\nqueens,b1",
            "taille: 7\nqueens: b1",
            "Seven queens\nb1",
            "cols = 9\nSize: 7\nb1",
            "Corners are blocked\n.Q..\n....\n....\n....",
            "width: 7\nheight: 9\nqueens: b1",
            r#"{"n":7,"queens":[[7,2]],"rules":{"torus":true}}"#,
            r#"{"n":7,"queens":[[7,2]],"isTorus":true}"#,
            r#"{"n":7,"non_queen_cells":[[1,3],[2,7]]}"#,
            "N = 7\nPuzzle 1: b1\nPuzzle 2: d7",
            "N = 7\n(a) queen on b1\n(b) queen on d7",
            "queens: b1\nn: 7\n---\nqueens: d7\nn: 7",
            "queens:\n.Q..\n....\n....\n....\nblocked:\n....\nX...\n....\n....",
            "num(1..7).\n:- queen(1,3).",
            "N = 7\nAvoid\nc7",
            "N = 7\ngesperrt\nc7",
            "n = 7\nboard[0][2] = 'X'",
            "n: 7\nQb1 Xd7",
            "n = 7\nX\n(0,0) (1,3)",
            "n = 7\nx_0_0 = True\nx_1_4 = False",
            "n = 7\nx[1][4] = 0",
            ".Q..\n....\n..-.\n....",
            "X...\n....\n..0.\n....",
            "XXX..\n.....\n..-..\nXX...\n.....",
            "....\n....\n.._.\n....",
            "n: 7\nblocked: a1..a3",
            "n: 7\nblocked: a1-a3",
            "n: 7\nblocked: a1:c3",
            "N = 7\nnon_queen_cells\nc7",
            "n: 7\nqueens: b1 or d7",
            "n = 7\nblocks = [(2,7)]\nblocks.append((1,4))",
            "n=7;\nq[7] = 2\nq[1] != 4",
            "..🚫.\n....\n....\n....",
        ]
        .map(String::from),
    );
    unheeded.iter().for_each(|text| assert!(read(text).is_err(), "{text}"));

    let puzzle = Problem::new(7).with_queens(squares([(6, 1)]));
    for text in [
        "7×7\nqueens: b1",
        "7x7\nqueens: b1",
        &(0..49).fold("n = 7".into(), |text: String, at| {
            format!("{text}\nx_{}_{} = {}", at / 7, at % 7, at == 43)
        }),
        "width: 7\nheight: 7\nb1",
        &yaml("wrap: false"),
        &yaml("/*\nblocks = [[1,4]]\n*/"),
        &yaml("# not a torus"),
        "Puzzle 1\nn = 7\nHomework\nb1",
    ] {
        assert_eq!(read(text).as_ref(), Ok(&puzzle), "{text}");
    }
    let sheet = ",,blocked,\n,,,\n,,,\n,queen,,";
    assert_eq!(
        read(sheet),
        Ok(Problem::new(4).with_queens(squares([(3, 1)])).with_blocked(squares([(0, 2)])))
    );
}
