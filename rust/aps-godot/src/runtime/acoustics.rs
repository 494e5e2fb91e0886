//! Carries sounds through the worlds that have an `APSAcoustics`, within one shared budget.

use std::task::Poll;

use aps_core::acoustics::{AcousticSettings, DEFAULT_BUDGET};
use aps_core::base::ObjectId;
use godot::prelude::*;
use indexmap::IndexMap;

use super::Runtime;
use crate::glue::dimension::Dimension;
use crate::glue::kinds::{ShareTable, read_shares};
use crate::glue::presence::present;
use crate::level::navigation::Map;
use crate::level::world_of;

pub struct AcousticNodes {
    pub budget: u32,
    /// Every `APSAcoustics` in the tree. The first in each world counts.
    nodes: IndexMap<ObjectId, AcousticNode>,
}

/// A copy of what the tick needs from an `APSAcoustics`.
struct AcousticNode {
    settings: AcousticSettings,
    surfaces: ShareTable,
    /// The hash of `surfaces` when it was last read, since a game can edit it in place.
    surfaces_read: Option<u32>,
    chosen_map: Rid,
    has_warned: bool,
}

impl Default for AcousticNodes {
    fn default() -> Self {
        Self { budget: DEFAULT_BUDGET, nodes: IndexMap::new() }
    }
}

impl AcousticNodes {
    pub fn set(
        &mut self,
        id: ObjectId,
        settings: AcousticSettings,
        surfaces: ShareTable,
        map: Rid,
    ) {
        let has_warned = self.nodes.get(&id).is_some_and(|old| old.has_warned);
        let node =
            AcousticNode { settings, surfaces, surfaces_read: None, chosen_map: map, has_warned };
        self.nodes.insert(id, node);
    }

    pub fn remove(&mut self, id: ObjectId) {
        self.nodes.shift_remove(&id);
    }
}

impl AcousticNode {
    fn read_settings(&mut self) -> AcousticSettings {
        let hash = self.surfaces.hash_u32();
        if self.surfaces_read.replace(hash) != Some(hash) {
            let shares = read_shares("APSAcoustics.surface_transmission", &self.surfaces);
            self.settings.surface_transmission = shares.into();
        }
        self.settings.clone()
    }
}

impl Runtime {
    /// Tells the core which worlds with AIs have acoustics, and returns the navigation map of each.
    pub(super) fn read_acoustics(&mut self) -> Vec<Map> {
        let (worlds, mut maps) = (&mut self.world.atmosphere.acoustics, Vec::new());
        worlds.clear();
        for dimension in Dimension::BOTH.into_iter().filter(|&it| self.perceivers.is_any(it)) {
            for (&id, entry) in &mut self.acoustics.nodes {
                let Some(node) = present::<Node>(id) else { continue };
                let Some((space, map)) = world_of(&node, dimension) else { continue };
                if worlds.iter().all(|it| it.0 != space) {
                    worlds.push((space, entry.read_settings()));
                    let chosen = Map { rid: entry.chosen_map, dimension };
                    maps.push(if chosen.rid.is_valid() && chosen.is_alive() {
                        chosen
                    } else {
                        map
                    });
                } else if !node.is_queued_for_deletion()
                    && !std::mem::replace(&mut entry.has_warned, true)
                {
                    godot_warn!(
                        "APSAcoustics: {} is not used, since its world has one already; remove it.",
                        node.get_path()
                    );
                }
            }
        }
        maps
    }

    /// `maps` is what `read_acoustics` returned on this tick.
    pub(super) fn carry_sounds(&mut self, maps: &[Map]) {
        let mut budget = self.budget_of(self.acoustics.budget);
        let Self { world, level, .. } = self;
        let spaces = world.atmosphere.acoustics.iter().map(|it| it.0);
        let copy = |&map: &Map| level.whole_ground(map, &mut world.workers);
        let meshes: Vec<_> = spaces.zip(maps.iter().map(copy)).collect();
        let mesh_of = |space| match meshes.iter().find(|it| it.0 == space) {
            Some((_, Poll::Pending)) => Poll::Pending,
            Some((_, Poll::Ready(mesh))) => Poll::Ready(mesh.as_ref()),
            None => Poll::Ready(None),
        };
        world.carry_sounds(mesh_of, &mut level.view(true), &mut budget);
    }
}
