//! Tells the AIs that a shot passes close to.

use glam::Vec3;

use super::World;
use crate::ai::Locate;
use crate::base::limits::Refusal;
use crate::base::{ActorId, Worlds, nearest_on_line};

/// A shot within this many metres of an AI is a near miss.
const NEAR: f32 = 2.0;

/// An AI's body is taken to reach this many metres down from its eyes.
const BODY: f32 = 1.2;

impl World {
    /// Reports a shot along a line. A shooter's friends who stand by its muzzle do not flinch.
    pub fn report_shot(
        &mut self,
        shooter: Option<ActorId>,
        line: [Vec3; 2],
        worlds: Worlds,
        locate: Locate,
    ) -> Result<(), Refusal> {
        let (keys, offsets): (Vec<_>, Vec<_>) = self.ais.eye_offsets().unzip();
        let mut outcome = Ok(());
        for ((&key, anchor), offset) in keys.iter().zip(locate(&keys)).zip(offsets) {
            let Some(eyes) = anchor.map(|it| it + offset) else { continue };
            let height = if worlds.is_flat() { 0.0 } else { BODY };
            let body = [eyes, eyes - Vec3::Y * height];
            let passing = nearest_on_line(line, body[0].midpoint(body[1]));
            let gap = nearest_on_line(body, passing).distance(passing);
            if gap <= NEAR {
                outcome = outcome.and(self.tell(key, |ai, registry| {
                    let is_by_a_friend = shooter.is_some_and(|it| {
                        passing.distance(line[0]) < NEAR && !ai.regard(it, registry).is_foe()
                    });
                    match worlds.has(ai.space()) && shooter != Some(ai.actor()) && !is_by_a_friend {
                        true => ai.take_near_miss(shooter, [line[0], passing], registry),
                        false => Ok(()),
                    }
                }));
            }
        }
        outcome
    }
}
