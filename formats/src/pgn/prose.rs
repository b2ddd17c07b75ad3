//! Tells ordinary text from a game, even one that begins with a mistyped move.

use std::iter;

use super::lexer::{self, PgnToken};
use crate::{language::Language, notation};

const MAX_WEIGHED_TOKENS: usize = 40;
/// A heading may name an opening by fewer moves than this.
const MIN_UNNUMBERED_MOVES: usize = 4;

/// Whether a line that goes on with `rest` after `first` is ordinary text.
pub fn is_prose(first: &PgnToken, mut rest: &str, between_games: bool, language: Language) -> bool {
    let is_move = |token: &PgnToken| {
        matches!(token, PgnToken::Word(word)
            if notation::is_move(word, language) || notation::is_null_move(word))
    };
    match first {
        PgnToken::Tag(..) | PgnToken::Comment(_) | PgnToken::Brace => return false,
        PgnToken::Word(_) if is_move(first) => return false,
        PgnToken::Word(_) | PgnToken::Remark(_) => {}
        _ if between_games => {}
        _ => return false,
    }
    let tokens = iter::from_fn(|| lexer::next(&mut rest, language));
    let tokens: Vec<_> =
        tokens.take_while(|token| *token != PgnToken::Brace).take(MAX_WEIGHED_TOKENS).collect();
    let resembles_move = |token: &PgnToken| {
        is_move(token) || matches!(token, PgnToken::Word(word) if notation::resembles_move(word))
    };
    let moves = tokens.iter().filter(|token| resembles_move(token)).count();
    let is_word = |token: &&PgnToken| matches!(token, PgnToken::Word(_) | PgnToken::Remark(_));
    let is_mostly_moves = moves > 0 && 2 * moves >= tokens.iter().filter(is_word).count();
    let has_result = tokens.iter().any(|token| matches!(token, PgnToken::Result(_)));
    let is_game = match first {
        _ if !between_games => resembles_move(first) || has_result || tokens.iter().any(is_move),
        PgnToken::Number(_) => tokens.first().is_some_and(resembles_move) || is_mostly_moves,
        PgnToken::Word(_) | PgnToken::Remark(_) => {
            is_mostly_moves && (has_result || moves >= MIN_UNNUMBERED_MOVES)
        }
        _ => false,
    };
    !is_game
}
