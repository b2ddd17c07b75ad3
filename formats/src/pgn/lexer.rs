//! The tokens of one line of PGN.

use crate::notation;

const QUOTES: [char; 3] = ['"', '“', '”'];

#[derive(Debug, PartialEq)]
pub enum PgnToken<'a> {
    Tag(&'a str, String),
    Comment(&'a str),
    /// A comment that goes on in the next line.
    OpenComment(&'a str),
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
pub fn next<'a>(line: &mut &'a str) -> Option<PgnToken<'a>> {
    loop {
        let text = line.trim_start_matches(|c: char| is_space(c) || matches!(c, '.' | '…' | ','));
        let (token, rest) = split(text)?;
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
fn split(text: &str) -> Option<(Option<PgnToken<'_>>, &str)> {
    if let Some(rest) = ["<br>", "<br/>", "<br />"].iter().find_map(|tag| text.strip_prefix(tag)) {
        return Some((Some(PgnToken::HtmlBreak), rest));
    }
    let first = text.chars().next()?;
    let after = &text[first.len_utf8()..];
    let (token, rest) = match first {
        '{' => match after.split_once('}') {
            Some((comment, rest)) => (PgnToken::Comment(comment), rest),
            None => (PgnToken::OpenComment(after), ""),
        },
        ';' => (PgnToken::Comment(after), ""),
        '(' => (PgnToken::Open, after),
        ')' => (PgnToken::Close, after),
        '*' => (PgnToken::Result("*"), after),
        '!' | '?' => {
            let (marks, rest) = take_while(text, |c| matches!(c, '!' | '?'));
            return Some((symbol(&marks[..marks.len().min(2)]).map(PgnToken::Nag), rest));
        }
        '$' => {
            let (digits, rest) = take_while(after, |c| c.is_ascii_digit());
            return Some((digits.parse().ok().map(PgnToken::Nag), rest));
        }
        '[' => tag(after).unwrap_or((PgnToken::Word("["), after)),
        '<' => (PgnToken::Word("<"), after),
        _ => return Some(word(text)),
    };
    Some((Some(token), rest))
}

fn take_while(text: &str, keep: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !keep(c)).unwrap_or(text.len()))
}

fn word(text: &str) -> (Option<PgnToken<'_>>, &str) {
    if let Some(rest) = text.strip_prefix("e.p") {
        return (None, rest);
    }
    let (mut word, _) = take_while(text, |c| !is_space(c) && !"{;()[<*!?$.…,".contains(c));
    if word.len() > 1 && text[word.len() - usize::from(word.ends_with('e'))..].starts_with("e.p") {
        word = &word[..word.len() - 1];
    }
    let rest = &text[word.len()..];
    let token = if let Some(result) = result(word) {
        PgnToken::Result(result)
    } else if let Some(nag) = symbol(&notation::plain(word)) {
        PgnToken::Nag(nag)
    } else if word.bytes().all(|b| b.is_ascii_digit()) && !notation::is_null_move(word) {
        let (_, rest) = take_while(rest, |c| matches!(c, '.' | '…'));
        return (Some(PgnToken::Number(&text[..text.len() - rest.len()])), rest);
    } else if matches!(word, "+" | "#" | "++") {
        return (None, rest);
    } else {
        PgnToken::Word(word)
    };
    (Some(token), rest)
}

pub fn result(word: &str) -> Option<&'static str> {
    match notation::plain(word).replace(':', "-").as_str() {
        "1-0" => Some("1-0"),
        "0-1" => Some("0-1"),
        "1/2-1/2" | "½-½" | "1/2" | "½" => Some("1/2-1/2"),
        _ => None,
    }
}

/// The numeric annotation glyph for a printed sign.
fn symbol(sign: &str) -> Option<u8> {
    Some(match sign {
        "!" => 1,
        "?" => 2,
        "!!" => 3,
        "??" => 4,
        "!?" => 5,
        "?!" => 6,
        "□" => 7,
        "=" => 10,
        "∞" | "~" => 13,
        "+=" | "+/=" | "⩲" => 14,
        "=+" | "=/+" | "⩱" => 15,
        "+/-" | "±" => 16,
        "-/+" | "∓" => 17,
        "+-" => 18,
        "-+" => 19,
        "N" => 146,
        _ => return None,
    })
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
