//! Spreads a pass over the threads of the caller's pool.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use crate::OrbitError;
use crate::ranked::Ranked;

/// A task is a run of nodes with about this many arcs, or one hub.
const ARCS_PER_TASK: usize = 512;
/// Below this many tasks, waking another thread costs more than it saves.
const TASKS_PER_WORKER: usize = 8;

/// One thread's share of a pass. It sums into tables of its own, which are then added up.
pub(crate) trait Worker: Send + Sized {
    /// Must be `#[inline(always)]`, to be compiled for the processor's instruction set.
    fn visit(&mut self, node: usize);

    fn absorb(&mut self, other: Self);
}

pub(crate) type Progress<'a> = &'a (dyn Fn(f64) -> ControlFlow<()> + Sync);

pub(crate) struct Workers<'a> {
    tasks: Vec<Range<usize>>,
    progress: Progress<'a>,
    passes: usize,
    tasks_done: AtomicUsize,
}

impl<'a> Workers<'a> {
    pub fn new(graph: &Ranked, passes: usize, progress: Progress<'a>) -> Self {
        // Hubs go first, so that no long task is left for the end.
        let mut tasks = Vec::new();
        let (mut end, mut arcs) = (graph.node_count(), 0);
        for node in (0..graph.node_count()).rev() {
            arcs += graph.degree(node);
            if arcs >= ARCS_PER_TASK || node == 0 {
                tasks.push(node..end);
                (end, arcs) = (node, 0);
            }
        }
        Self { tasks, progress, passes, tasks_done: AtomicUsize::new(0) }
    }

    /// Visits every node once. Integer sums do not depend on who took which task.
    pub fn run<W: Worker>(&self, new_worker: impl Fn() -> W + Sync) -> Result<W, OrbitError> {
        let next_task = AtomicUsize::new(0);
        let level = Level::new();
        let work = || {
            let mut worker = new_worker();
            while let Some(nodes) = self.tasks.get(next_task.fetch_add(1, Relaxed)) {
                dispatch!(level, _ => visit_all(&mut worker, nodes.clone()));
                let done = self.tasks_done.fetch_add(1, Relaxed) + 1;
                if (self.progress)(done as f64 / (self.passes * self.tasks.len()) as f64).is_break()
                {
                    next_task.store(self.tasks.len(), Relaxed);
                    return Err(OrbitError::Cancelled);
                }
            }
            Ok(worker)
        };
        let merge = |mut worker: W, other| {
            worker.absorb(other);
            Ok(worker)
        };
        match self.thread_count() {
            1 => work(),
            threads => (0..threads)
                .into_par_iter()
                .map(|_| work())
                .try_reduce_with(merge)
                .unwrap_or_else(work),
        }
    }

    pub fn thread_count(&self) -> usize {
        match self.tasks.len() / TASKS_PER_WORKER {
            0 | 1 => 1,
            useful => useful.min(rayon::current_num_threads()),
        }
    }
}

#[inline(always)]
fn visit_all(worker: &mut impl Worker, nodes: Range<usize>) {
    for node in nodes {
        worker.visit(node);
    }
}

pub(crate) fn add_into<T: Copy + std::ops::AddAssign>(sums: &mut [T], terms: &[T]) {
    for (sum, &term) in sums.iter_mut().zip(terms) {
        *sum += term;
    }
}
