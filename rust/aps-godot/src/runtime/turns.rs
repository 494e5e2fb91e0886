//! Game time that passes only when the game says so.

use aps_core::base::limits;
use godot::classes::Engine;
use godot::prelude::*;

use super::{Runtime, sleepers, tick, with};
use crate::glue::dimension::Dimension;
use crate::glue::engine::is_editor;
use crate::glue::input::Checked;
use crate::glue::pixels;
use crate::glue::presence::end_vouching;
use crate::level::{can_cast, flush_edits, flush_shapes};

#[derive(Default)]
pub struct Turns {
    pub is_manual: bool,
    pub(super) is_stepping: bool,
    /// How many ticks' worth of time `advance` has let pass.
    steps: u64,
    /// The part of a tick that `advance` has been given and has not used, or has used too soon.
    owed: f64,
}

/// Lets `seconds` pass, in steps of a physics tick, so that the result is that of real time.
pub fn advance(seconds: f64) -> Checked<()> {
    if !(0.0..=limits::ADVANCE).contains(&seconds) {
        return Err(format!("seconds must be from 0 to {}, not {seconds}", limits::ADVANCE));
    }
    let rate = f64::from(Engine::singleton().get_physics_ticks_per_second());
    let (count, colliders) = with(|runtime| {
        runtime.check_can_advance()?;
        runtime.join_main_loop();
        let owed = runtime.turns.owed + seconds * rate;
        let count = owed.round().max(0.0);
        (runtime.turns.owed, runtime.turns.is_stepping) = (owed - count, true);
        Checked::Ok((count as u64, runtime.level.expect_edits()))
    })??;
    pixels::follow_settings();
    colliders.into_iter().for_each(flush_edits);
    flush_shapes();
    let outcome = (0..count).try_for_each(|_| {
        end_vouching();
        with(|runtime| runtime.turns.steps += 1)?;
        tick::step(rate.recip())
    });
    with(|runtime| runtime.turns.is_stepping = false)?;
    outcome.and_then(|()| sleepers::wake())
}

impl Runtime {
    /// A number that grows with each tick, and with each step of `advance`.
    pub(super) fn moment(&self) -> u64 {
        self.tick + self.turns.steps
    }

    fn check_can_advance(&self) -> Checked<()> {
        let is_locked = |it| self.perceivers.is_any(it) && !can_cast(it);
        let problem = match () {
            _ if is_editor() => "no AI runs in the editor",
            _ if !self.turns.is_manual => "time passes by itself; turn on APS.manual_time first",
            _ if self.turns.is_stepping => {
                "time is passing already; from a signal's handler, use call_deferred()"
            }
            _ if Dimension::BOTH.into_iter().any(is_locked) => {
                "physics runs on its own thread, so call this from _physics_process"
            }
            _ => return Ok(()),
        };
        Err(problem.into())
    }
}
