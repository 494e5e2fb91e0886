//! Drawings and sentences that show a designer what an AI is doing. Nothing here affects gameplay.

mod coverage;
mod coverage_map;
mod drawing;
mod guards;
mod reasons;
mod squads;
mod text;
mod trails;

pub use coverage::heat_of;
pub use coverage_map::Picture;
use glam::Vec3;
pub use text::{MemoryLine, memory_lines};

use crate::base::{ActorId, AiKey, ObjectId};
use crate::model::Explanation;
use crate::world::World;

/// Gives an object's display name.
pub type NameOf<'a> = &'a dyn Fn(ObjectId) -> String;

/// Gives a position as the game would write it.
pub type PlaceOf<'a> = &'a dyn Fn(Vec3) -> String;

impl World {
    /// Explains up to `most` targets: the AI's beliefs by confidence, and then the nearest others.
    pub fn explain_all(&self, key: AiKey, most: usize) -> Vec<Explanation> {
        let Some(ai) = self.ai(key) else { return Vec::new() };
        let mut believed: Vec<_> = ai.mind().beliefs().iter().collect();
        believed.sort_by(|a, b| b.confidence().total_cmp(&a.confidence()));

        let is_stranger = |actor| actor != ai.actor() && ai.mind().belief(actor).is_none();
        let strangers = self.registry.targets().filter(|target| is_stranger(target.actor));
        let mut strangers: Vec<(bool, f32, ActorId)> = strangers
            .map(|target| {
                let is_ruled_out = !ai.regard(target.actor, &self.registry).is_perceivable();
                (is_ruled_out, target.position.distance(ai.position()), target.actor)
            })
            .collect();
        strangers.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));

        let believed = believed.into_iter().filter_map(|belief| belief.subject.actor());
        let actors = believed.chain(strangers.into_iter().map(|stranger| stranger.2));
        actors.take(most).map(|actor| ai.explain(actor, &self.registry)).collect()
    }
}
