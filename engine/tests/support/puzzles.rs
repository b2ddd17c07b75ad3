//! The mates among Lichess's puzzles.

use outpost_engine::board::{Move, Position};

/// The position that the player sees, and the line from there.
pub struct Mate {
    pub id: String,
    pub position: Position,
    pub line: Vec<Move>,
}

/// The puzzles of a file in Lichess's format that are marked as a mate in so many moves.
pub fn mates_in(moves: usize, csv: &str) -> Vec<Mate> {
    let read = |row: &str| {
        let fields: Vec<_> = row.split(',').collect();
        let mut position: Position = fields[1].parse().unwrap();
        let mut steps = fields[2].split(' ').map(|text| {
            let (before, mv) = (position.clone(), position.parse_move(text).unwrap());
            position = position.after(mv);
            (before, mv)
        });
        let (position, key) = steps.nth(1).unwrap();
        let line = [key].into_iter().chain(steps.map(|(_, mv)| mv)).collect();
        Mate { id: fields[0].into(), position, line }
    };
    csv.lines().filter(|row| row.contains(&format!("mateIn{moves}"))).map(read).collect()
}
