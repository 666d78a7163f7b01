//! Progress and notes, on standard error.

use std::fmt::Display;
use std::io::{IsTerminal, Write, stderr};
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

const STEPS: f64 = 1000.0;
/// How often a log, which cannot show a bar, gets a line.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

pub struct Console {
    is_quiet: bool,
    stages: Mutex<Vec<Stage>>,
}

struct Stage {
    name: String,
    started: Instant,
    updated: Instant,
    logged: Instant,
    bar: ProgressBar,
}

impl Console {
    pub fn new(is_quiet: bool) -> Self {
        Self { is_quiet, stages: Mutex::default() }
    }

    pub fn note(&self, note: impl Display) {
        if !self.is_quiet {
            self.print(note);
        }
    }

    pub fn fail(&self, error: impl Display) {
        self.print(format_args!("error: {error}"));
    }

    /// The callback of the libraries.
    pub fn progress(&self, name: &str, done: f64) -> ControlFlow<()> {
        let (mut stages, now) = (self.stages(), Instant::now());
        if stages.last().is_none_or(|stage| stage.name != name) {
            stages.last().inspect(|stage| stage.bar.finish_and_clear());
            let started = stages.last().map_or(now, |stage| stage.updated);
            stages.push(Stage {
                name: name.to_owned(),
                started,
                updated: now,
                logged: now,
                bar: self.new_bar(name),
            });
        }
        if let Some(stage) = stages.last_mut() {
            stage.updated = now;
            stage.bar.set_position((done * STEPS) as u64);
            if !self.is_quiet
                && stage.bar.is_hidden()
                && now - stage.logged > LOG_INTERVAL
                && done > 0.0
            {
                stage.logged = now;
                let left =
                    HumanDuration((now - stage.started).mul_f64((1.0 - done).max(0.0) / done));
                let _ = writeln!(stderr(), "{name}: {:.0}%, about {left} left", 100.0 * done);
            }
        }
        ControlFlow::Continue(())
    }

    /// Runs a step that reports no progress of its own.
    pub fn step<T>(&self, name: &str, work: impl FnOnce() -> T) -> T {
        let _ = self.progress(name, 0.0);
        let result = work();
        let _ = self.progress(name, 1.0);
        result
    }

    /// The seconds of each stage so far.
    pub fn timings(&self) -> Vec<(String, f64)> {
        self.stages()
            .iter()
            .map(|stage| (stage.name.clone(), (stage.updated - stage.started).as_secs_f64()))
            .collect()
    }

    fn new_bar(&self, name: &str) -> ProgressBar {
        if self.is_quiet || !stderr().is_terminal() {
            return ProgressBar::hidden();
        }
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%, {eta} left");
        ProgressBar::new(STEPS as u64)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_message(name.to_owned())
    }

    /// A closed standard error is no reason to stop.
    fn print(&self, text: impl Display) {
        self.stages().last().inspect(|stage| stage.bar.finish_and_clear());
        let _ = writeln!(stderr(), "{text}");
    }

    fn stages(&self) -> MutexGuard<'_, Vec<Stage>> {
        self.stages.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
