use std::{
    io::Write,
    process::{Command, Stdio},
};

/// What it prints, or its complaint.
fn run(kind: &str, input: impl AsRef<[u8]>) -> Result<serde_json::Value, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outpost-solve"));
    command
        .args([kind, "--json"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // It stops reading at its limit.
    child.stdin.take().unwrap().write_all(input.as_ref()).ok();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.success(), output.stderr.is_empty());
    serde_json::from_slice(&output.stdout).map_err(|_| String::from_utf8(output.stderr).unwrap())
}

const SUDOKU: &str =
    ".......1.4.........2...........5.4.7..8...3....1.9....3..4..2...5.1........8.6...";

#[test]
fn a_sudoku_reads_the_same_however_it_is_typed() {
    let clean = run("sudoku", SUDOKU).unwrap();
    assert!(
        clean["unique"] == true && clean["solution"].as_str().unwrap().starts_with("693784512")
    );
    let rows = Vec::from_iter((0..9).map(|row| &SUDOKU[row * 9..][..9]));
    let join = |row: &dyn Fn(&str) -> String, end: &str| {
        Vec::from_iter(rows.iter().map(|it| row(it))).join(end)
    };
    let cells =
        |row: &str, between: &str| Vec::from_iter(row.chars().map(String::from)).join(between);
    let boxed = |row: &str| {
        format!(
            "| {} | {} | {} |",
            cells(&row[..3], " "),
            cells(&row[3..6], " "),
            cells(&row[6..], " ")
        )
    };
    let typed = [
        SUDOKU.replace('.', "0"),
        SUDOKU.replace('.', " "),
        SUDOKU.replace("...", "…"),
        format!("\u{feff}{}\r\n\r\n", rows.join("\r\n")),
        join(&|row| row.replace('.', " ").trim_end().to_owned(), "\n"),
        join(&|row| row.replace('.', "-"), "\n"),
        join(&boxed, "\n+-------+-------+-------+\n"),
        join(&|row| cells(row, "\t").replace('.', ""), "\n"),
        join(&|row| cells(row, ",").replace('.', ""), "\n"),
    ];
    for text in typed {
        assert_eq!(run("sudoku", &text).as_ref(), Ok(&clean), "{text}");
    }
    let utf16 =
        Vec::from_iter(format!("\u{feff}{SUDOKU}").encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(run("sudoku", utf16), Ok(clean));
}

#[test]
fn other_grids_read_the_same_however_they_are_typed() {
    for (kind, clean, typed) in [
        (
            "tic-tac-toe",
            "X.O\n...\n..X",
            " x |   | o\n---+---+---\n   |   |\n---+---+---\n   |   | x",
        ),
        ("tic-tac-toe", "X.O\n...\n..X", "x-0\n---\n--x"),
        ("maze", "S.#\n#..\n##E", "\n  S . #\n  # . .\n  # # E\n"),
        ("maze", "S..\n#..\n##E", "S\n#\n██E"),
        ("sliding", "1 2 3 4 0 6 7 5 8", "123\n4_6\n758"),
        ("minesweeper", "mines 1\n01?\n01?", ". 1 #\n. 1 #\n1 mine left"),
        ("connect4", "1,2,1,2,1", ".......\n.......\n.......\nR......\nRY.....\nRY.....\n1234567"),
    ] {
        let [clean, typed] = [clean, typed].map(|text| run(kind, text).unwrap());
        assert_eq!(
            clean.get("column").unwrap_or(&clean),
            typed.get("column").unwrap_or(&typed),
            "{kind}"
        );
    }
}

#[test]
fn what_is_wrong_is_named() {
    for (kind, text, cause) in [
        ("sudoku", &SUDOKU[1..], "80 cells, and should have 81"),
        ("sudoku", &SUDOKU.replacen('.', "1", 1), "row 1 has the digit 1 twice"),
        ("sudoku", &SUDOKU.replacen('4', "q", 1), "row 2, column 1 holds 'q'"),
        ("sudoku", &"1\n".repeat(200_000), "65536 bytes"),
        ("minesweeper", "1?", "how many mines"),
        ("minesweeper", "mines 1\n2?", "the 2 in row 1, column 1 does not fit"),
        ("minesweeper", "mines 2\n1?", "no arrangement"),
        ("minesweeper", &format!("mines 1\n{}", "?".repeat(31)), "30 rows and 30 columns"),
        ("tic-tac-toe", "XX.......", "X has 2 marks and O has 0"),
        ("tic-tac-toe", "XXXOOO...", "after the game was won"),
        ("connect4", "1111111", "move 7 is in column 1"),
        ("connect4", "8", "move 1 is in column 8"),
        ("connect4", &format!("X{}", ".".repeat(41)), "column 1 has a disc above an empty cell"),
        ("maze", "S.S\n..E", "needs one S, and has 2"),
        ("sliding", "1 2 3 4 5 6 7 7 0", "the tile 7 is there twice"),
        ("sliding", "1 2 0", "there are 3 tiles"),
        ("word-search", "abc\nab\n\nab", "row 2 has 2 cells"),
        ("word-search", "abc", "give the words"),
        ("crossword", "c4t", "not '4'"),
    ] {
        let complaint = run(kind, text).unwrap_err();
        assert!(complaint.contains(cause), "{complaint}");
    }
}
