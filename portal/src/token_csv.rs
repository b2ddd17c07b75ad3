//! New tokens as a CSV file.

use crate::model::IssuedTokens;

/// Tells Excel that the file is UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

impl IssuedTokens {
    /// One row a token, under a header.
    pub(crate) fn csv(&self) -> String {
        let header =
            ["name", "group", "token", "board_link", "app_link", "last_day"].map(String::from);
        let rows = self.tokens.iter().map(|token| {
            [
                inert(&token.label),
                inert(&self.group),
                token.token.clone(),
                token.board_link.clone(),
                token.app_link.clone(),
                token.expires_at.map(|at| at.strftime("%F").to_string()).unwrap_or_default(),
            ]
        });
        // Quoting everything keeps a cell whole in spreadsheets that split at semicolons.
        let mut writer = csv::WriterBuilder::new()
            .quote_style(csv::QuoteStyle::Always)
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::from(BYTE_ORDER_MARK));
        for row in [header].into_iter().chain(rows) {
            writer.write_record(row).expect("rows of one length fit in memory");
        }
        String::from_utf8_lossy(&writer.into_inner().expect("memory can be flushed")).into_owned()
    }
}

/// Puts an apostrophe before what a spreadsheet would take for a formula, also where one that
/// splits at semicolons would start a new cell.
fn inert(text: &str) -> String {
    let cells = text.split(';').map(|cell| {
        let formula = cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        if formula { format!("'{cell}") } else { cell.to_owned() }
    });
    cells.collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::IssuedToken;

    #[test]
    fn names_stay_text() {
        let token = |label: &str| IssuedToken {
            id: "id".into(),
            label: label.into(),
            token: "secret".into(),
            expires_at: None,
            board_link: "board".into(),
            app_link: "app".into(),
        };
        let labels = ["=1+1", "@SUM(A1)", "a;=1+1", "Smith, \"Jo\"", "Anne-Marie", "مريم"];
        let csv = IssuedTokens { group: "-7b".into(), tokens: labels.map(token).into() }.csv();

        assert!(csv.starts_with(BYTE_ORDER_MARK));
        let rows: Vec<_> = csv::Reader::from_reader(csv.as_bytes()).records().flatten().collect();
        let names: Vec<_> = rows.iter().map(|row| &row[0]).collect();
        assert_eq!(names, ["'=1+1", "'@SUM(A1)", "a;'=1+1", "Smith, \"Jo\"", "Anne-Marie", "مريم"]);
        assert!(rows.iter().all(|row| &row[1] == "'-7b" && &row[2] == "secret"));
    }
}
