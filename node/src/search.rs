//! Runs one search on one engine process.

mod options;
mod plan;
mod policy;
mod watchdog;

use outpost_formats::{
    iterations::IterationFilter,
    uci::{EngineOutput, SearchInfo},
};
use outpost_protocol::{
    Line, Uci,
    client::{BestMove, EndReason},
};
use tokio::{
    sync::watch,
    time::{Instant, sleep_until},
};

pub use self::{plan::SearchPlan, watchdog::CANCEL_GRACE_IN_SETUP};
use self::{
    policy::PolicyReader,
    watchdog::{Watchdog, WatchdogAlarm},
};
use crate::engine::{EngineProcess, LocalEngine, ProcessError};

/// An engine that is no further than this past its node limit is stopping by itself.
const NODE_SLACK: u64 = 2048;

/// What the hub wants of a search now.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Control {
    Run,
    Stop,
    Cancel,
}

#[derive(Debug)]
pub struct SearchEnding {
    pub reason: EndReason,
    /// The engine's own choice, unless the last report of an exact search settles it.
    pub best: Option<BestMove>,
    /// False if the process is still searching and has to be killed.
    pub reusable: bool,
}

/// Gives each finished iteration to `report`. After an error the process is of no more use.
pub async fn run(
    engine: &LocalEngine,
    process: &mut EngineProcess,
    plan: &SearchPlan,
    controls: &mut watch::Receiver<Control>,
    report: &mut impl FnMut(Vec<Line>),
) -> Result<SearchEnding, ProcessError> {
    let mut reason = EndReason::Stopped;
    let control = *controls.borrow_and_update();
    if control == Control::Run || (plan.human && control == Control::Stop) {
        let outcome = GoRun::new(engine, process, plan).run(controls, report).await?;
        let is_final = outcome.reported || !plan.is_exact() || plan.human || !outcome.answered;
        if is_final {
            return outcome.into_ending(plan);
        }
        reason = outcome.reason;
    }
    if !plan.is_exact() || *controls.borrow_and_update() == Control::Cancel {
        return Ok(SearchEnding { reason, best: None, reusable: true });
    }
    let shallow = plan.first_iteration();
    let go = GoRun { ignores_stop: true, ..GoRun::new(engine, process, &shallow) };
    GoOutcome { reason, ..go.run(controls, report).await? }.into_ending(plan)
}

/// How one `go` ended.
struct GoOutcome {
    reason: EndReason,
    reported: bool,
    /// The move and the reply that `bestmove` named.
    choice: Vec<Uci>,
    /// Whether `bestmove` came at all.
    answered: bool,
}

impl GoOutcome {
    fn into_ending(self, plan: &SearchPlan) -> Result<SearchEnding, ProcessError> {
        let choice = BestMove::heading(&plan.game.legal_prefix(&self.choice));
        let line_will_do = self.reported && plan.strength.is_none();
        let best = match choice {
            Some(best) if !plan.terms().allows(best.uci) => {
                return Err(ProcessError::IgnoredSearchmoves);
            }
            Some(best) => Some(best).filter(|_| !(self.reported && plan.is_exact())),
            None if line_will_do => None,
            None if !self.answered => return Err(ProcessError::IgnoredStop),
            None => return Err(ProcessError::IllegalMove),
        };
        Ok(SearchEnding { reason: self.reason, best, reusable: self.answered })
    }
}

/// One `go`, from its options to its `bestmove`.
struct GoRun<'a> {
    engine: &'a LocalEngine,
    process: &'a mut EngineProcess,
    plan: &'a SearchPlan,
    iterations: IterationFilter<'a>,
    policy: PolicyReader<'a>,
    watchdog: Watchdog,
    started: Instant,
    /// Only `cancel` can end it early.
    ignores_stop: bool,
}

impl<'a> GoRun<'a> {
    fn new(engine: &'a LocalEngine, process: &'a mut EngineProcess, plan: &'a SearchPlan) -> Self {
        Self {
            engine,
            process,
            plan,
            iterations: IterationFilter::new(plan.terms()),
            policy: PolicyReader::new(plan),
            watchdog: Watchdog::new(plan, engine.answers_while_searching, Instant::now()),
            started: Instant::now(),
            ignores_stop: false,
        }
    }

    async fn run(
        mut self,
        controls: &mut watch::Receiver<Control>,
        report: &mut impl FnMut(Vec<Line>),
    ) -> Result<GoOutcome, ProcessError> {
        self.send_commands().await?;
        let choice = loop {
            let (due, alarm) = self.watchdog.next_alarm();
            if due <= Instant::now() {
                if alarm == WatchdogAlarm::IgnoredStop {
                    break None;
                }
                self.on_alarm(alarm).await?;
                continue;
            }
            tokio::select! {
                biased;
                Ok(()) = controls.changed() => self.on_control(*controls.borrow_and_update()),
                line = self.process.line() => match self.read(&line?)? {
                    EngineOutput::Info(info) => self.take_info(info).for_each(&mut *report),
                    EngineOutput::BestMove(choice) => break Some(choice),
                    _ => {}
                },
                () = sleep_until(due) => {}
            }
        };
        let last = self.last_block(choice.is_some());
        let reported = last.is_some() || self.iterations.has_reported();
        let answered = choice.is_some();
        let drawn = last.as_ref().and_then(|block| policy::sample(&block[0], self.plan));
        let choice = drawn.map(|uci| vec![uci]).or(choice).unwrap_or_default();
        last.into_iter().for_each(report);
        Ok(GoOutcome { reason: self.reason(), reported, choice, answered })
    }

    /// Sends everything in one write. The `isready` costs no round trip, and its answer marks
    /// where this search's output begins.
    async fn send_commands(&mut self) -> Result<(), ProcessError> {
        let (plan, process) = (self.plan, &mut *self.process);
        let (mut commands, values) = (String::new(), options::values(plan, self.engine));
        self.engine.options.write_changes(&process.option_values, &values, &mut commands);
        process.option_values = values;
        // The native engine says nothing after `bestmove`, and only a new option can delay it.
        let is_ready = self.engine.spec.native && commands.is_empty() && process.unanswered == 0;
        let affinity = plan.affinity.filter(|_| plan.strength.is_none() && !plan.human);
        if affinity.is_none() || affinity != process.affinity {
            commands.push_str("ucinewgame\n");
        }
        process.affinity = affinity;
        plan.write_position(&mut commands);
        if is_ready {
            self.watchdog.begin(Instant::now());
        } else {
            commands.push_str("isready\n");
            process.unanswered += 1;
        }
        plan.write_go(&mut commands);
        process.send(&commands).await
    }

    fn on_control(&mut self, control: Control) {
        match control {
            Control::Stop if !self.ignores_stop => self.watchdog.want_stop(EndReason::Stopped),
            Control::Cancel => self.watchdog.cancel(Instant::now()),
            Control::Stop | Control::Run => {}
        }
    }

    async fn on_alarm(&mut self, alarm: WatchdogAlarm) -> Result<(), ProcessError> {
        match alarm {
            WatchdogAlarm::TimeUp => self.watchdog.want_stop(self.plan.time.reason),
            WatchdogAlarm::IdleAtMate => self.watchdog.want_stop(EndReason::Completed),
            WatchdogAlarm::SendStop => {
                self.process.send("stop\n").await?;
                self.watchdog.note_stop(Instant::now());
            }
            WatchdogAlarm::Probe => {
                self.process.send("isready\n").await?;
                self.process.unanswered += 1;
                self.watchdog.note_probe(Instant::now());
            }
            WatchdogAlarm::Hung => return Err(ProcessError::Hung),
            WatchdogAlarm::IgnoredStop => return Err(ProcessError::IgnoredStop),
        }
        Ok(())
    }

    /// Parses a line. What an earlier search left in the pipe comes back as `Other`.
    fn read(&mut self, line: &str) -> Result<EngineOutput<'static>, ProcessError> {
        let (output, now) = (EngineOutput::parse(line), Instant::now());
        self.watchdog
            .hear(matches!(output, EngineOutput::Info(SearchInfo { depth: Some(_), .. })), now);
        match output {
            EngineOutput::Error(words) => return Err(ProcessError::Reported(words.to_owned())),
            EngineOutput::ReadyOk => {
                self.process.unanswered = self.process.unanswered.saturating_sub(1);
                if self.process.unanswered == 0 {
                    self.watchdog.begin(now);
                }
            }
            _ if !self.watchdog.has_begun() => {}
            EngineOutput::Note(note) if self.plan.human => self.policy.push_note(note),
            EngineOutput::Info(info) if self.plan.human => self.policy.push_info(info),
            EngineOutput::Info(info) => return Ok(EngineOutput::Info(info)),
            EngineOutput::BestMove(choice) => return Ok(EngineOutput::BestMove(choice)),
            _ => {}
        }
        Ok(EngineOutput::Other)
    }

    /// Gives the blocks that are due, and stops an engine that runs past a limit.
    fn take_info(&mut self, info: SearchInfo) -> impl Iterator<Item = Vec<Line>> + use<> {
        let plan = self.plan;
        if plan.nodes.is_some_and(|limit| info.nodes > Some(limit.saturating_add(NODE_SLACK))) {
            self.watchdog.want_stop(EndReason::Completed);
        }
        // An exact search may not end on a matter of timing and be taken for complete.
        if !plan.is_exact() {
            self.watchdog.note_progress(&info, Instant::now());
        }
        let due = self.iterations.push(info, self.started.elapsed());
        if self.iterations.deepest() > plan.depth.value
            || (plan.engine_depth().is_none() && self.iterations.is_at_depth_limit())
        {
            self.watchdog.want_stop(plan.depth.reason);
        }
        due
    }

    fn last_block(&mut self, ended: bool) -> Option<Vec<Line>> {
        if !self.plan.human {
            let stopped = self.watchdog.stopped_for().is_some() || !ended;
            return self.iterations.finish(stopped, self.started.elapsed());
        }
        self.policy.finish().map(|line| vec![line])
    }

    fn reason(&self) -> EndReason {
        self.watchdog.stopped_for().unwrap_or_else(|| {
            if self.plan.human {
                EndReason::Completed
            } else if self.plan.endless {
                EndReason::Limit
            } else if self.iterations.deepest() >= self.plan.depth.value {
                self.plan.depth.reason
            } else {
                EndReason::Completed
            }
        })
    }
}
