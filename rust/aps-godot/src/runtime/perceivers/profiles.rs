//! Keeps each AI's profile in line with its resources. AIs share profiles, so each profile is checked
//! once for all of them.

use std::sync::{Arc, LazyLock};

use aps_core::ai::Profile;
use aps_core::base::{AiKey, ObjectId};
use aps_core::senses::Quality;
use aps_core::world::World;
use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::perceiver::PerceiverSettings;
use crate::glue::class::profile_edit_count;
use crate::glue::convert::ToCore;
use crate::resources::{APSProfile, APSQualityProfile};

pub(super) static DEFAULT_PROFILE: LazyLock<Arc<Profile>> =
    LazyLock::new(|| Arc::new(Profile::stealth_guard()));

/// Each profile is checked for edits in place at least once in this many ticks, even if its AIs are
/// idle.
const POLL_TICKS: usize = 60;

/// The ids of a profile and a quality.
type Pair = [Option<ObjectId>; 2];

/// The AIs that share a profile and a quality.
struct Group {
    resources: (Option<Gd<APSProfile>>, Option<Gd<APSQualityProfile>>),
    profile: Arc<Profile>,
    quality: Quality,
    members: FxHashSet<AiKey>,
}

#[derive(Default)]
pub(super) struct Profiles {
    groups: IndexMap<Pair, Group, FxBuildHasher>,
    /// The count of edits when every group was last checked.
    edits: u64,
    next_group: usize,
    /// The group that was checked last, and on which tick. One AI after another is mostly in one group.
    last_checked: Option<(Pair, u64)>,
    /// The AIs whose profile has changed.
    changed: Vec<AiKey>,
}

impl Profiles {
    /// Adds an AI to the group of its settings, and gives it that group's profile.
    pub fn join(&mut self, key: AiKey, settings: &PerceiverSettings, world: &mut World, tick: u64) {
        let group = self.groups.entry(pair_of(settings)).or_insert_with(|| Group {
            resources: (settings.profile.clone(), settings.quality.clone()),
            profile: DEFAULT_PROFILE.clone(),
            quality: Quality::default(),
            members: FxHashSet::default(),
        });
        group.check(world, tick, &mut self.changed);
        group.members.insert(key);
        if let Some(ai) = world.ai_mut(key) {
            ai.set_profile(&group.profile, group.quality);
        }
    }

    pub fn leave(&mut self, key: AiKey, settings: &PerceiverSettings) {
        let pair = pair_of(settings);
        let Some(group) = self.groups.get_mut(&pair) else { return };
        group.members.remove(&key);
        if group.members.is_empty() {
            self.groups.swap_remove(&pair);
        }
    }

    /// Checks every group after an edit, and otherwise a few in turn. Call this once a tick.
    pub fn poll(&mut self, world: &mut World, tick: u64) {
        let (edits, count) = (profile_edit_count(), self.groups.len());
        let turns = if edits == self.edits { count.div_ceil(POLL_TICKS) } else { count };
        self.edits = edits;
        for _ in 0..turns {
            self.next_group = (self.next_group + 1) % count;
            self.groups[self.next_group].check(world, tick, &mut self.changed);
        }
    }

    /// Checks the group of an AI that is about to work. No setter sees an edit to an array, a
    /// dictionary or a curve.
    pub fn check(&mut self, settings: &PerceiverSettings, world: &mut World, tick: u64) {
        let pair = pair_of(settings);
        if self.last_checked != Some((pair, tick))
            && let Some(group) = self.groups.get_mut(&pair)
        {
            self.last_checked = Some((pair, tick));
            group.check(world, tick, &mut self.changed);
        }
    }

    /// The AIs whose profile has changed since the last call.
    pub fn take_changed(&mut self) -> Vec<AiKey> {
        std::mem::take(&mut self.changed)
    }
}

impl Group {
    fn check(&mut self, world: &mut World, tick: u64, changed: &mut Vec<AiKey>) {
        let quality = self.resources.1.as_ref().map(|it| it.bind().quality).unwrap_or_default();
        let mut resource = self.resources.0.as_mut().map(Gd::bind_mut);
        let profile = resource.as_mut().map_or(&*DEFAULT_PROFILE, |it| it.compiled(tick));
        if Arc::ptr_eq(profile, &self.profile) && quality == self.quality {
            return;
        }
        (self.profile, self.quality) = (profile.clone(), quality);
        changed.extend(&self.members);
        for &key in &self.members {
            if let Some(ai) = world.ai_mut(key) {
                ai.set_profile(&self.profile, quality);
            }
        }
    }
}

fn pair_of(settings: &PerceiverSettings) -> Pair {
    [settings.profile.as_ref().map(ToCore::to_core), settings.quality.as_ref().map(ToCore::to_core)]
}
