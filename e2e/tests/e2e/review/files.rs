//! People's files and settings, through the programs. `formats/tests/cases.json` has the forms.

use std::{fs, process::Output};

use outpost_e2e::TestHub;
use serde_json::{Value, json};

use super::{json_lines, save, stderr};

fn review(hub: &TestHub, file: &str, flags: &[&str]) -> Output {
    hub.outpost(None, &[&["review", file, "--depth=1", "--json"], flags].concat())
}

#[tokio::test]
async fn names_keep_their_letters_unless_another_encoding_is_named() {
    let hub = TestHub::start(&[]).await;
    let (file, written) = (save(&hub, ""), hub.folder().join("out.pgn"));
    let pgn = b"[White \"\xd1\xee\xea\xee\xeb\xee\xe2\xe0\"]\n1. d4 *";
    // A zstd frame of one stored block.
    let length = pgn.len() as u16;
    let header =
        [&[0x28, 0xb5, 0x2f, 0xfd, 0x20, length as u8][..], &(length << 3 | 1).to_le_bytes(), &[0]];
    fs::write(&file, [&header.concat(), &pgn[..]].concat()).unwrap();

    let guessed = review(&hub, &file, &["--output", written.to_str().unwrap()]);
    assert!(
        guessed.status.success() && stderr(&guessed).contains("read as windows-1251"),
        "{guessed:?}"
    );
    assert_eq!(json_lines(&guessed)[0]["white"], "Соколова");
    assert!(fs::read_to_string(written).unwrap().contains("[White \"Соколова\"]"));

    let named = review(&hub, &file, &["--encoding=latin1"]);
    assert_eq!((&json_lines(&named)[0]["white"], &*stderr(&named)), (&json!("Ñîêîëîâà"), ""));
}

#[tokio::test]
async fn a_game_in_german_is_reported_with_the_flag_that_reads_it() {
    let hub = TestHub::start(&[]).await;
    let file = save(&hub, "1. e4 *\n\n1. Sf3 Sf6 *\n\n1. d4 *");
    let refused = review(&hub, &file, &[]);
    assert_eq!((refused.status.code(), json_lines(&refused).len()), (Some(1), 2));
    assert!(
        stderr(&refused).contains("game 2, line 3") && stderr(&refused).contains("--notation de")
    );
    assert_eq!(json_lines(&review(&hub, &file, &["--notation=de"]))[1]["moves"][1]["san"], "Nf6");
}

#[tokio::test]
async fn analyse_takes_epd_and_foreign_moves() {
    let hub = TestHub::start(&[]).await;
    let epd = "4k3/8/8/8/8/8/8/R3K3 w - - bm Ra7; hmvc 40; fmvn 61;";
    let output =
        hub.outpost(None, &["analyse", epd, "--moves=Ta7", "--notation=de", "--depth=1", "--json"]);
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(result["fen"], "4k3/R7/8/8/8/8/8/4K3 b - - 41 61");
}

#[tokio::test]
async fn settings_may_be_empty_and_lichess_off() {
    let empty = ["MAX_NODES", "PUBLIC_ORIGIN", "LICHESS_URL", "DATABASE_URL", "RATE_LIMITS"];
    let hub = TestHub::start(&empty.map(|name| (name, ""))).await;
    let run = |argument: &str| {
        let mut command = hub.client_command("outpost", None);
        command.env("LICHESS_URL", "off").env("OUTPOST_NODES", "").env("OUTPOST_ENGINE", "");
        command.args(["review", "--depth=1", argument]).output().unwrap()
    };
    let local = run(&save(&hub, "1. e4 *"));
    assert!(local.status.success(), "{local:?}");
    assert!(stderr(&run("--lichess=ann")).contains("LICHESS_URL is `off`"));
}

#[tokio::test]
async fn a_missing_config_is_an_error_until_a_login_with_the_portals_link_writes_it() {
    let hub = TestHub::start(&[]).await;
    let (player, file) = (hub.add_token("ann", &["--pool"]), hub.folder().join("mine.conf"));
    let config = format!("--config={}", file.display());
    let missing = hub.outpost(None, &["engines", &config]);
    assert!(
        !missing.status.success() && stderr(&missing).contains("mine.conf, which does not exist")
    );

    let link = hub.url("http", &format!("/#setup-token={}", player.token));
    let login = hub.outpost(None, &["login", &link, &config]);
    assert!(login.status.success(), "{login:?}");
    assert!(fs::read_to_string(file).unwrap().contains(&format!("token = {}\n", player.token)));
    assert!(hub.outpost(None, &["engines", &config]).status.success());
}
