//! Makes a game with side lines of a tree of moves.

use outpost_protocol::{
    Game, STANDARD_FEN, Uci,
    shakmaty::{Chess, Position, san::SanPlus},
};

use super::{Annotation, PgnGame};
use crate::notation;

/// A move with what follows it.
#[derive(Debug, Clone)]
pub struct Branch {
    /// The move.
    pub uci: Uci,
    /// What to say of it.
    pub comment: String,
    /// The replies. The first goes on with its line.
    pub replies: Vec<Branch>,
}

impl PgnGame {
    /// `game`, continued by the first of `branches`, with the others as side lines. A line ends
    /// before a move that is illegal.
    pub fn of_branches(event: &str, mut game: Game, mut branches: &[Branch]) -> Self {
        let mut tags = vec![("Event".to_owned(), event.to_owned())];
        tags.extend(
            Some(game.start_fen())
                .filter(|fen| fen != STANDARD_FEN)
                .map(|fen| ("FEN".to_owned(), fen)),
        );
        let mut notes = vec![Vec::new(); game.moves().len() + 1];
        while let Some((first, others)) = branches.split_first() {
            let mut own = Vec::new();
            write_notes(game.position(), first, others, &mut own);
            if game.play(first.uci).is_err() {
                break;
            }
            notes.push(own);
            branches = &first.replies;
        }
        Self { number: 1, game, tags, notes, result: None }
    }
}

/// The comment on `played`, and the moves that could stand in its place.
fn write_notes(before: &Chess, played: &Branch, others: &[Branch], notes: &mut Vec<Annotation>) {
    notes.push(Annotation::Comment(played.comment.clone()));
    for other in others {
        notes.push(Annotation::Open);
        let (mut position, mut branches) = (before.clone(), std::slice::from_ref(other));
        while let Some((first, others)) = branches.split_first()
            && let Some(m) = first.uci.to_move(&position)
        {
            notes.push(Annotation::Word(notation::move_number(&position)));
            notes.push(Annotation::Word(SanPlus::from_move(position.clone(), m).to_string()));
            write_notes(&position, first, others, notes);
            position.play_unchecked(m);
            branches = &first.replies;
        }
        notes.push(Annotation::Close);
    }
}
