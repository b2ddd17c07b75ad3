//! Plays a game's side lines as well as its main line, and writes remarks into any of them.

use outpost_protocol::Game;

use super::{Annotation, PgnGame};
use crate::{language::Language, notation};

/// How our comments begin, so that a later check can replace them.
const MARK: &str = "Check: ";

/// What to write after a move.
#[derive(Debug, Clone)]
pub struct Remark {
    /// The glyph's number. A move that people have judged keeps their glyph instead.
    pub glyph: Option<u8>,
    /// The comment.
    pub text: String,
}

/// A line as far as it has been read. Nothing is played after a move that cannot be.
#[derive(Default)]
struct OpenLine {
    before_last_move: Option<Game>,
    game: Option<Game>,
}

impl OpenLine {
    fn side_line(&self) -> Self {
        let start = self.game.as_ref().map(|game| self.before_last_move.as_ref().unwrap_or(game));
        Self { before_last_move: None, game: start.cloned() }
    }

    /// Gives the game after `word`, if that is a move.
    fn play(&mut self, word: &str) -> Result<Option<&Game>, String> {
        let san = word.rsplit('.').next().filter(|san| !san.bytes().all(|b| b.is_ascii_digit()));
        let Some(san) = san else { return Ok(None) };
        let Some(before) = self.game.take() else { return Ok(None) };
        let m = notation::read_move(before.position(), san, Language::default());
        let mut after = before.clone();
        after.play(before.spell(m.map_err(|it| it.to_string())?)).map_err(|it| it.to_string())?;
        self.before_last_move = Some(before);
        Ok(Some(self.game.insert(after)))
    }
}

/// Where a move is written: after how many moves of the main line, and how many notes after those.
type Place = (usize, usize);

impl PgnGame {
    /// Calls `visit` with the game before the first move, and with that after each move of each
    /// line. Gives why each side line that breaks off does so.
    pub fn play_all_lines(&self, mut visit: impl FnMut(&Game)) -> Vec<String> {
        self.walk(|_, game| visit(game))
    }

    /// The game as PGN, with these remarks in place of earlier ones. `remark` is called as
    /// [`Self::play_all_lines`] calls.
    pub fn with_remarks(&self, mut remark: impl FnMut(&Game) -> Option<Remark>) -> String {
        let mut pgn = self.clone();
        pgn.notes.iter_mut().for_each(remove_remarks);
        let mut remarks = Vec::new();
        pgn.walk(|place, game| remarks.extend(remark(game).map(|remark| (place, remark))));
        for ((ply, at), Remark { glyph, text }) in remarks.into_iter().rev() {
            let notes = &mut pgn.notes[ply];
            let glyphs = notes[at..].iter().take_while(|it| matches!(it, Annotation::Nag(_)));
            let end = at + glyphs.count();
            let is_judged = notes[at..end].iter().any(|it| matches!(it, Annotation::Nag(1..=6)));
            let glyph = glyph.filter(|_| !is_judged).map(Annotation::Nag);
            notes.splice(
                end..end,
                glyph.into_iter().chain([Annotation::Comment(MARK.to_owned() + &text)]),
            );
        }
        pgn.to_pgn()
    }

    fn walk(&self, mut visit: impl FnMut(Place, &Game)) -> Vec<String> {
        let mut faults = Vec::new();
        for (ply, notes) in self.notes.iter().enumerate() {
            let game = self.game.truncated(ply);
            visit((ply, 0), &game);
            let before_last_move = ply.checked_sub(1).map(|ply| self.game.truncated(ply));
            let (mut line, mut outer) =
                (OpenLine { before_last_move, game: Some(game) }, Vec::new());
            for (at, note) in (1..).zip(notes) {
                match note {
                    Annotation::Open => {
                        let side_line = line.side_line();
                        outer.push(std::mem::replace(&mut line, side_line));
                    }
                    Annotation::Close => line = outer.pop().unwrap_or_default(),
                    Annotation::Word(word) => match line.play(word) {
                        Ok(game) => game.into_iter().for_each(|game| visit((ply, at), game)),
                        Err(cause) => faults.push(format!("a side line breaks off: {cause}")),
                    },
                    Annotation::Comment(_) | Annotation::Nag(_) => {}
                }
            }
        }
        faults
    }
}

fn remove_remarks(notes: &mut Vec<Annotation>) {
    for note in std::mem::take(notes) {
        match note {
            Annotation::Comment(text) if text.starts_with(MARK) => {
                notes.pop_if(|glyph| {
                    matches!(glyph, Annotation::Nag(2 | 4 | 6)) && text.contains(" was best")
                });
            }
            note => notes.push(note),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pgn::{PgnReader, ReadOptions};

    fn read(text: &str) -> PgnGame {
        let mut games = PgnReader::new(text.as_bytes(), ReadOptions::default()).unwrap();
        games.next().unwrap().unwrap().unwrap()
    }

    fn last_san(game: &Game) -> String {
        game.truncated(0).san(&game.uci_moves()).last().map(ToString::to_string).unwrap_or_default()
    }

    #[test]
    fn nested_lines_are_played_and_a_broken_one_ends_alone() {
        let pgn = read("1. e4 e5 (1... c5 2.Nf3 (2. Ke3 d6 (2... e6)) (2. c3) 2... d6) 2. f4 *");
        let mut lines = Vec::new();
        let faults = pgn.play_all_lines(|game| lines.push((game.moves().len(), last_san(game))));
        let lines: Vec<_> = lines.iter().map(|(ply, san)| format!("{ply}{san}")).collect();
        assert_eq!(lines.join(" "), "0 1e4 2e5 2c5 3Nf3 3c3 4d6 3f4");
        assert!(faults.len() == 1 && faults[0].contains("Ke3"), "{faults:?}");
    }

    #[test]
    fn remarks_replace_earlier_ones_and_what_people_wrote_stays() {
        let remark = |game: &Game| {
            let text = "mistake; e5 was best".to_owned();
            ["f6", "g5"].contains(&&*last_san(game)).then_some(Remark { glyph: Some(2), text })
        };
        let given = read("1. e4 g5! {mine} (1... f6 2. d4) *");
        let once = given.with_remarks(remark);
        let words = once.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(
            words.contains("g5 $1 { Check: mistake; e5 was best } { mine } ( 1... f6 $2 { Check: "),
            "{once}"
        );
        assert_eq!(read(&once).with_remarks(remark), once);
        assert_eq!(read(&once).with_remarks(|_| None), given.to_pgn());
    }
}
