//! Runs one search on one engine process.

mod blocks;
mod orders;
mod plan;
mod policy;
mod setup;
mod watchdog;

use outpost_protocol::{
    Line, Uci,
    client::{BestMove, EndReason},
};
use tokio::time::{Instant, sleep_until};

use self::{
    blocks::Blocks,
    policy::Policy,
    watchdog::{Alarm, Watchdog},
};
pub use self::{
    orders::{Order, Orders},
    plan::Plan,
    setup::Setup,
    watchdog::CANCEL_GRACE_IN_SETUP,
};
use crate::{
    engine::{Engine, Fault, Process},
    uci::{Info, Output},
};

/// An engine that is no further than this past its node limit is stopping by itself.
const NODE_SLACK: u64 = 2048;

const USUAL_COMMAND_BYTES: usize = 256;

#[derive(Debug)]
pub struct Ending {
    pub reason: EndReason,
    /// The engine's own choice, where the last report does not settle it.
    pub best: Option<BestMove>,
    /// False if the process is still searching and has to be killed.
    pub reusable: bool,
}

/// Gives each finished iteration to `report`. After an error the process is of no more use.
pub async fn run(
    engine: &Engine,
    process: &mut Process,
    plan: &Plan,
    orders: &Orders,
    report: &mut impl FnMut(Vec<Line>),
) -> Result<Ending, Fault> {
    let mut reason = EndReason::Stopped;
    let order = orders.latest();
    if order == Order::Run || (plan.human && order == Order::Stop) {
        let outcome = Go::new(engine, process, plan, order).run(orders, report).await?;
        let is_final = outcome.reported || !plan.is_exact() || plan.human || !outcome.obeyed;
        if is_final {
            return outcome.into_ending(plan);
        }
        reason = outcome.reason;
    }
    if !plan.is_exact() || orders.latest() == Order::Cancel {
        return Ok(Ending { reason, best: None, reusable: true });
    }
    let shallow = plan.first_iteration();
    // As if `stop` had been heard already, so that only `cancel` can end it early.
    let go = Go::new(engine, process, &shallow, Order::Stop);
    Outcome { reason, ..go.run(orders, report).await? }.into_ending(plan)
}

/// How one `go` ended.
struct Outcome {
    reason: EndReason,
    reported: bool,
    /// The move and the reply that `bestmove` named.
    choice: Vec<Uci>,
    /// Whether `bestmove` came at all.
    obeyed: bool,
}

impl Outcome {
    fn into_ending(self, plan: &Plan) -> Result<Ending, Fault> {
        let choice = BestMove::heading(&plan.game.legal_prefix(&self.choice));
        let best = match choice {
            Some(best) if !plan.allows(best.uci) => return Err(Fault::IgnoredSearchmoves),
            _ if self.reported && plan.strength.is_none() => None,
            Some(best) => Some(best),
            None if !self.obeyed => return Err(Fault::IgnoredStop),
            None => return Err(Fault::Nonsense("chose an illegal move")),
        };
        Ok(Ending { reason: self.reason, best, reusable: self.obeyed })
    }
}

/// One `go`, from its options to its `bestmove`.
struct Go<'a> {
    engine: &'a Engine,
    process: &'a mut Process,
    plan: &'a Plan,
    blocks: Blocks<'a>,
    policy: Policy<'a>,
    watchdog: Watchdog,
    /// The last that it has heard.
    order: Order,
}

impl<'a> Go<'a> {
    fn new(engine: &'a Engine, process: &'a mut Process, plan: &'a Plan, order: Order) -> Self {
        Self {
            engine,
            process,
            plan,
            blocks: Blocks::new(plan),
            policy: Policy::new(plan),
            watchdog: Watchdog::new(plan, engine.answers_while_searching, Instant::now()),
            order,
        }
    }

    async fn run(
        mut self,
        orders: &Orders,
        report: &mut impl FnMut(Vec<Line>),
    ) -> Result<Outcome, Fault> {
        self.send_commands().await?;
        let choice = loop {
            let (due, alarm) = self.watchdog.next_alarm();
            if due <= Instant::now() {
                if alarm == Alarm::IgnoredStop {
                    break None;
                }
                self.heed(alarm).await?;
                continue;
            }
            let heard = self.order;
            let is_new = move |order| order != heard && order != Order::Run;
            tokio::select! {
                biased;
                order = orders.wait_for(is_new) => self.obey(order),
                line = self.process.line() => match self.read(&line?)? {
                    Output::Info(info) => self.take_info(info).for_each(&mut *report),
                    Output::BestMove(choice) => break Some(choice),
                    _ => {}
                },
                () = sleep_until(due) => {}
            }
        };
        let last = self.last_block(choice.is_some());
        let reported = last.is_some() || self.blocks.has_reported();
        let obeyed = choice.is_some();
        let drawn = last.as_ref().and_then(|block| policy::sample(&block[0], self.plan));
        let choice = drawn.map(|uci| vec![uci]).or(choice).unwrap_or_default();
        last.into_iter().for_each(report);
        Ok(Outcome { reason: self.reason(), reported, choice, obeyed })
    }

    /// Sends everything in one write. The `isready` costs no round trip, and its answer marks
    /// where this search's output begins.
    async fn send_commands(&mut self) -> Result<(), Fault> {
        let (plan, process) = (self.plan, &mut *self.process);
        let (mut commands, setup) = (String::with_capacity(USUAL_COMMAND_BYTES), Setup::of(plan));
        setup.write_changes(process.setup.replace(setup), self.engine, &mut commands);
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

    fn obey(&mut self, order: Order) {
        self.order = order;
        match order {
            Order::Stop => self.watchdog.want_stop(EndReason::Stopped),
            Order::Cancel => self.watchdog.cancel(Instant::now()),
            Order::Run => {}
        }
    }

    async fn heed(&mut self, alarm: Alarm) -> Result<(), Fault> {
        match alarm {
            Alarm::TimeUp => self.watchdog.want_stop(self.plan.time.reason),
            Alarm::SendStop => {
                self.process.send("stop\n").await?;
                self.watchdog.note_stop(Instant::now());
            }
            Alarm::Probe => {
                self.process.send("isready\n").await?;
                self.process.unanswered += 1;
                self.watchdog.note_probe(Instant::now());
            }
            Alarm::Hung => return Err(Fault::Hung),
            Alarm::IgnoredStop => return Err(Fault::IgnoredStop),
        }
        Ok(())
    }

    /// Parses a line. What an earlier search left in the pipe comes back as `Other`.
    fn read(&mut self, line: &str) -> Result<Output<'static>, Fault> {
        let (output, now) = (Output::parse(line), Instant::now());
        self.watchdog.hear(matches!(output, Output::Info(Info { depth: Some(_), .. })), now);
        match output {
            Output::Error(words) => return Err(Fault::Complaint(words.to_owned())),
            Output::ReadyOk => {
                self.process.unanswered = self.process.unanswered.saturating_sub(1);
                if self.process.unanswered == 0 {
                    self.watchdog.begin(now);
                }
            }
            _ if !self.watchdog.has_begun() => {}
            Output::Note(note) if self.plan.human => self.policy.push_note(note),
            Output::Info(info) if self.plan.human => self.policy.push_info(info),
            Output::Info(info) => return Ok(Output::Info(info)),
            Output::BestMove(choice) => return Ok(Output::BestMove(choice)),
            Output::Note(_) | Output::Other => {}
        }
        Ok(Output::Other)
    }

    /// Gives the blocks that are due, and stops an engine that runs past a limit.
    fn take_info(&mut self, info: Info) -> impl Iterator<Item = Vec<Line>> + use<> {
        let plan = self.plan;
        if plan.nodes.is_some_and(|limit| info.nodes > Some(limit.saturating_add(NODE_SLACK))) {
            self.watchdog.want_stop(EndReason::Completed);
        }
        let due = self.blocks.push(info, Instant::now());
        let knows_the_depth = plan.is_exact() || !plan.endless;
        if self.blocks.deepest() > plan.depth.value
            || (!knows_the_depth && self.blocks.is_at_depth_limit())
        {
            self.watchdog.want_stop(plan.depth.reason);
        }
        due
    }

    fn last_block(&mut self, ended: bool) -> Option<Vec<Line>> {
        if !self.plan.human {
            let stopped = self.watchdog.stopped_for().is_some() || !ended;
            return self.blocks.finish(stopped, Instant::now());
        }
        self.policy.finish().map(|line| vec![line])
    }

    fn reason(&self) -> EndReason {
        self.watchdog.stopped_for().unwrap_or_else(|| {
            if self.plan.human {
                EndReason::Completed
            } else if self.plan.endless {
                EndReason::Limit
            } else if self.blocks.deepest() >= self.plan.depth.value {
                self.plan.depth.reason
            } else {
                EndReason::Completed
            }
        })
    }
}
