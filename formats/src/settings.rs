//! Settings files: `NAME=value` lines, with `#` comments, quotes and a shell's `export`.

use ini::{Ini, ParseOption};

/// A line that is not a setting. It is not quoted, since it may be a token.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("expected `name = value`")]
pub struct NotASetting;

/// The name and value on a line. None for a blank line or a comment.
pub fn read_line(line: &str) -> Result<Option<(String, String)>, NotASetting> {
    let line = line.trim();
    if line.is_empty() || line.starts_with(['#', ';']) {
        return Ok(None);
    }
    let line = line.strip_prefix("export ").unwrap_or(line).replace(['“', '”'], "\"");
    // The parser takes a colon for `=`, and so a bare address for a setting.
    if !line.contains('=') {
        return Err(NotASetting);
    }
    // Backslashes are those of Windows paths.
    let options = ParseOption { enabled_escape: false, ..ParseOption::default() };
    let parsed = Ini::load_from_str_opt(&line, options).map_err(|_| NotASetting)?;
    let (name, value) = parsed.general_section().iter().next().ok_or(NotASetting)?;
    // The parser takes a comment that follows an empty value for the value.
    let is_comment = value.starts_with('#') && line.ends_with(&format!(" {value}"));
    Ok(Some((name.to_owned(), if is_comment { "" } else { value }.to_owned())))
}

/// A value as [`read_line`] reads it back: in quotes only if it needs them.
pub fn write_value(value: &str) -> String {
    let reads_back = |text: &String| {
        read_line(&format!("name = {text}")).is_ok_and(|it| it.is_some_and(|(_, v)| v == value))
    };
    let forms = [value.to_owned(), format!("'{value}'"), format!("\"{value}\"")];
    forms.into_iter().find(reads_back).unwrap_or_else(|| value.to_owned())
}

/// Compose files and unit files leave a variable empty to mean that it is not set. In those of
/// `except`, an empty value has a meaning of its own.
#[cfg(feature = "clap")]
pub fn without_empty_variables(command: clap::Command, except: &[&str]) -> clap::Command {
    command.mut_subcommands(|it| without_empty_variables(it, except)).mut_args(|arg| {
        let name = arg.get_env().filter(|&name| except.iter().all(|&kept| name != kept));
        let is_empty = name.and_then(std::env::var_os).is_some_and(|value| value.is_empty());
        if is_empty { arg.env(None) } else { arg }
    })
}

/// As [`clap::Parser::parse`], but [`without_empty_variables`].
#[cfg(feature = "clap")]
pub fn parse_command_line<T: clap::Parser>(except: &[&str]) -> T {
    let matches = without_empty_variables(T::command(), except).get_matches();
    T::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_read_without_its_comment_or_quotes() {
        for (line, value) in [
            ("A=wss://hub.example/link  # the club's", "wss://hub.example/link"),
            ("A = x\t# note", "x"),
            ("export A=\"x # y\" # note", "x # y"),
            ("  A='x'", "x"),
            ("A=“x”", "x"),
            ("A=", ""),
            ("A=   # unset", ""),
            ("A=#1", "#1"),
            ("A=a#b=c$HOME", "a#b=c$HOME"),
            (r"A=C:\new tables\Ann's;D:\tb\", r"C:\new tables\Ann's;D:\tb\"),
        ] {
            assert_eq!(read_line(line), Ok(Some(("A".into(), value.into()))), "{line}");
        }
    }

    #[test]
    fn other_lines_are_passed_over_or_refused() {
        ["", "  ", " # A=b", "; A=b"].iter().for_each(|line| assert_eq!(read_line(line), Ok(None)));
        for line in ["dc1_token", "[section]", "https://hub.example", "=x", "A=\"open"] {
            assert_eq!(read_line(line), Err(NotASetting), "{line}");
        }
    }

    #[test]
    fn what_is_written_reads_back() {
        assert_eq!(write_value("a b"), "a b");
        for value in ["a #b", "#a", "'a", "\"a\"", "a ;b"] {
            let line = format!("A={}", write_value(value));
            assert_eq!(read_line(&line), Ok(Some(("A".into(), value.into()))), "{line}");
        }
    }
}
