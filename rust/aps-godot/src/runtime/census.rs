//! Which AIs run, turn, feel and are drawn. Asking every node on every tick would cost more than
//! their senses do, so they are asked only after something has stirred.

use std::sync::atomic::{AtomicBool, Ordering};

use aps_core::AiKey;

use super::Runtime;
use super::touching::Feelers;
use crate::glue::class::edit_count;
use crate::glue::convert::ToCore;
use crate::level::is_present;

static HAS_STIRRED: AtomicBool = AtomicBool::new(true);

/// Says that an AI has come, gone, paused, resumed or changed. Any thread may, at any time.
pub fn stir() {
    HAS_STIRRED.store(true, Ordering::Relaxed);
}

#[derive(Default)]
pub(super) struct Census {
    /// Those whose eyes turn at a limited rate, or follow movement.
    pub turning: Vec<AiKey>,
    pub drawn: Vec<AiKey>,
    pub feelers: Feelers,
    /// Whether any has senses that depend on its health.
    pub minds_health: bool,
    /// The resources' edit count when it was taken.
    edits: u64,
}

impl Runtime {
    /// Brings each AI in line with its node, if any may be out of line.
    pub(super) fn take_census(&mut self) {
        let edits = edit_count();
        let was_edited = edits != self.census.edits;
        if !(HAS_STIRRED.swap(false, Ordering::Relaxed) || was_edited) {
            return;
        }
        let (mut census, mut freed) = (Census { edits, ..Census::default() }, Vec::new());
        for (key, perceiver) in &mut self.perceivers {
            let node = &perceiver.node;
            let Some(ai) = self.world.ai_mut(key).filter(|_| node.is_instance_valid()) else {
                freed.push(key);
                continue;
            };
            let is_present = is_present(node);
            ai.is_running = is_present && node.can_process();
            let settings = &perceiver.settings;
            let is_drawn = settings.debug_draw || self.debugging.overlay.shows(node.to_core());
            ai.set_watched(is_drawn || self.debugging.is_attached());
            census.drawn.extend(is_drawn.then_some(key));
            census.turning.extend(settings.eyes.need_every_tick().then_some(key));
            // One that is out of the tree gets its profile as it comes back.
            if was_edited && is_present {
                perceiver.apply_profile(key, ai, self.tick);
            }
            census.minds_health |= ai.profile().pain.is_some();
        }
        freed.into_iter().for_each(|key| self.remove_perceiver(key));
        self.census = Census { feelers: self.find_feelers(), ..census };
    }
}
