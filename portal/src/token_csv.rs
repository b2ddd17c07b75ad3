//! New tokens as a CSV file.

use outpost_formats::spreadsheet::{BYTE_ORDER_MARK, inert, row};

use crate::model::IssuedTokens;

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
        BYTE_ORDER_MARK.to_owned() + &[header].into_iter().chain(rows).map(row).collect::<String>()
    }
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
