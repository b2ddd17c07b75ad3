//! Reads `ENGINES_CONFIG`.

use std::{
    collections::BTreeMap,
    num::{NonZeroU32, NonZeroU64},
    path::{self, Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use outpost_protocol::{EngineId, client::Style};
use serde::Deserialize;
use serde_json::Value;
use tracing::warn;

use super::discover;
use crate::{
    engine::{
        EngineSpec,
        spec::{SMALL_OVERHEAD_MB, weights_arg},
    },
    text_file,
};

#[derive(Deserialize)]
struct EnginesFile {
    engines: Vec<EngineEntry>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct EngineEntry {
    id: EngineId,
    build_of: Option<EngineId>,
    name: Option<String>,
    binary: Option<String>,
    enabled: Option<bool>,
    args: Option<Vec<String>>,
    weights: Option<PathBuf>,
    options: Option<BTreeMap<String, Value>>,
    init_options: Option<BTreeMap<String, Value>>,
    max_instances: Option<NonZeroU32>,
    group: Option<String>,
    style: Option<Style>,
    rating: Option<u32>,
    max_nodes: Option<NonZeroU64>,
    #[serde(flatten)]
    unknown: BTreeMap<String, Value>,
}

/// The engines to offer, and the ids that are switched off.
pub fn read(path: &Path) -> Result<(Vec<EngineSpec>, Vec<EngineId>)> {
    let text = text_file::read(path).context("ENGINES_CONFIG")?;
    let file = path::absolute(path)?;
    parse(&text, file.parent().unwrap_or(&file))
        .with_context(|| format!("ENGINES_CONFIG: {}", path.display()))
}

fn parse(text: &str, folder: &Path) -> Result<(Vec<EngineSpec>, Vec<EngineId>)> {
    // serde would take a list for the fields of a struct, and complain of the first.
    let shape: Value = serde_json::from_str(text).context("it is not strict JSON")?;
    let entries = shape.get("engines").and_then(Value::as_array);
    ensure!(
        entries.is_some_and(|entries| entries.iter().all(Value::is_object)),
        r#"it must have the form {{"engines": [{{"id": ..., "binary": ...}}]}}{}"#,
        if shape.is_array() { ", but it is a list, as Cute Chess's engines.json is" } else { "" }
    );
    let config: EnginesFile = serde_json::from_str(text)?;
    let (mut specs, mut switched_off) = (Vec::<EngineSpec>::new(), Vec::new());
    for entry in config.engines {
        let id = entry.id.clone();
        if entry.enabled == Some(false) {
            switched_off.push(id);
        } else {
            ensure!(specs.iter().all(|spec| spec.id != id), "two engines have the id {id}");
            specs.push(entry.into_spec(folder).with_context(|| format!("engine {id}"))?);
        }
    }
    Ok((specs, switched_off))
}

impl EngineEntry {
    fn into_spec(self, folder: &Path) -> Result<EngineSpec> {
        for field in self.unknown.keys() {
            warn!("ENGINES_CONFIG: engine {} has an unknown field, {field:?}", self.id);
        }
        let binary = self.binary.context("\"binary\" is missing")?;
        ensure!(
            self.rating.is_none_or(|rating| (100..=4000).contains(&rating)),
            "\"rating\" must be from 100 to 4000"
        );
        let mut spec = EngineSpec::new(self.id, locate(&binary, folder));
        spec.build_of = self.build_of;
        spec.name = self.name.filter(|name| !name.trim().is_empty());
        spec.working_dir = Some(folder.to_owned());
        spec.weights = self.weights.map(|weights| folder.join(weights));
        spec.args = self.args.into_iter().flatten().map(Into::into).collect();
        spec.args.extend(spec.weights.as_deref().map(weights_arg));
        spec.init_options = uci_options(self.init_options, &mut spec)?;
        spec.options = uci_options(self.options, &mut spec)?;
        spec.max_instances = self.max_instances.map(NonZeroU32::get);
        spec.group = self.group.unwrap_or(spec.group);
        spec.style = self.style.unwrap_or_default();
        spec.rating = self.rating;
        spec.max_nodes = self.max_nodes.map(NonZeroU64::get);
        if spec.style == Style::Human {
            spec.overhead_mb = SMALL_OVERHEAD_MB;
        }
        Ok(spec)
    }
}

/// Beside the file, or else, for a bare name, on `PATH`.
fn locate(binary: &str, folder: &Path) -> PathBuf {
    let is_bare_name = Path::new(binary).components().count() == 1;
    discover::program_in(folder.to_owned(), binary)
        .or_else(|| discover::find_program(binary).filter(|_| is_bare_name))
        .unwrap_or_else(|| folder.join(binary))
}

/// The node sets threads and hash for each search, so the owner's values become their ceilings.
fn uci_options(
    options: Option<BTreeMap<String, Value>>,
    spec: &mut EngineSpec,
) -> Result<Vec<(String, String)>> {
    let mut kept = Vec::new();
    for (name, value) in options.into_iter().flatten() {
        let value = match value {
            Value::String(text) => text,
            Value::Bool(_) | Value::Number(_) => value.to_string(),
            _ => bail!("option {name:?} must be a string, a number, true or false"),
        };
        ensure!(
            !name.contains(char::is_control) && !value.contains(char::is_control),
            "option {name:?} holds a control character: write each backslash twice"
        );
        let count = || {
            let count = value.parse::<NonZeroU32>();
            count.map(|n| Some(n.get())).with_context(|| format!("option {name:?} is not a count"))
        };
        match name.to_lowercase().as_str() {
            "threads" | "number of threads" => spec.max_threads = count()?,
            "hash" => spec.max_hash_mb = count()?,
            "multipv" | "uci_chess960" => warn!("{}: each search sets {name} itself", spec.id),
            _ => kept.push((name, value)),
        }
    }
    Ok(kept)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse_engines(engines: &str) -> Result<(Vec<EngineSpec>, Vec<EngineId>)> {
        parse(&format!(r#"{{"engines":[{engines}]}}"#), Path::new("/etc/outpost"))
    }

    #[test]
    fn paths_are_relative_to_the_file() {
        let (specs, switched_off) = parse_engines(
            r#"{"id":"old","enabled":false},
               {"id":"leela","binary":"bin/lc0","weights":"nets/a.pb.gz","args":["-v"],
                "options":{"Threads":2,"Ponder":false}}"#,
        )
        .unwrap();
        assert_eq!(switched_off[0].as_str(), "old");
        assert_eq!(specs[0].program, Path::new("/etc/outpost/bin/lc0"));
        assert_eq!(specs[0].args[1], weights_arg(&Path::new("/etc/outpost").join("nets/a.pb.gz")));
        assert_eq!(specs[0].max_threads, Some(2));
        assert_eq!(specs[0].options, [("Ponder".to_owned(), "false".to_owned())]);
    }

    #[test]
    fn a_file_of_another_shape_is_shown_the_right_one() {
        let cause = |text| parse(text, Path::new("/")).unwrap_err().to_string();
        assert!(cause(r#"[{"name":"A","command":"a"}]"#).contains("but it is a list"));
        for text in ["[]", "{}", r#"{"engines":{"id":"a"}}"#, r#"{"engines":["a"]}"#] {
            assert!(cause(text).contains(r#"the form {"engines": [{"id""#), "{text}");
        }
    }

    #[test]
    fn mistakes_are_named() {
        for (engines, cause) in [
            (r#"{"id":"a"}"#, "engine a: \"binary\" is missing"),
            (r#"{"id":"a b","binary":"x"}"#, "expected an engine id"),
            (r#"{"id":"a","binary":"x"},{"id":"a","binary":"y"}"#, "two engines have the id a"),
            (r#"{"id":"a","binary":"x","options":{"P":"C:\new"}}"#, "each backslash twice"),
            (r#"{"id":"a","binary":"x","options":{"Hash":"big"}}"#, "is not a count"),
            (r#"{"id":"a","binary":"x","rating":9}"#, "from 100 to 4000"),
            (r#"{"id":"a","binary":"x"},"#, "trailing comma at line 1"),
        ] {
            let error = format!("{:#}", parse_engines(engines).unwrap_err());
            assert!(error.contains(cause), "{error}");
        }
    }
}
