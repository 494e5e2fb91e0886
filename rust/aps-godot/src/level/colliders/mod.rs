//! Copies the colliders near vision cones, and keeps the copies true.
//!
//! The engine says nothing when a collider changes, so each zone is searched again in its turn, within a
//! small allowance of counted work.

mod body;
mod in_2d;
mod in_3d;
pub mod reading;
mod shapes;
mod zones;

use aps_core::base::{BodyId, Name, SpaceId, Worlds};
use aps_core::glam::Vec3;
use aps_core::physics::Surface;
pub use body::BodyCopy;
use godot::prelude::*;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use shapes::ShapeCopies;
use smallvec::SmallVec;
use zones::{Zone, ZoneKey};

/// The zones around one cone.
pub type ZoneKeys = SmallVec<[ZoneKey; 9]>;

use super::Targets;
use super::pawns::Pawns;
use super::rays::is_low_cover;
use super::scenery::Scenery;
use super::tiles::TileLayers;
use crate::glue::convert::ToCore;
use crate::glue::presence::{is_detached, present};
use crate::level::colliders::reading::Found;
use crate::level::nodes::is_character_body;

/// The work on each tick, in about microseconds: for new zones and new scenery, and for all other searches.
const URGENT_WORK: i64 = 400;
const ROUTINE_WORK: i64 = 14;
const QUERY_WORK: i64 = 6;
const BODY_WORK: i64 = 5;
const SHAPE_WORK: i64 = 2;
/// A zone is searched again after this many ticks at the soonest, unless it has just changed.
const REST_TICKS: u64 = 10;
/// New scenery may take this many ticks to get its collision.
const ARRIVAL_TICKS: u64 = 2;
/// A zone is kept for this many ticks after a cone has asked for it.
pub const KEPT_TICKS: u64 = 60;
/// How many still colliders' nodes are checked for motion on each tick.
const FOLLOWED_PER_TICK: usize = 32;

/// What else is known of the level's nodes.
pub struct Surroundings<'a> {
    pub scenery: &'a Scenery,
    pub pawns: &'a mut Pawns,
    pub targets: &'a Targets,
    pub tiles: &'a mut TileLayers,
}

impl Surroundings<'_> {
    /// Whether a 2D collider hides nobody who stands, or is a tile map whose own polygons stand in for it.
    fn is_left_out(&mut self, node: &Gd<Node>, body: BodyId) -> bool {
        let Some(layer) = self.tiles.get(node.to_core()) else { return is_low_cover(node) };
        let surface =
            || in_2d::point_inside(Rid::new(body.0)).and_then(|it| layer.surface_at(it, u32::MAX));
        layer.has_custom_data() || (layer.has_one_way() && surface() == Some(Surface::OneWay))
    }

    /// A door with a `place_tag` is scenery, though it is a pawn.
    fn is_character(&mut self, node: &Gd<Node>) -> bool {
        let pawn = self.pawns.owner_of(node.to_core());
        pawn.map_or_else(|| is_character_body(node), |it| !self.targets.is_prop(it))
    }
}

#[derive(Default)]
pub struct Colliders {
    /// Counts the changes to any copy.
    pub version: u64,
    zones: IndexMap<ZoneKey, Zone, FxBuildHasher>,
    bodies: IndexMap<BodyId, BodyCopy, FxBuildHasher>,
    shapes: ShapeCopies,
    /// Each world's grid of zones moves with the world's origin.
    origins: FxHashMap<SpaceId, Vec3>,
    /// The groups that cones ask about.
    tags: Vec<Name>,
    /// The colliders that have moved lately, each with the tick of its last move.
    moving: IndexMap<BodyId, u64, FxBuildHasher>,
    next_followed: usize,
    tick: u64,
    urgent_credit: i64,
    routine_credit: i64,
    scenery_changes: u64,
    /// Zones that were searched before this tick are out of date.
    stale_before: u64,
    /// Made on first use, since the runtime is created before the engine's classes are available.
    finders: Option<(in_2d::Finder, in_3d::Finder)>,
}

/// The part of a world that a cone needs.
pub struct Reach {
    pub space: SpaceId,
    pub eyes: Vec3,
    pub range: f32,
    pub has_areas: bool,
}

impl Colliders {
    /// Call this once a tick, with the worlds that have cones. No other world is read, since it may be gone.
    pub fn begin(&mut self, tick: u64, spaces: &[SpaceId], scenery_changes: u64) {
        self.tick = tick;
        self.urgent_credit = self.urgent_credit.min(0) + URGENT_WORK;
        self.routine_credit = self.routine_credit.min(0) + ROUTINE_WORK;
        if std::mem::replace(&mut self.scenery_changes, scenery_changes) != scenery_changes {
            self.stale_before = tick + ARRIVAL_TICKS;
        }
        self.zones
            .retain(|key, it| spaces.contains(&key.space) && tick <= it.wanted_on + KEPT_TICKS);
        if tick.is_multiple_of(KEPT_TICKS) {
            let lists = self.zones.values().flat_map(|it| it.bodies.iter().chain([&it.copied]));
            let listed: FxHashSet<_> = lists.flatten().collect();
            self.bodies.retain(|id, it| listed.contains(id) || tick < it.stepped_on + KEPT_TICKS);
            self.origins.retain(|space, _| spaces.contains(space));
            self.shapes.forget_unused(tick);
        }
    }

    /// Looks for changes. A paused game changes only by gaining and losing nodes.
    pub fn watch(&mut self, is_paused: bool, surroundings: &mut Surroundings) {
        while self.urgent_credit > 0
            && let Some(key) = self.oldest(|it| it.searched_on < self.stale_before.min(self.tick))
        {
            self.urgent_credit -= self.search(key, 1, surroundings);
        }
        if is_paused || self.zones.is_empty() {
            return;
        }
        self.follow_nodes();
        let rest_of = |zone: &Zone| if zone.was_restless { 1 } else { REST_TICKS };
        while self.routine_credit > 0
            && let Some(key) = self.oldest(|it| it.searched_on + rest_of(it) <= self.tick)
        {
            let rest = rest_of(&self.zones[&key]);
            self.routine_credit -= self.search(key, rest, surroundings);
        }
    }

    /// Makes the copies say which of these groups their nodes are in.
    pub fn ask_about<'a>(&mut self, tags: impl Iterator<Item = &'a Name>) {
        for tag in tags {
            if !self.tags.contains(tag) {
                self.tags.push(tag.clone());
                self.zones.clear();
                self.bodies.clear();
            }
        }
    }

    /// The zones in reach, once they are searched, or `None` if this tick's work is spent first. `at_once` has no such limit.
    pub fn zones_near(
        &mut self,
        reach: &Reach,
        at_once: bool,
        surroundings: &mut Surroundings,
    ) -> Option<ZoneKeys> {
        /// Leaves room for a shoulder, and for eyes that move a little.
        const MARGIN: f32 = 1.0;
        let point = reach.eyes - *self.origins.entry(reach.space).or_default();
        let kinds = [false, true].into_iter().take(1 + usize::from(reach.has_areas));
        let keys =
            kinds.flat_map(|it| ZoneKey::around(reach.space, point, reach.range + MARGIN, it));
        let keys: ZoneKeys = keys.collect();
        keys.iter().for_each(|&key| self.zones.entry(key).or_default().wanted_on = self.tick);
        for &key in &keys {
            while self.zones[&key].bodies.is_none() {
                (at_once || self.urgent_credit > 0).then_some(())?;
                let work = self.search(key, 1, surroundings);
                self.urgent_credit -= if at_once { 0 } else { work };
            }
        }
        Some(keys)
    }

    /// The colliders in the zones that `zones_near` has just given.
    pub fn bodies_in(&self, keys: &ZoneKeys) -> impl Iterator<Item = &BodyCopy> + use<'_> {
        let mut ids = IndexSet::<_, FxBuildHasher>::with_capacity_and_hasher(128, FxBuildHasher);
        ids.extend(keys.iter().flat_map(|key| self.zones[key].bodies.iter().flatten().copied()));
        ids.into_iter().filter_map(|id| self.bodies.get(&id))
    }

    /// The work that new shapes have left for the workers since the last call.
    pub fn take_work_ahead(&mut self) -> u32 {
        std::mem::take(&mut self.shapes.work_ahead)
    }

    /// Applies a floating origin shift.
    pub fn shift(&mut self, worlds: Worlds, offset: Vec3) {
        self.origins.iter_mut().filter(|it| worlds.has(*it.0)).for_each(|it| *it.1 += offset);
        for body in self.bodies.values_mut().filter(|it| worlds.has(it.space)) {
            body.transform.translation += offset.to_vec3a();
        }
        self.version += 1;
    }

    /// A search that is under way goes on before any other.
    fn oldest(&self, is_due: impl Fn(&Zone) -> bool) -> Option<ZoneKey> {
        let due = self.zones.iter().filter(|(_, it)| is_due(it));
        due.min_by_key(|(_, it)| (it.found.is_empty(), it.searched_on)).map(|(&key, _)| key)
    }

    /// Takes one step of a zone's search, and returns its work. Colliders that were read in the last
    /// `fresh_ticks` are not read again.
    fn search(&mut self, key: ZoneKey, fresh_ticks: u64, surroundings: &mut Surroundings) -> i64 {
        let Self { zones, bodies, shapes, tags, tick, .. } = self;
        let (zone, origin) =
            (&mut zones[&key], self.origins.get(&key.space).copied().unwrap_or_default());
        let region = (key.space, key.bounds(origin));
        let (flat, solid) = self.finders.get_or_insert_default();
        let (mut found, mut has_more) = match key.space.is_flat() {
            true => flat.find(region, key.has_areas, &zone.found),
            false => solid.find(region, key.has_areas, &zone.found),
        };
        let mut work = QUERY_WORK * if has_more { 6 } else { 1 } + zone.found.len() as i64 / 16;
        if !has_more && !key.has_areas {
            let is_new = |it: &Found| !zone.found.contains(&it.body) && !found.contains(it);
            let missed = surroundings.scenery.one_sided_bodies(region).filter(is_new);
            let missed: IndexSet<_, FxBuildHasher> =
                missed.filter(|&it| in_3d::is_in_space(it, key.space)).collect();
            found.extend(missed);
        }
        for found @ Found { body: id, object } in found {
            // A body with many shapes rests for longer, or it would take all of the routine work.
            let rest =
                |it: &BodyCopy| if fresh_ticks > 1 { 2 * it.parts.list().len() as u64 } else { 0 };
            let is_fresh =
                |it: &BodyCopy| it.read_on.is_some_and(|on| *tick < on + fresh_ticks.max(rest(it)));
            if !bodies.get(&id).is_some_and(is_fresh) {
                work += BODY_WORK;
                let node = object.and_then(present::<Node>);
                let own_tags = tags_of(node.as_ref(), tags);
                let is_ignored = (key.has_areas && own_tags.is_empty())
                    || node.as_ref().map_or(object.is_some_and(is_detached), |it| {
                        surroundings.is_character(it)
                            || (key.space.is_flat() && surroundings.is_left_out(it, id))
                    });
                let mut read = || {
                    let new = || BodyCopy::new(key.space, found, key.has_areas);
                    let body = bodies.entry(id).or_insert_with(new);
                    body.space = key.space;
                    let step =
                        body.read((found, node.as_ref()), own_tags.clone(), shapes, *tick)?;
                    zone.is_restless |= step.has_changed && body.node.is_none();
                    Some(step)
                };
                let Some(step) = (!is_ignored).then(&mut read).flatten() else {
                    zone.found.push(id);
                    continue;
                };
                work += SHAPE_WORK * step.shapes_read as i64;
                self.version += u64::from(step.has_changed);
                if !step.is_finished {
                    has_more = true;
                    break;
                }
            }
            zone.found.push(id);
            zone.copied.push(id);
            if work > URGENT_WORK / 2 {
                has_more = true;
                break;
            }
        }
        if !has_more {
            zone.found.clear();
            zone.copied.sort_unstable_by_key(|id| id.0);
            let copied = Some(std::mem::take(&mut zone.copied));
            self.version += u64::from(copied != zone.bodies);
            (zone.bodies, zone.searched_on) = (copied, *tick);
            zone.was_restless = std::mem::take(&mut zone.is_restless);
        }
        work
    }

    /// Checks each collider that has moved lately, and some of the others.
    fn follow_nodes(&mut self) {
        self.moving.retain(|_, &mut moved_on| self.tick < moved_on + KEPT_TICKS);
        let mut ids: SmallVec<[_; FOLLOWED_PER_TICK]> = self.moving.keys().copied().collect();
        for _ in 0..FOLLOWED_PER_TICK.min(self.bodies.len()) {
            self.next_followed = (self.next_followed + 1) % self.bodies.len();
            ids.extend(self.bodies.get_index(self.next_followed).map(|it| *it.0));
        }
        for id in ids {
            let Some(body) = self.bodies.get_mut(&id) else { continue };
            if !body.follow_node() {
                continue;
            }
            self.version += 1;
            self.moving.insert(id, self.tick);
            // The zone that it has entered must not wait for its turn.
            let origin = self.origins.get(&body.space).copied().unwrap_or_default();
            let point = Vec3::from(body.transform.translation);
            for (key, zone) in &mut self.zones {
                if (key.space, key.has_areas) == (body.space, body.is_area)
                    && key.bounds(origin).holds(point, 0.0)
                    && let Some(listed) = zone.bodies.as_mut().filter(|it| !it.contains(&id))
                {
                    listed.push(id);
                }
            }
        }
    }
}

fn tags_of(node: Option<&Gd<Node>>, asked: &[Name]) -> SmallVec<[Name; 1]> {
    let has = |tag: &&Name| node.is_some_and(|node| node.is_in_group(tag.as_str()));
    asked.iter().filter(has).cloned().collect()
}
