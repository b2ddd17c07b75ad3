//! `outpost lichess`: the hub's engines as external engines of a Lichess account.

mod register;
mod work;

use std::{
    collections::HashMap,
    io::{self, Write},
    time::Duration,
};

use anyhow::{Context, Result};
use outpost_protocol::Secret;
use rand::distr::{Alphanumeric, SampleString};
use reqwest::StatusCode;
use serde_json::json;
use tokio::{sync::oneshot, time};
use url::Url;

use self::{register::LichessEngines, work::BrokerJob};
use super::{
    reconnect::Reconnector,
    settings::Settings,
    web::{self, LichessArgs},
};

const MAX_JOBS: usize = 16;
const FIRST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_secs(10);
/// The broker holds an idle poll for 10 s.
const POLL_TIMEOUT: Duration = Duration::from_secs(30);
const MIN_IDLE_POLL: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    lichess: LichessArgs,
    /// The address of Lichess's engine broker
    #[arg(long, env = "LICHESS_BROKER_URL", value_name = "URL")]
    #[arg(default_value = "https://engine.lichess.ovh")]
    broker_url: Url,
    /// Remove this hub's engines from the account, and exit
    #[arg(long)]
    remove: bool,
}

pub async fn run(args: Args, settings: Settings, json: bool) -> Result<()> {
    let hub = settings.hub().to_string();
    // An upload on a connection that has been idle may go nowhere, so none is kept.
    let http = web::client(&hub).pool_max_idle_per_host(0).build()?;
    let account = LichessEngines::new(http.clone(), &args.lichess, hub)?;
    if args.remove {
        let names = account.remove().await?;
        return report(json, "removed", &names, "Removed from Lichess");
    }

    let reconnector = Reconnector::new(settings);
    let (client, _) = reconnector.open().await?;
    let secret = Secret::new(&Alphanumeric.sample_string(&mut rand::rng(), 48));
    let names =
        account.register(client.welcome(), reconnector.settings.engine.as_ref(), &secret).await?;
    report(json, "registered", &names, "In the engine menu of Lichess's analysis board")?;
    eprintln!("Serving until Ctrl-C.");

    let url = web::route(&args.broker_url, &["api", "external-engine", "work"]);
    tokio::select! {
        () = serve(EngineBroker { http, url, secret }, reconnector) => Ok(()),
        interrupt = tokio::signal::ctrl_c() => Ok(interrupt?),
    }
}

fn report(json: bool, field: &str, names: &[String], heading: &str) -> Result<()> {
    let list = if names.is_empty() { "nothing".to_owned() } else { names.join("; ") };
    let text =
        if json { json!({ field: names }).to_string() } else { format!("{heading}: {list}") };
    Ok(writeln!(io::stdout(), "{text}")?)
}

#[derive(Clone)]
struct EngineBroker {
    http: reqwest::Client,
    url: Url,
    secret: Secret,
}

impl EngineBroker {
    async fn poll(&self) -> Result<Option<BrokerJob>> {
        let earliest_end = time::Instant::now() + MIN_IDLE_POLL;
        let body = json!({ "providerSecret": self.secret.expose() });
        let request = self.http.post(self.url.clone()).json(&body).timeout(POLL_TIMEOUT);
        let response = web::send(request).await?;
        if response.status() == StatusCode::NO_CONTENT {
            time::sleep_until(earliest_end).await;
            return Ok(None);
        }
        web::json(response).await.map(Some)
    }
}

async fn serve(broker: EngineBroker, reconnector: Reconnector) {
    // By session: dropping the sender ends the job, as the next position on that board does.
    let mut running: HashMap<String, oneshot::Sender<()>> = HashMap::new();
    let mut pause = FIRST_PAUSE;
    loop {
        match broker.poll().await.context("cannot get work from Lichess") {
            Ok(job) => {
                pause = FIRST_PAUSE;
                let Some(job) = job else { continue };
                running.retain(|session, keep| !keep.is_closed() && session != job.session());
                if running.len() == MAX_JOBS {
                    eprintln!("warning: a request was dropped: {MAX_JOBS} boards are analysing");
                    continue;
                }
                let (keep, replaced) = oneshot::channel();
                running.insert(job.session().to_owned(), keep);
                tokio::spawn(job.answer(broker.clone(), reconnector.clone(), replaced));
            }
            Err(error) => {
                eprintln!("warning: {}; trying again in {pause:?}", super::show::explain(&error));
                time::sleep(pause).await;
                pause = LONGEST_PAUSE.min(pause * 2);
            }
        }
    }
}
