//! Leaving trails, and asking an AI what it has found of them.

use glam::{Affine3A, Vec3};

use super::World;
use crate::base::{ActorId, AiKey, Era, ObjectId, between};
use crate::scene::{Target, TrailSettings};

impl World {
    /// Leaves a mark for one of a target's trails, if the trail has moved far enough since its last.
    /// `floor` gives what the target stands on, with its global transform.
    pub fn lay_trail(
        &mut self,
        trail: ObjectId,
        actor: ActorId,
        at: Vec3,
        settings: &TrailSettings,
        floor: impl FnOnce() -> Option<(ObjectId, Affine3A)>,
    ) {
        // A body that lies still renews no mark, or a dog would keep coming back to it.
        let is_laying = |it: &&Target| !it.settings.is_place() || it.own_speed() > 0.0;
        if let Some(space) = self.registry.target(actor).filter(is_laying).map(|it| it.space) {
            let team = self.registry.team_of(actor).cloned();
            self.registry.trails.lay(trail, actor, (space, at), settings, (team, self.era), floor);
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

    /// Moves each mark with its floor. `transform_of` gives a floor's global transform, if it is in the level.
    pub fn carry_trails(&mut self, transform_of: impl FnMut(ObjectId) -> Option<Affine3A>) {
        self.registry.trails.carry(transform_of);
    }

    /// The newest mark of an actor that an AI has sensed, and its age in seconds.
    pub fn trail_point(&self, key: AiKey, actor: ActorId) -> Option<(Vec3, f32)> {
        let point = self.ais.get(key)?.findings().trails.of(actor)?;
        // The mark may have moved with its floor.
        let mark = self.registry.trails.marks_of(actor).find(|it| it.made_at == point.made_at);
        Some((
            mark.map_or(point.position, |it| it.position),
            between(point.made_at, self.registry.trails.now()),
        ))
    }
}
