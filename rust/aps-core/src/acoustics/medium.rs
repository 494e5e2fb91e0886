//! Finds the walls, doors and other surfaces that a sound passes through, with rays.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use glam::Vec3;

use super::AcousticSettings;
use super::doors::is_door;
use super::way::Way;
use crate::base::{ActorId, SpaceId};
use crate::nav::NavMesh;
use crate::physics::{
    Hit, LineEnd, MOST_WALLS, Physics, SourceEnd, THICKNESS, WallLine, listed_share,
};

/// One surface in a sound's way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Obstacle {
    pub hit: Hit,
    pub share: f32,
    /// It is scenery that no group lists, and so neither opens nor lets sound through on purpose.
    pub is_wall: bool,
}

/// The obstacles on one straight line, from the source's end.
pub(super) type Obstacles = Vec<Obstacle>;

/// The share of a sound's range that gets through all of these.
pub(super) fn share_through(obstacles: &[Obstacle]) -> f32 {
    obstacles.iter().map(|obstacle| obstacle.share).product()
}

/// What one sound travels through.
#[derive(Clone)]
pub(crate) struct Medium {
    pub settings: AcousticSettings,
    pub space: SpaceId,
    pub mask: u32,
    pub source: LineEnd,
    pub source_end: SourceEnd,
    /// The navmesh, once it is known.
    pub mesh: Option<NavMesh>,
    /// Whether the source is inside a shape, once that is known.
    pub is_enclosed: OnceLock<bool>,
}

impl Medium {
    /// The straight way to an ear.
    pub fn straight(&self, ear: LineEnd, physics: &mut dyn Physics) -> Way {
        let points = [self.source.point, ear.point];
        Way::through(&points, &[self.all_obstacles(points, ear.actor, physics)], &self.settings)
    }

    pub(super) fn all_obstacles(
        &self,
        ends: [Vec3; 2],
        listener: Option<ActorId>,
        physics: &mut dyn Physics,
    ) -> Obstacles {
        self.obstacles_or_hairline(ends, listener, physics, |_| false).unwrap_or_else(|found| found)
    }

    /// The obstacles from one point to another. It stops casting as soon as those found so far are
    /// `too_many`, and returns them as the error.
    pub(super) fn obstacles(
        &self,
        ends: [Vec3; 2],
        listener: Option<ActorId>,
        physics: &mut dyn Physics,
        too_many: impl Fn(&[Obstacle]) -> bool,
    ) -> Result<Obstacles, Obstacles> {
        self.obstacles_on(self.line(ends, listener), physics, too_many)
    }

    /// Like `obstacles`, but a line through a hairline has the obstacles that are beside it.
    pub(super) fn obstacles_or_hairline(
        &self,
        ends: [Vec3; 2],
        listener: Option<ActorId>,
        physics: &mut dyn Physics,
        too_many: impl Fn(&[Obstacle]) -> bool,
    ) -> Result<Obstacles, Obstacles> {
        let line = self.line(ends, listener);
        let found = self.obstacles_on(line, physics, &too_many)?;
        if !found.is_empty()
            || self.obstacles_on(line.beside(1.0), physics, |it| !it.is_empty()).is_ok()
        {
            return Ok(found);
        }
        self.obstacles_on(line.beside(-1.0), physics, too_many)
    }

    fn line(&self, [from, to]: [Vec3; 2], listener: Option<ActorId>) -> WallLine {
        WallLine {
            space: self.space,
            mask: self.mask,
            areas: !self.settings.surface_transmission.is_empty(),
            ai: LineEnd { point: to, actor: listener },
            source: LineEnd { point: from, actor: self.source.actor },
            source_end: if from == self.source.point { self.source_end } else { SourceEnd::Corner },
        }
    }

    fn obstacles_on(
        &self,
        line: WallLine,
        physics: &mut dyn Physics,
        too_many: impl Fn(&[Obstacle]) -> bool,
    ) -> Result<Obstacles, Obstacles> {
        let (mut onward, mut back) = (Obstacles::new(), Obstacles::new());
        line.walk_from_source(physics, |physics, hit| {
            self.add(&mut onward, hit, physics, &too_many)
        });
        // No shape stops a ray that starts inside it, as a sound in a locker does.
        let may_miss = physics.has_one_sided_faces(self.space)
            || (line.source_end != SourceEnd::Corner
                && *self.is_enclosed.get_or_init(|| line.starts_inside(physics)));
        if may_miss && !too_many(&onward) {
            line.walk_from_ai(physics, |physics, hit| self.add(&mut back, hit, physics, &too_many));
            back.reverse();
        }
        let found = if too_many(&back) || share_through(&back) < share_through(&onward) {
            back
        } else {
            onward
        };
        if too_many(&found) { Err(found) } else { Ok(found) }
    }

    /// Faces that are close together are one obstacle, which lets through the least of their shares.
    fn add(
        &self,
        found: &mut Obstacles,
        &hit: &Hit,
        physics: &mut dyn Physics,
        too_many: impl Fn(&[Obstacle]) -> bool,
    ) -> ControlFlow<()> {
        let AcousticSettings { wall_transmission, door_transmission, .. } = self.settings;
        let (share, is_wall) =
            match listed_share(&self.settings.surface_transmission, physics, &hit) {
                Some(share) => (share, false),
                None if hit.is_area => return ControlFlow::Continue(()),
                None if is_door(&hit, self, physics) => (door_transmission, false),
                None => (wall_transmission, true),
            };
        let obstacle = Obstacle { hit, share, is_wall };
        match found.last_mut().filter(|last| last.hit.point.distance(hit.point) <= THICKNESS) {
            Some(last) if share < last.share => *last = obstacle,
            Some(_) => {}
            None => found.push(obstacle),
        }
        match found.len() == usize::from(MOST_WALLS) || too_many(found) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }
}
