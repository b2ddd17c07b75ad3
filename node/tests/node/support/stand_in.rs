//! A shell script that speaks UCI, and misbehaves to order.

use std::path::Path;

use serde_json::{Value, json};

const OPTIONS: &str = "\
option name Threads type spin default 1 min 1 max 64
option name Hash type spin default 16 min 1 max 4096
option name MultiPV type spin default 1 min 1 max 500
option name UCI_Chess960 type check default false
option name OwnBook type check default true
option name SyzygyPath type string default <empty>
option name Contempt type spin default 0 min -99 max 99";

/// Each field is shell code. Until the link is up the stand-in only lets its trial pass.
pub struct StandIn {
    go: String,
    stop: String,
    options: &'static str,
    entry: Value,
}

impl StandIn {
    pub fn runs(go: &str) -> Self {
        Self { go: go.to_owned(), stop: ":".to_owned(), options: OPTIONS, entry: json!({}) }
    }

    /// Prints these lines on each `go`.
    pub fn says(lines: &[&str]) -> Self {
        Self::runs(&echo(lines))
    }

    /// Reports depth 1 and searches on until `stop`.
    pub fn endless() -> Self {
        Self::says(&["info depth 1 score cp 1 nodes 1 pv e2e4", "info depth 2"])
            .on_stop("echo bestmove e2e4")
    }

    pub fn on_stop(self, stop: &str) -> Self {
        Self { stop: stop.to_owned(), ..self }
    }

    /// Declares these options in place of the usual ones.
    pub fn declaring(self, options: &'static str) -> Self {
        Self { options, ..self }
    }

    /// Adds fields to its entry in `ENGINES_CONFIG`.
    pub fn configured(self, entry: Value) -> Self {
        Self { entry, ..self }
    }

    pub(super) fn install(mut self, folder: &Path, id: &str) -> Value {
        let Self { go, stop, options, .. } = &self;
        let script = format!(
            r#"#!/bin/sh
while read -r line; do
  [ -e armed ] && echo "$line" >> {id}.heard
  case $line in
    uci) echo 'id name Stand-in'; echo '{options}'; echo uciok ;;
    isready) echo readyok ;;
    position*) position=$line ;;
    go*) if [ -e armed ]; then {go}
      else for move in a2a3 g7g8 e2e4; do echo "info depth 1 score cp 0 pv $move"; done; echo bestmove
      fi ;;
    stop) {stop} ;;
  esac
done
"#
        );
        super::write_script(&folder.join(id), &script);
        self.entry["id"] = id.into();
        if self.entry["binary"].is_null() {
            self.entry["binary"] = "/bin/sh".into();
            self.entry["args"] = json!([id]);
        }
        self.entry
    }
}

fn echo(lines: &[&str]) -> String {
    format!("echo '{}'", lines.join("\n"))
}
