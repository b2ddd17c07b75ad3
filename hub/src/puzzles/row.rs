//! Turns a row's cells into a puzzle whose every move is legal.

use std::ops::RangeInclusive;

use outpost_engine::{
    board::{Move, Position},
    solve::{self, Goal},
};

use super::file::{PuzzleCells, PuzzleColumn};
use crate::store::{ProofStatus, RatedPuzzle};

/// The highest rating that is accepted.
pub const MAX_RATING: u32 = 4000;
/// Stands for the opponent's move in a puzzle that has none.
const NULL_MOVE: &str = "0000";
const MAX_PLIES: usize = 80;
const MAX_ID_CHARS: usize = 40;
const LICHESS_ID_CHARS: usize = 5;
const MAX_TAGS: usize = 24;
const MAX_TAG_CHARS: usize = 120;
const MAX_LINK_CHARS: usize = 200;
/// For a rating that comes without one: Glicko's figure for knowing nothing.
const UNKNOWN_DEVIATION: i32 = 350;

/// A value, or what is wrong with the row.
type RowResult<T> = Result<T, String>;

/// A puzzle that is not yet proved.
#[derive(Debug)]
pub struct UnprovedPuzzle {
    pub puzzle: RatedPuzzle,
    pub popularity: Option<i32>,
    /// What the player sees, and the moves from there.
    position: Position,
    line: Vec<Move>,
}

impl UnprovedPuzzle {
    pub fn read(cells: &PuzzleCells) -> RowResult<Self> {
        let (id, fen) = (id(cells.get(PuzzleColumn::PuzzleId))?, cells.get(PuzzleColumn::Fen));
        let fen = &outpost_formats::epd::to_fen(fen);
        let start: Position = fen.parse().map_err(|error| format!("in the FEN, {error}"))?;
        let texts: Vec<_> = cells.get(PuzzleColumn::Moves).split_whitespace().collect();
        let count = texts.len();
        if count % 2 == 1 || !(2..=MAX_PLIES).contains(&count) {
            return Err(format!(
                "it has {count} moves, not an even number from 2 to {MAX_PLIES}: the first is the \
                 opponent's and the last the player's"
            ));
        }
        let mut end = start.clone();
        let lead = (texts[0] != NULL_MOVE).then(|| play(&mut end, texts[0])).transpose()?;
        let position = end.clone();
        let line =
            texts[1..].iter().map(|text| play(&mut end, text)).collect::<RowResult<Vec<_>>>()?;

        let mate_in = Goal::Mate.is_reached(&end).then_some(count as u32 / 2);
        let themes = tags(cells, PuzzleColumn::Themes)?;
        if mate_in.is_none() && themes.iter().any(|it| it == "mate" || it.starts_with("mateIn")) {
            return Err("its themes say mate, but its moves do not end in one".into());
        }
        let rating = number(cells, PuzzleColumn::Rating, 0..=MAX_RATING as i32)?;
        let deviation = number(cells, PuzzleColumn::RatingDeviation, 0..=MAX_RATING as i32)?;
        let spell = |mv: &Move| mv.uci(false).to_string();
        let puzzle = RatedPuzzle {
            id,
            fen: respell(&start, fen),
            lead: lead.as_ref().map(spell),
            moves: line.iter().map(spell).collect(),
            mate_in,
            proof: ProofStatus::Unproved,
            rating: rating.ok_or("it has no Rating")?.unsigned_abs(),
            deviation: deviation.unwrap_or(UNKNOWN_DEVIATION).unsigned_abs(),
            estimated: false,
            themes,
            openings: tags(cells, PuzzleColumn::OpeningTags)?,
            game: link(cells.get(PuzzleColumn::GameUrl)),
        };
        Ok(Self {
            puzzle,
            popularity: number(cells, PuzzleColumn::Popularity, -100..=100)?,
            position,
            line,
        })
    }

    /// Gives a mate to the solver. Any other puzzle stays unproved.
    pub fn prove(self, nodes: u64) -> RowResult<RatedPuzzle> {
        let Some(moves) = self.puzzle.mate_in else { return Ok(self.puzzle) };
        let proof = match solve::prove_mate(&self.position, &self.line, nodes) {
            solve::MateProof::Unique => ProofStatus::Unique,
            solve::MateProof::Cooked => ProofStatus::Cooked,
            solve::MateProof::Undecided => ProofStatus::Unproved,
            solve::MateProof::Refuted => {
                return Err(format!("its moves do not force mate in {moves}"));
            }
        };
        Ok(RatedPuzzle { proof, ..self.puzzle })
    }
}

/// A cell in a message: short, and with nothing that a terminal would act on.
fn quoted(cell: &str) -> String {
    format!("{:?}", cell.chars().take(MAX_ID_CHARS).collect::<String>())
}

fn play(position: &mut Position, text: &str) -> RowResult<Move> {
    let mv = position.parse_move(text);
    let mv = mv.ok_or_else(|| format!("{} is not a legal move in UCI notation", quoted(text)))?;
    *position = position.after(mv);
    Ok(mv)
}

/// The engine's spelling, which does not know the move's number, with that of the original.
fn respell(position: &Position, fen: &str) -> String {
    let number = fen.split_whitespace().nth(5).and_then(|field| field.parse::<u16>().ok());
    format!("{}{}", position.to_string().trim_end_matches('1'), number.unwrap_or(1).max(1))
}

fn id(cell: &str) -> RowResult<String> {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
    if !(1..=MAX_ID_CHARS).contains(&cell.len()) || !cell.bytes().all(is_allowed) {
        let id = quoted(cell);
        return Err(format!(
            "the PuzzleId {id} is not 1 to {MAX_ID_CHARS} letters, digits, - or _"
        ));
    }
    // A spreadsheet takes 00008 for a number, and saves 8.
    let width = if cell.bytes().all(|byte| byte.is_ascii_digit()) { LICHESS_ID_CHARS } else { 0 };
    Ok(format!("{cell:0>width$}"))
}

fn number(
    cells: &PuzzleCells,
    column: PuzzleColumn,
    range: RangeInclusive<i32>,
) -> RowResult<Option<i32>> {
    let (cell, name) = (cells.get(column), column.name());
    let value = whole_number(cell).filter(|value| range.contains(value));
    if value.is_none() && !cell.is_empty() {
        let (cell, least, most) = (quoted(cell), range.start(), range.end());
        return Err(format!("the {name} {cell} is not a whole number from {least} to {most}"));
    }
    Ok(value)
}

/// No column has fractions, so `1.500`, `1,500` and `1 500,00` can each only be 1500.
fn whole_number(cell: &str) -> Option<i32> {
    let whole = [".0", ",0", ".00", ",00"].iter().find_map(|zeros| cell.strip_suffix(zeros));
    let whole = whole.unwrap_or(cell).replace('\u{2212}', "-");
    let groups: Vec<_> = whole.split(|c: char| c.is_whitespace() || ".,'’".contains(c)).collect();
    groups[1..].iter().all(|group| group.len() == 3).then(|| groups.concat().parse().ok())?
}

fn tags(cells: &PuzzleCells, column: PuzzleColumn) -> RowResult<Vec<String>> {
    let is_allowed = |c: char| c.is_alphanumeric() || "_-'.".contains(c);
    let (name, mut tags) = (column.name(), Vec::new());
    for tag in cells.get(column).split_whitespace() {
        if tag.chars().count() > MAX_TAG_CHARS || !tag.chars().all(is_allowed) {
            let tag = quoted(tag);
            return Err(format!("in {name}, {tag} is not a word of up to {MAX_TAG_CHARS} letters"));
        }
        if !tags.iter().any(|known| known == tag) {
            tags.push(tag.to_owned());
        }
    }
    if tags.len() > MAX_TAGS {
        return Err(format!("it has more than {MAX_TAGS} {name}"));
    }
    Ok(tags)
}

/// Only what is safe to offer as a link is kept.
fn link(cell: &str) -> Option<String> {
    let url = url::Url::parse(cell).ok().filter(|url| url.scheme() == "https")?;
    Some(String::from(url)).filter(|url| url.len() <= MAX_LINK_CHARS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::file::PuzzleFile;

    /// Morphy's mate in 2, after a move of the bishop.
    const ROW: &str = "7,k1K5/ppb5/1P6/8/8/8/8/R7 b - - 3 31,c7b8 a1a6 b7a6 b6b7,1500,80,90,1,\
                       mate short mate,https://lichess.org/x#3,Bird_Opening";

    fn read(row: &str) -> RowResult<RatedPuzzle> {
        let (_, cells) = PuzzleFile::open(row.as_bytes()).unwrap().next_row().unwrap().unwrap();
        UnprovedPuzzle::read(&cells?)?.prove(100_000)
    }

    #[test]
    fn a_row_becomes_a_proved_puzzle() {
        let expected = serde_json::json!({
            "id": "00007", "fen": "k1K5/ppb5/1P6/8/8/8/8/R7 b - - 3 31", "lead": "c7b8",
            "moves": ["a1a6", "b7a6", "b6b7"], "mateIn": 2, "proof": "unique", "rating": 1500,
            "deviation": 80, "estimated": false, "themes": ["mate", "short"],
            "openings": ["Bird_Opening"], "game": "https://lichess.org/x#3",
        });
        assert_eq!(serde_json::to_value(read(ROW).unwrap()).unwrap(), expected);
        assert_eq!(read(&ROW.replace("https:", "javascript:")).unwrap().game, None);
    }

    #[test]
    fn a_bad_row_is_refused_with_the_cause() {
        for (good, bad, cause) in [
            ("7,k", "1E+05,k", "the PuzzleId \"1E+05\""),
            ("k1K5", "2K5", "Black has no king"),
            ("a1a6", "Ra6", "\"Ra6\" is not a legal move"),
            (" b6b7", "", "it has 3 moves"),
            (" b7a6 b6b7", "", "do not end in one"),
            ("a1a6 b7a6 b6b7", "a1a5 b8e5 a5a7", "do not force mate in 2"),
            ("1500", "15.5", "the Rating \"15.5\""),
            ("1500", "", "no Rating"),
            (",90,", ",101,", "from -100 to 100"),
            ("short", "<b>", "in Themes, \"<b>\""),
        ] {
            let error = read(&ROW.replace(good, bad)).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn whole_numbers_are_read_in_any_locale() {
        for cell in ["1500", "1,500", "1.500", "1\u{a0}500,00", "1'500", "1500.0"] {
            assert_eq!(whole_number(cell), Some(1500), "{cell}");
        }
        assert_eq!(["\u{2212}5", "1,5", "1e3", ""].map(whole_number), [Some(-5), None, None, None]);
    }
}
