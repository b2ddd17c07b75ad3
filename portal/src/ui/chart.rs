//! Usage and budgets, drawn.

use leptos::prelude::*;

use super::{
    Html, IntoHtml, all,
    format::{self, count, duration, large},
    widgets::{arrange, facts, moment, quiet, stats, text},
};
use crate::{
    language::{fill, t},
    model::{BudgetSummary, DailyUsage, UsageSummary},
};

/// The totals, and a chart each of searches and CPU time by day.
pub fn usage(total: UsageSummary, days: &[DailyUsage]) -> Html {
    let totals = stats([
        (t("searches"), count(total.searches)),
        (t("cpu-time"), duration(total.thread_ms)),
        (t("positions-searched"), large(total.nodes_searched)),
    ]);
    if days.iter().all(|day| day.usage == UsageSummary::default()) {
        return all([totals, quiet(t("no-searches-in-the"))]);
    }
    let searches = bars(t("searches-a-day"), days, |usage| usage.searches, count);
    let time = bars(t("cpu-time-a-day"), days, |usage| usage.thread_ms, duration);
    all([totals, arrange("columns", [searches, time])])
}

fn bars(
    title: &str,
    days: &[DailyUsage],
    value: fn(&UsageSummary) -> u64,
    show: fn(u64) -> String,
) -> Html {
    let peak = days.iter().map(|day| value(&day.usage)).max().unwrap_or(0);
    let label = |day: &DailyUsage| format::day(day.day);
    let used = days.iter().enumerate().filter(|(_, day)| value(&day.usage) > 0);
    let (shapes, labels): (Vec<_>, Vec<_>) = used
        .map(|(index, day)| {
            let amount = value(&day.usage);
            let label = format!("{}: {}", label(day), show(amount));
            (bar(index, amount as f64 / peak as f64, &label), label)
        })
        .unzip();
    view! {
        <figure class="chart">
            <figcaption class="row">{title} <small class="push">{fill!("peak-amount", amount = show(peak))}</small></figcaption>
            <svg
                role="img"
                aria-label=format!("{title}. {}", labels.join("; "))
                viewBox=format!("0 0 {} 100", days.len() * 10)
                preserveAspectRatio="none"
            >
                {all(shapes)}
            </svg>
            <small class="row">{days.first().map(label)} <span class="push">{t("today")}</span></small>
        </figure>
    }
    .html()
}

fn bar(index: usize, fraction: f64, label: &str) -> Html {
    // A day with any use at all stays visible.
    let height = (fraction * 100.0).max(2.0).round();
    view! {
        <rect x=index * 10 + 1 y=100.0 - height width="8" height=height><title>{label}</title></rect>
    }
    .html()
}

pub fn budget(budget: &BudgetSummary) -> Html {
    let whole = budget.daily_ms.saturating_add(budget.earned_ms);
    let meter = view! {
        <label class="field">
            {fill!("left-left-of-whole", left = duration(budget.left_ms), whole = duration(whole))}
            <progress value=budget.left_ms max=whole.max(1)></progress>
        </label>
    };
    let parts = facts([
        (t("given-daily"), Some(text(duration(budget.daily_ms)))),
        (t("earned-by-nodes"), Some(text(duration(budget.earned_ms)))),
        (t("used-today"), Some(text(duration(budget.used_ms)))),
        (t("resets"), Some(moment(budget.resets_at))),
    ]);
    all([meter.html(), parts])
}
