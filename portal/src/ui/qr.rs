//! QR codes, as inline SVG.

use leptos::prelude::*;
use qrcode::{Color, EcLevel, QrCode};

use super::{Html, IntoHtml, all};

/// The blank border that scanners need, in modules.
const QUIET_ZONE: usize = 4;

/// A code for `link`; nothing if no code can hold it, since the link is always shown as well.
pub fn qr(label: &str, link: &str) -> Html {
    all(QrCode::with_error_correction_level(link, EcLevel::L).ok().map(|code| {
        let size = code.width() + 2 * QUIET_ZONE;
        view! {
            <svg
                class="qr"
                role="img"
                aria-label=label
                viewBox=format!("0 0 {size} {size}")
                shape-rendering="crispEdges"
            >
                <path d=outline(&code) />
            </svg>
        }
        .html()
    }))
}

/// A rectangle for each run of dark modules.
fn outline(code: &QrCode) -> String {
    let mut path = String::new();
    for (row, y) in code.to_colors().chunks(code.width()).zip(QUIET_ZONE..) {
        let mut x = QUIET_ZONE;
        for run in row.chunk_by(|left, right| left == right) {
            if run[0] == Color::Dark {
                path += &format!("M{x} {y}h{}v1H{x}z", run.len());
            }
            x += run.len();
        }
    }
    path
}
