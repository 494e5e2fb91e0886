//! Gives each vision cone the colliders around it, and says what each means to the cone's eyes.

use std::sync::Arc;

use aps_core::base::{ActorId, Name, SpaceId};
use aps_core::physics::{Obstacle, Role};
use aps_core::senses::vision::ConeView;
use godot::prelude::*;

use super::Level;
use super::colliders::{BodyCopy, Reach, Surroundings, ZoneKeys};
use crate::glue::convert::object;
use crate::level::nodes::{SceneNode, is_fixture};

/// The obstacles that one cone was last given, which serve again while their source is the same.
#[derive(Default)]
pub struct NearObstacles(Option<(Source, Arc<[Obstacle]>)>);

#[derive(PartialEq)]
struct Source {
    version: u64,
    zones: ZoneKeys,
    actor: ActorId,
    layers: u32,
    shares: Vec<(Name, f32)>,
}

impl Level {
    /// Keeps the copies of colliders true. Call this once a tick, with the worlds that have cones.
    pub fn watch_colliders(&mut self, tick: u64, spaces: &[SpaceId], is_paused: bool) {
        let Self { colliders, pawns, targets, scenery, tiles, grids, .. } = self;
        tiles.refresh_one();
        colliders.version += u64::from(tiles.take_has_changed() | grids.take_has_changed());
        colliders.begin(tick, spaces, scenery.changes);
        colliders.watch(is_paused, &mut Surroundings { scenery, pawns, targets, tiles });
    }

    /// The colliders that a cone may meet. `None` while they are still being copied, unless `at_once`.
    pub fn obstacles(
        &mut self,
        view: &ConeView,
        at_once: bool,
        last: &mut NearObstacles,
    ) -> Option<Arc<[Obstacle]>> {
        let Self { colliders, pawns, targets, scenery, shapes, tiles, grids, .. } = self;
        let (actor, eyes) = (view.actor(), view.eyes());
        let has_areas = view.tags().next().is_some();
        colliders.ask_about(view.tags());
        let reach = Reach { space: view.space(), eyes, range: view.range(), has_areas };
        let zones = colliders.zones_near(
            &reach,
            at_once,
            &mut Surroundings { scenery, pawns, targets, tiles },
        )?;

        let is_fixed = pawns.body_of(actor).is_none()
            && object::<Node>(actor).is_some_and(|it| is_fixture(&it));
        let vehicles = pawns.vehicles_of(actor);
        let (version, (layers, shares)) = (colliders.version, view.surfaces());
        let source = Source { version, zones, actor, layers, shares: shares.to_vec() };
        // Which shapes house the eyes, and which tiles and cells are listed, depends on where the eyes are.
        let mut own = Vec::new();
        if view.space().is_flat() {
            tiles.add_obstacles(view.space(), view.bounds(), layers, &mut own);
            grids.add_obstacles(view.space(), view.bounds(), &mut own);
        }
        let is_lasting = !is_fixed && vehicles.is_empty() && own.is_empty();
        if let Some((_, same)) = last.0.as_ref().filter(|it| is_lasting && it.0 == source) {
            return Some(same.clone());
        }
        let obstacle = |body: &BodyCopy| {
            let kin = body.object.filter(|&it| is_fixed && pawns.is_kin(actor, it));
            let is_vehicle = body.object.is_some_and(|it| vehicles.contains(&it));
            let holder = kin.or(body.object.filter(|_| is_vehicle)).and_then(SceneNode::present);
            let role = Role {
                share: view.share_through(body.layers, &body.tags, body.is_area),
                is_area: body.is_area,
                is_vehicle,
                housing: holder.map(|it| shapes.shapes_holding(&it, eyes)).unwrap_or_default(),
            };
            Obstacle { parts: body.parts.clone(), transform: body.transform, role }
        };
        let bodies =
            colliders.bodies_in(&source.zones).filter(|it| it.object != Some(actor) || is_fixed);
        let obstacles: Arc<[_]> = bodies.map(obstacle).chain(own).collect();
        last.0 = is_lasting.then(|| (source, obstacles.clone()));
        Some(obstacles)
    }
}
