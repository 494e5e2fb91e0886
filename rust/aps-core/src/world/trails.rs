//! Leaving trails, and asking an AI what it has found of them.

use glam::Vec3;

use super::World;
use crate::base::{ActorId, AiKey, Era, ObjectId, between};
use crate::scene::TrailSettings;

impl World {
    /// Leaves a mark for one of a target's trails, if the trail has moved far enough since its last.
    pub fn lay_trail(
        &mut self,
        trail: ObjectId,
        actor: ActorId,
        at: Vec3,
        settings: &TrailSettings,
    ) {
        if let Some(space) = self.registry.target(actor).map(|target| target.space) {
            let team = self.registry.team_of(actor).cloned();
            self.registry.trails.lay((trail, actor), (space, at), settings, (team, self.era));
        }
    }

    /// Whether any of an actor's marks are left.
    pub fn has_trail(&self, actor: ActorId) -> bool {
        self.registry.trails.marks_of(actor).next().is_some()
    }

    /// Drops the marks that an actor left until the end of an era.
    pub fn clear_trail(&mut self, actor: ActorId, until: Era) {
        self.registry.trails.clear(actor, until);
    }

    /// Lets `seconds` pass for every mark, and drops the marks of actors that no longer exist.
    pub fn age_trails(&mut self, seconds: f32, exists: impl Fn(ActorId) -> bool) {
        self.registry.trails.age(seconds, exists);
    }

    /// The newest mark of an actor that an AI has sensed, and its age in seconds.
    pub fn trail_point(&self, key: AiKey, actor: ActorId) -> Option<(Vec3, f32)> {
        let point = self.ais.get(key)?.findings().trails.of(actor)?;
        Some((point.position, between(point.made_at, self.registry.trails.now())))
    }
}
