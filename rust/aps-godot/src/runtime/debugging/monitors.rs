//! Adds the cost of APS to the engine's performance monitors.

use std::collections::VecDeque;

use godot::classes::Performance;
use godot::prelude::*;

use crate::glue::engine::callable;
use crate::runtime::with;

/// The editor reads a monitor once a second, so a single tick would not be typical.
const TICKS_AVERAGED: usize = 60;

type MonitorValue = fn(&Load) -> f64;

const MONITORS: [(&str, MonitorValue); 5] = [
    // The editor shows only whole numbers, and most ticks take under a millisecond.
    ("APS/Tick time (usec)", |load| load.seconds * 1e6),
    ("APS/Ray time (usec)", |load| load.ray_seconds * 1e6),
    ("APS/Rays", |load| load.rays as f64),
    ("APS/Perceivers updated", |load| load.ais_updated as f64),
    ("APS/Queries waiting", |load| load.queries_waiting as f64),
];

/// The work of one tick.
pub struct Load {
    pub seconds: f64,
    pub rays: u64,
    pub ray_seconds: f64,
    pub ais_updated: usize,
    pub queries_waiting: usize,
}

/// Keeps the monitors registered until this is dropped.
pub struct Monitors {
    latest: VecDeque<Load>,
}

impl Monitors {
    pub fn register() -> Self {
        for (name, value) in MONITORS {
            let read = move |_: &[&Variant]| {
                let mean = with(|runtime| Some(runtime.debugging.monitors.as_ref()?.mean(value)));
                mean.ok().flatten().unwrap_or_default()
            };
            Performance::singleton().add_custom_monitor(name, &callable(name, read));
        }
        Self { latest: VecDeque::new() }
    }

    pub fn record(&mut self, load: Load) {
        self.latest.truncate(TICKS_AVERAGED - 1);
        self.latest.push_front(load);
    }

    fn mean(&self, value: MonitorValue) -> f64 {
        self.latest.iter().map(value).sum::<f64>() / self.latest.len().max(1) as f64
    }
}

impl Drop for Monitors {
    fn drop(&mut self) {
        let mut performance = Performance::singleton();
        for (name, _) in MONITORS {
            if performance.has_custom_monitor(name) {
                performance.remove_custom_monitor(name);
            }
        }
    }
}
