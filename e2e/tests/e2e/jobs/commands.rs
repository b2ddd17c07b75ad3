//! Jobs and reports from the command line.

use std::{fs, process::Stdio};

use outpost_e2e::{Credential, JobsApi, TestHub, TestProcess, program, stand_in, tool, within};
use serde_json::{Value, json};
use tokio::io::AsyncReadExt;

use super::{GAMES, random_pgn};

/// Someone who types `outpost` commands in the hub's folder.
struct Terminal<'a>(&'a TestHub, Option<&'a Credential>);

impl Terminal<'_> {
    fn save(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.0.folder().join(name), content).unwrap();
    }

    fn command(&self, line: &str) -> std::process::Command {
        let mut command = self.0.client_command("outpost", self.1);
        command.args(line.split(' ')).current_dir(self.0.folder());
        command
    }

    /// Its standard output and error, once it has exited with `code`.
    fn exits(&self, code: i32, line: &str) -> (String, String) {
        let output = self.command(line).output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{line}: {output:?}");
        (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
    }

    fn run(&self, line: &str) -> String {
        self.exits(0, line).0
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"))).unwrap()
    }

    fn detach(&self, pgn: &str, flags: &str) -> String {
        self.save("games.pgn", pgn);
        let job = self.json(format!("review games.pgn --detach {flags}").trim());
        job["id"].as_str().unwrap().to_owned()
    }

    fn fails(&self, line: &str, cause: &str) {
        assert_has(&self.exits(1, line).1, &[cause]);
    }
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in\n{text}");
    }
}

/// The `outpost` commands in a page's examples, without the program's name or a comment.
fn commands_in(page: &str) -> Vec<String> {
    let page = fs::read_to_string(format!("{}/../{page}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let commands = page.lines().filter_map(|line| line.strip_prefix("outpost "));
    commands.map(|line| line.split(['#', '>']).next().unwrap().trim().to_owned()).collect()
}

#[tokio::test]
async fn the_readmes_command_reviews_a_file_as_a_job_on_a_fresh_hub() {
    let hub = TestHub::start(&[]).await;
    let coach = Terminal(&hub, None);
    coach.save("games.pgn", GAMES);
    let commands = commands_in("README.md");
    let (said, warned) =
        coach.exits(0, commands.iter().find(|it| it.contains("--detach")).unwrap());
    assert_has(&said, &["games.pgn (2 games, 9 positions)", "outpost jobs wait"]);
    assert_has(&warned, &["game 2, line 11: 2. Ke3 is not a legal move"]);

    assert_has(&coach.run("jobs wait"), &["done", "2 of 2 games", "300k nodes", "Ke3"]);
    assert_has(&coach.run("jobs list"), &["review", "100%", "games.pgn"]);
    let sentence = "It allows mate with Qh4#.";
    assert_has(&coach.run("jobs result"), &["Game 1: Müller, Jan", "2. g4: blunder", sentence]);
    let report = coach.run("report jan müller");
    assert_has(&report, &["2 games, 2 reviewed", "0/1/1", "2024-03-09", "Too few", sentence]);
    assert_has(&report, &["Black: King's Knight", "2. g4: blunder", "/#library=games&game="]);
    assert_has(&coach.run("report lee --games"), &["Ann Lee - Jan Muller, 1/2-1/2, 2023"]);

    // A job's lines are those of a review that is waited for.
    assert_eq!(coach.run("jobs result --json"), coach.exits(1, "review games.pgn --json").0);
}

#[tokio::test]
async fn the_guides_commands_work() {
    let hub = TestHub::start(&[]).await;
    let coach = Terminal(&hub, None);
    coach.save("season.pgn", GAMES);
    coach.save("tactics.epd", "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id \"back rank\";\n");
    let printed: String = commands_in("docs/jobs.md").iter().map(|line| coach.run(line)).collect();
    assert_has(&printed, &["Positions to train", "\"Ann Lee\",\"1\"", "back rank", "1. Ra8#"]);
    let saved = fs::read_to_string(hub.folder().join("reviewed.pgn")).unwrap().replace('\n', " ");
    assert_has(&saved, &["Blunder. It allows mate with Qh4#.", "hopeful"]);
}

#[tokio::test]
async fn a_job_is_paused_resumed_cancelled_and_deleted_and_its_wait_outlasts_a_restart() {
    let mut hub = TestHub::bare(&[]).await;
    let node = hub.add_node("ann", &[]);
    let token = hub.add_token("ann", &["--node", &node.id]);
    let ann = Terminal(&hub, Some(&token));
    ann.fails("jobs show", "you have no jobs");
    let ended = ann.detach(GAMES, "--name first");
    assert_eq!(ann.json(&format!("jobs cancel {ended}"))["state"], "cancelled");
    ann.fails("jobs resume", "the job is cancelled");
    ann.fails("jobs wait", "the job is cancelled");
    assert_has(&ann.exits(0, "jobs result").1, &["cancelled, with 0 of 2 games finished"]);
    ann.run(&format!("jobs delete {ended}"));
    ann.fails(&format!("jobs show {ended}"), "there is no such job");

    let id = ann.detach(GAMES, "--depth 3");
    assert_eq!(ann.json("jobs pause")["state"], "paused");
    ann.fails("jobs wait", &format!("outpost jobs resume {id}"));
    ann.run(&format!("jobs resume {id}"));
    let [mut left, mut waiting] = [(); 2].map(|()| TestProcess::spawn(ann.command("jobs wait")));
    for process in [&left, &waiting] {
        assert_has(&process.wait_for("note: waiting").await, &["node is offline"]);
    }
    left.signal("INT");
    left.wait_for("the job goes on").await;
    assert!(!left.exited().await.success());

    hub.process.signal("KILL");
    waiting.wait_for("trying again").await;
    hub.restart("KILL").await;
    let _node = hub.node(&node).start().await;
    waiting.wait_for("2 of 2 games").await;
    assert!(waiting.exited().await.success());
}

#[tokio::test]
async fn on_a_terminal_wait_shows_a_bar_and_the_time_left() {
    let Some(script) = tool("script") else { return };
    let hub = TestHub::bare(&[]).await;
    let node = hub.add_node("ann", &[]);
    let _node = hub.node(&node).only(stand_in("toy", &["--wait-ms", "100"])).start().await;
    let token = hub.add_token("ann", &["--node", &node.id]);
    let ann = Terminal(&hub, Some(&token));
    let id = ann.detach(&random_pgn(1, 40), "--depth 2");

    let mut command = tokio::process::Command::new(script);
    command.args(["--quiet", "--command", r#""$OUTPOST" jobs wait"#, "/dev/null"]).env_clear();
    command.envs(ann.command("jobs").get_envs().filter_map(|(name, value)| Some((name, value?))));
    command.env("OUTPOST", program("outpost")).env("TERM", "xterm");
    let command = command.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
    let mut terminal = command.spawn().unwrap();
    let (mut screen, mut shown) = (terminal.stdout.take().unwrap(), Vec::new());
    while !String::from_utf8_lossy(&shown).contains(" left") {
        let read = within("the time left", screen.read_buf(&mut shown)).await.unwrap();
        assert_ne!(read, 0, "{}", String::from_utf8_lossy(&shown));
    }
    assert_has(&String::from_utf8_lossy(&shown), &["░", "% ", " of 40 games, about "]);
    ann.run(&format!("jobs cancel {id}"));
    within("the wait to end", screen.read_to_end(&mut shown)).await.unwrap();
}

#[tokio::test]
async fn a_job_is_shared_by_link_and_with_the_group_until_that_is_withdrawn() {
    let mut hub = TestHub::bare(&[]).await;
    let [coach, student] = [(); 2].map(|()| hub.add_token("club", &["--pool"]));
    // Only the portal makes groups.
    let as_a_class = sqlx::query("UPDATE tokens SET group_name = 'U12'");
    as_a_class.execute(&mut hub.store().await).await.unwrap();
    hub.restart("TERM").await;
    let names = hub.api(Some(&student)).request("PUT /names").json(&json!({"names": ["Ann Lee"]}));
    assert_eq!(JobsApi::send(names).await.0, 200);
    let (coach, student) = (Terminal(&hub, Some(&coach)), Terminal(&hub, Some(&student)));
    let id = coach.detach(GAMES, "");
    student.fails("report", "no game was played under your token's names");

    let mut share = coach.command(&format!("jobs share {id} --player"));
    let address = String::from_utf8(share.arg("Lee & Co").output().unwrap().stdout).unwrap();
    let key = address.strip_prefix(&hub.url("http", "/#link=")).unwrap();
    let key = key.strip_suffix("&player=Lee%20%26%20Co\n").unwrap();
    let opens = async || JobsApi::send(hub.api(None).request(&format!("GET /links/{key}"))).await.0;
    assert_eq!(opens().await, 200);
    assert_eq!(student.json("jobs list"), json!([]));

    coach.run(&format!("jobs share {id} --group"));
    assert_has(&student.run("jobs list"), &[&id, "from your group"]);
    assert_has(&student.run("report"), &["Ann Lee: 1 game"]);
    student.fails(&format!("jobs delete {id}"), "only its owner");

    for (flag, status, jobs) in [(" --group", 200, 0), (" --link", 404, 1), ("", 404, 0)] {
        coach.run(&format!("jobs share {id} --group"));
        if flag.is_empty() {
            coach.run(&format!("jobs share {id}"));
        }
        let job = coach.json(&format!("jobs unshare {id}{flag}"));
        assert_eq!((opens().await.as_u16(), job["link"].is_null()), (status, status == 404));
        assert_eq!(student.json("jobs list").as_array().unwrap().len(), jobs);
    }
}

#[tokio::test]
async fn positions_are_searched_and_a_bad_line_is_named() {
    let hub = TestHub::start(&[]).await;
    let ann = Terminal(&hub, None);
    let lines =
        "r3k3/8/8/8/8/8/5PPP/6K1 b - - id \"rank\";\nnonsense\n7k/5K2/6Q1/8/8/8/8/8 b - - 0 1";
    ann.save("some.epd", lines);
    let (table, errors) = ann.exits(1, "positions some.epd --depth 4");
    assert_has(&table, &["rank", "#-1", "1... Ra1#", "Stalemate"]);
    assert_has(&errors, &["some.epd: line 2:", "2 searched, and 1 not"]);

    let mut piped = ann.command("positions - --depth 4 --json");
    piped.stdin(fs::File::open(hub.folder().join("some.epd")).unwrap());
    let printed = String::from_utf8(piped.output().unwrap().stdout).unwrap();
    let first: Value = serde_json::from_str(printed.lines().next().unwrap()).unwrap();
    assert_eq!(json!([first["id"], first["bestMove"]]), json!(["rank", "a8a1"]));
    assert_eq!(ann.json("positions some.epd --detach --name later")["name"], "later");
    ann.fails("jobs result --format pgn", "positions come as jsonl or csv");
}

#[tokio::test]
async fn what_cannot_be_a_job_is_refused_with_its_cause() {
    let hub = TestHub::start(&[]).await;
    let ann = Terminal(&hub, None);
    ann.save("games.pgn", GAMES);
    ann.save("german.pgn", "1. e4 e5 2. Sf3 Sc6 *");
    ann.save("empty.pgn", "");
    for (name, mebibytes) in [("large.pgn", 40), ("huge.pgn", 65)] {
        fs::File::create(hub.folder().join(name)).unwrap().set_len(mebibytes << 20).unwrap();
    }
    let cases = [
        ("review games.pgn --detach --movetime 100", "give --nodes or --depth"),
        ("review large.pgn --detach --nodes 0", "nodes must be from 1"),
        ("review large.pgn --detach --engine none", "engines are"),
        ("review large.pgn --detach --token wrong", "token"),
        ("review huge.pgn --detach", "compress or split it"),
        ("review german.pgn --detach", "notation"),
        ("positions absent.epd", "cannot read absent.epd"),
        ("report --from spring", "a date is written"),
    ];
    cases.iter().for_each(|(line, cause)| ann.fails(line, cause));
    assert_has(&ann.exits(2, "jobs delete ..").1, &["give an id"]);
    assert_eq!(ann.json("jobs list"), json!([]));

    let (made, errors) = ann.exits(1, "review empty.pgn german.pgn --detach --notation de");
    assert_has(&made, &["german.pgn (1 game, 5 positions)"]);
    assert_has(&errors, &["empty.pgn: ", "1 of the 2 files made no job"]);

    let mut public = TestHub::bare(&[("PUBLIC_ORIGIN", "https://hub.example.org")]).await;
    Terminal(&public, None).fails("jobs list", "outpost login");
    public.process.kill();
    Terminal(&public, None).fails("jobs list", "cannot reach a hub");
}

#[tokio::test]
async fn a_review_says_that_it_waits_for_a_slot() {
    let hub = TestHub::bare(&[]).await;
    let node = hub.add_node("ann", &[]);
    let _node = hub.node(&node).set("NODE_CPUS", "1").start().await;
    let token = hub.add_token("ann", &["--node", &node.id]);
    let client = hub.client(Some(&token)).await;
    let mut busy = client.search(outpost_client::Query::of(Default::default()).build());
    within("a line", busy.next()).await.unwrap();

    let ann = Terminal(&hub, Some(&token));
    ann.save("games.pgn", "1. e4 e5 *");
    let mut review = TestProcess::spawn(ann.command("review games.pgn --depth 3"));
    review.wait_for("note: waiting: every slot is busy").await;
    drop(busy);
    assert!(review.exited().await.success());
}
