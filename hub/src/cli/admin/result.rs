//! A command's result, for a person or for a script.

use std::io::{self, Write};

use outpost_protocol::{Secret, TokenId};
use serde_json::{Value, json};

use crate::registry::IssuedGrant;

#[derive(Debug)]
pub struct CommandResult {
    text: String,
    json: Value,
}

impl CommandResult {
    pub fn new(text: impl Into<String>, json: Value) -> Self {
        Self { text: text.into(), json }
    }

    /// A new token, which is shown this once.
    pub fn token(what: &str, id: TokenId, token: &Secret) -> Self {
        let token = token.expose();
        let text = format!("Added {what} {id}. Its token is shown only now:\n\n    {token}\n");
        Self::new(text, json!({ "id": id, "token": token }))
    }

    /// A link that works once.
    pub fn link(issued: &IssuedGrant, origin: &str) -> Self {
        let (link, end) = (issued.link(origin), issued.grant.expires_at);
        let text = format!("This link works once, until {end}:\n\n    {link}\n");
        Self::new(text, json!({ "id": issued.grant.id, "link": link, "expiresAt": end }))
    }

    pub fn done(action: &str, id: TokenId) -> Self {
        Self::new(format!("Done: {action} {id}."), json!({ "id": id, "action": action }))
    }

    pub fn revoked(what: &str, id: TokenId) -> Self {
        Self::new(format!("Revoked {what} {id}."), json!({ "id": id, "revoked": true }))
    }

    /// JSON objects, of which a person sees `columns`.
    pub fn table(columns: &[&str], rows: Vec<Value>) -> Self {
        let header = columns.iter().map(|column| column.to_uppercase()).collect();
        let body = rows.iter().map(|row| columns.iter().map(|column| cell(&row[column])).collect());
        let cells: Vec<Vec<String>> = std::iter::once(header).chain(body).collect();
        let width =
            |column: usize| cells.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..columns.len()).map(width).collect();
        let lines = cells.iter().map(|row| {
            let padded = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}  "));
            padded.collect::<String>().trim_end().to_owned()
        });
        Self::new(lines.collect::<Vec<_>>().join("\n"), rows.into())
    }

    pub fn print(&self, json: bool) -> io::Result<()> {
        let written = if json {
            writeln!(io::stdout(), "{}", self.json)
        } else {
            writeln!(io::stdout(), "{}", self.text)
        };
        // `| head` is no failure.
        written.or_else(
            |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
        )
    }
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null | Value::Bool(false) => "-".to_owned(),
        Value::Bool(true) => "yes".to_owned(),
        Value::String(text) => text.clone(),
        Value::Array(items) if items.is_empty() => "-".to_owned(),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}
