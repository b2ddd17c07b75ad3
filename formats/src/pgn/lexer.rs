//! The tokens of one line of PGN.

use crate::{language::Language, notation};

const QUOTES: [char; 4] = ['"', '“', '”', '„'];
/// The result when neither player came.
pub const DOUBLE_FORFEIT: &str = "0-0";
const REMARK_OPENERS: [&str; 12] = [
    "white",
    "black",
    "resigns",
    "resigned",
    "draw",
    "drawn",
    "check",
    "checkmate",
    "mate",
    "stalemate",
    "forfeit",
    "and",
];
/// Printed signs, and their numeric annotation glyphs. Each comes before those that it ends with.
const SIGNS: [(&str, u8); 28] = [
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("!", 1),
    ("?", 2),
    ("□", 7),
    ("=/∞", 44),
    ("∞", 13),
    ("~", 13),
    ("+/=", 14),
    ("+=", 14),
    ("⩲", 14),
    ("=/+", 15),
    ("=+", 15),
    ("⩱", 15),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+-", 18),
    ("-+", 19),
    ("=", 10),
    ("⨀", 22),
    ("↑", 36),
    ("→", 40),
    ("⇆", 132),
    ("N", 146),
];

#[derive(Debug, PartialEq)]
pub enum PgnToken<'a> {
    Tag(&'a str, String),
    /// A comment from `;` to the end of the line.
    Comment(&'a str),
    /// The `{` that opens a comment, whose end may be in a later line.
    Brace,
    /// Words such as `Black resigns`, which books print among the moves.
    Remark(&'a str),
    Open,
    Close,
    Nag(u8),
    /// A move number with its dots.
    Number(&'a str),
    Result(&'static str),
    Word(&'a str),
    /// A sign that the text is a web page's source.
    HtmlBreak,
}

/// Takes the next token off the front of `line`.
pub fn next<'a>(line: &mut &'a str, language: Language) -> Option<PgnToken<'a>> {
    loop {
        let text = line.trim_start_matches(|c: char| is_space(c) || matches!(c, '.' | '…' | ','));
        let (token, rest) = split(text, language)?;
        *line = rest;
        if token.is_some() {
            return token;
        }
    }
}

pub fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{200b}'
}

/// No token stands for text that means nothing.
fn split(text: &str, language: Language) -> Option<(Option<PgnToken<'_>>, &str)> {
    if let Some(rest) = ["<br>", "<br/>", "<br />"].iter().find_map(|tag| text.strip_prefix(tag)) {
        return Some((Some(PgnToken::HtmlBreak), rest));
    }
    let first = text.chars().next()?;
    let after = &text[first.len_utf8()..];
    let (token, rest) = match first {
        '{' => (PgnToken::Brace, after),
        ';' => (PgnToken::Comment(after), ""),
        '(' => (PgnToken::Open, after),
        ')' | ']' => (PgnToken::Close, after),
        '*' => (PgnToken::Result("*"), after),
        '!' | '?' => {
            let (marks, rest) = take_while(text, |c| matches!(c, '!' | '?'));
            return Some((symbol(&marks[..marks.len().min(2)]).map(PgnToken::Nag), rest));
        }
        '$' => {
            let (digits, rest) = take_while(after, |c| c.is_ascii_digit());
            return Some((digits.parse().ok().map(PgnToken::Nag), rest));
        }
        '[' if opens_side_line(after, language) => (PgnToken::Open, after),
        '[' => tag(after).unwrap_or((PgnToken::Word("["), after)),
        '<' => (PgnToken::Word("<"), after),
        _ => return Some(word(text, language)),
    };
    Some((Some(token), rest))
}

fn take_while(text: &str, keep: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !keep(c)).unwrap_or(text.len()))
}

/// Books put side lines in square brackets.
fn opens_side_line(text: &str, language: Language) -> bool {
    let (word, rest) = take_while(text.trim_start(), is_in_word);
    let is_number = !word.is_empty() && word.bytes().all(|b| b.is_ascii_digit());
    (is_number || notation::is_move(word, language)) && !rest.trim_start().starts_with(QUOTES)
}

fn is_in_word(c: char) -> bool {
    !is_space(c) && !"{;()[]<*!?$.…,".contains(c)
}

fn word(text: &str, language: Language) -> (Option<PgnToken<'_>>, &str) {
    if let Some(rest) = text.strip_prefix("e.p") {
        return (None, rest);
    }
    if let Some((result, rest)) = spaced_result(text) {
        return (Some(PgnToken::Result(result)), rest);
    }
    let (word, rest) = text.split_at(word_length(text, language));
    let token = if let Some(result) = result(word) {
        PgnToken::Result(result)
    } else if let Some(nag) = symbol(&notation::plain(word)) {
        PgnToken::Nag(nag)
    } else if word.bytes().all(|b| b.is_ascii_digit()) && !notation::is_null_move(word) {
        let (_, rest) = take_while(rest, |c| matches!(c, '.' | '…'));
        return (Some(PgnToken::Number(&text[..text.len() - rest.len()])), rest);
    } else if matches!(word, "+" | "#" | "++" | "ep" | "ep+" | "ch") {
        return (None, rest);
    } else if REMARK_OPENERS.iter().any(|opener| word.eq_ignore_ascii_case(opener)) {
        let (remark, rest) = text.split_at(remark_length(text, language));
        return (Some(PgnToken::Remark(remark)), rest);
    } else {
        PgnToken::Word(word)
    };
    (Some(token), rest)
}

/// A move ends before a sign that is printed against it, and after a promotion in brackets.
fn word_length(text: &str, language: Language) -> usize {
    let (word, rest) = take_while(text, is_in_word);
    if word.len() > 1 && word.ends_with('e') && rest.starts_with(".p") {
        return word.len() - 1;
    }
    let is_move = |word: &str| notation::is_move(word, language);
    let may_promote = |word: &str| {
        word.trim_end_matches(['=', '/']).ends_with(['1', '8'])
            && notation::in_english(word, language).starts_with(|c| matches!(c, 'a'..='h' | 'P'))
    };
    if matches!(rest.as_bytes(), [b'(', b'A'..=b'Z', b')', ..]) && may_promote(word) {
        return word.len() + 3;
    }
    let signs = SIGNS.iter().map(|&(sign, _)| sign).chain(["ep", "ep+"]);
    let mut heads = signs.filter_map(|sign| Some((word.strip_suffix(sign)?, sign)));
    let head = heads.find(|&(head, sign)| is_move(head) && !(sign == "N" && may_promote(head)));
    head.map_or(word, |(head, _)| head).len()
}

fn remark_length(text: &str, language: Language) -> usize {
    let mut rest = text;
    loop {
        let (word, after) = take_while(rest.trim_start(), is_in_word);
        let is_prose = word.chars().all(char::is_alphabetic) && !notation::is_move(word, language);
        if word.is_empty() || !is_prose {
            return text.len() - rest.len();
        }
        rest = after;
    }
}

/// `1 - 0`, or `0.5-0.5`, which would otherwise be several tokens.
fn spaced_result(text: &str) -> Option<(&'static str, &str)> {
    let score =
        |text| ["1/2", "½", "0.5", "0,5", "1", "0"].iter().find_map(|s| str::strip_prefix(text, s));
    let dash = |c| matches!(c, '-' | ':' | '‐'..='―' | '−');
    let rest = score(score(text)?.trim_start().strip_prefix(dash)?.trim_start())?;
    let word: String = text[..text.len() - rest.len()].split_whitespace().collect();
    Some((result(&word).filter(|_| !rest.starts_with(is_in_word))?, rest))
}

/// Not `0-0`: only its place tells it from castling.
pub fn result(word: &str) -> Option<&'static str> {
    if word == "-:-" {
        return Some(DOUBLE_FORFEIT);
    }
    match notation::plain(word).replace(':', "-").as_str() {
        "1-0" | "+--" => Some("1-0"),
        "0-1" | "--+" => Some("0-1"),
        "1/2-1/2" | "½-½" | "1/2" | "½" | "0.5-0.5" | "0,5-0,5" => Some("1/2-1/2"),
        _ => None,
    }
}

/// The result in a tag, where forfeits have more spellings.
pub fn tag_result(value: &str) -> Option<&'static str> {
    let word = notation::plain(value).replace([' ', 'f', 'F'], "");
    match word.as_str() {
        "0-0" | "0:0" | "-/-" => Some(DOUBLE_FORFEIT),
        "+/-" | "+-" => Some("1-0"),
        "-/+" | "-+" => Some("0-1"),
        word => result(word),
    }
}

/// The numeric annotation glyph for a printed sign.
fn symbol(sign: &str) -> Option<u8> {
    SIGNS.iter().find(|&&(known, _)| known == sign).map(|&(_, nag)| nag)
}

/// The printed sign for a numeric annotation glyph.
pub fn sign(nag: u8) -> Option<&'static str> {
    SIGNS.iter().find(|&&(_, known)| known == nag).map(|&(sign, _)| sign)
}

/// What follows the `[` of a tag. Quotes may be unescaped, curly or missing, and so may the `]`.
fn tag(text: &str) -> Option<(PgnToken<'_>, &str)> {
    let (name, rest) =
        take_while(text.trim_start(), |c| c.is_alphanumeric() || "_-+#=:".contains(c));
    let rest = rest.trim_start_matches('?').trim_start();
    let first = name.chars().next()?;
    let Some(quoted) = rest.strip_prefix(QUOTES) else {
        let (value, rest) = take_while(rest, |c| !matches!(c, '[' | ']'));
        let rest = rest.strip_prefix(']').filter(|_| first.is_uppercase())?;
        return Some((PgnToken::Tag(name, value.trim().trim_matches('\'').to_owned()), rest));
    };
    let mut endings = quoted.match_indices(QUOTES).filter_map(|(at, quote)| {
        Some((&quoted[..at], quoted[at + quote.len()..].trim_start().strip_prefix(']')?))
    });
    let is_escaped = |value: &str| value.bytes().rev().take_while(|&b| b == b'\\').count() % 2 == 1;
    let (value, rest) = (endings.clone().find(|(value, _)| !is_escaped(value)))
        .or_else(|| endings.next_back())
        .unwrap_or_else(|| (quoted.trim_end().trim_end_matches([']', '"', '”']), ""));
    Some((PgnToken::Tag(name, unescape(value)), rest))
}

fn unescape(value: &str) -> String {
    let mut chars = value.chars().peekable();
    std::iter::from_fn(|| match chars.next()? {
        '\\' => chars.next_if(|c| matches!(c, '\\' | '"')).or(Some('\\')),
        c => Some(c),
    })
    .collect()
}
