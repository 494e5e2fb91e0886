//! Who is in the world: the targets, their positions, each actor's team, who is hiding, and the
//! trails that they have left.

use glam::Vec3;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::Scene;
use super::hiding::Hiding;
use super::relations::Relations;
use super::target::{Target, TargetSettings};
use super::trails::Trails;
use crate::base::{ActorId, AiKey, Grid, Name, SpaceId};

/// Targets, as indices into the registry.
pub(crate) type Nearby = SmallVec<[usize; 4]>;

/// Allows for a target that has changed shape since its extent was read.
const SPARE_REACH: f32 = 1.5;
/// Some walls get their collision a tick or two after they enter the level. A target or AI that
/// entered with them is skipped for this many ticks, so that nothing is seen through those walls.
pub(crate) const SETTLING_TICKS: u8 = 2;

#[derive(Default)]
pub(crate) struct Registry {
    pub hiding: Hiding,
    pub relations: Relations,
    pub trails: Trails,
    targets: IndexMap<ActorId, Target, FxBuildHasher>,
    /// Each actor's AIs, with their teams.
    ais: FxHashMap<ActorId, SmallVec<[(AiKey, Name); 1]>>,
    /// How many targets have ever been added.
    pub arrivals: u64,
    /// Counts up when an AI comes, goes or changes its team.
    roster: u64,
    /// Whether `roster` has counted every change of a target's team.
    are_teams_noted: bool,
    /// The AIs of each team, and the `roster` at which they were listed.
    teams: FxHashMap<Name, Vec<AiKey>>,
    teams_listed_at: u64,
    grid: Grid,
    /// Whether `grid` holds the targets as they are now.
    is_indexed: bool,
    widest_extent: f32,
}

impl Registry {
    pub fn target(&self, actor: ActorId) -> Option<&Target> {
        self.targets.get(&actor)
    }

    pub fn target_mut(&mut self, actor: ActorId) -> Option<&mut Target> {
        self.targets.get_mut(&actor)
    }

    pub fn settings_mut(&mut self, actor: ActorId) -> Option<&mut TargetSettings> {
        self.are_teams_noted = false;
        self.target_mut(actor).map(|target| &mut target.settings)
    }

    /// An index is valid from the call to [`Self::index`] until a target is removed.
    pub fn target_at(&self, index: usize) -> &Target {
        &self.targets[index]
    }

    pub fn target_at_mut(&mut self, index: usize) -> &mut Target {
        &mut self.targets[index]
    }

    pub fn targets(&self) -> impl Iterator<Item = &Target> {
        self.targets.values()
    }

    pub fn targets_mut(&mut self) -> impl Iterator<Item = &mut Target> {
        self.targets.values_mut()
    }

    pub fn add_target(&mut self, actor: ActorId) -> &mut Target {
        self.is_indexed = false;
        self.targets.entry(actor).or_insert_with(|| {
            self.arrivals += 1;
            Target::new(actor, self.arrivals)
        })
    }

    pub fn remove_target(&mut self, actor: ActorId) {
        self.is_indexed = false;
        self.targets.swap_remove(&actor);
        self.roster += u64::from(self.ais.contains_key(&actor));
    }

    /// The team of an actor's target, or else of one of the actor's AIs. A place has no team.
    pub fn team_of(&self, actor: ActorId) -> Option<&Name> {
        self.team_as(actor, self.target(actor))
    }

    /// Like `team_of`, for an actor whose target has been looked up already.
    pub fn team_as<'a>(&'a self, actor: ActorId, target: Option<&'a Target>) -> Option<&'a Name> {
        match target.map(|target| &target.settings) {
            Some(settings) if settings.is_place() => None,
            Some(settings) if !settings.team.is_empty() => Some(&settings.team),
            _ => self.ais.get(&actor)?.iter().map(|entry| &entry.1).find(|team| !team.is_empty()),
        }
    }

    /// The team of an actor's AI, whose `own` team may be empty.
    pub fn team_of_ai<'a>(&'a self, actor: ActorId, own: &'a Name) -> Option<&'a Name> {
        if own.is_empty() { self.team_of(actor) } else { Some(own) }
    }

    /// The AIs of a team, in no order. Call `roster` first.
    pub fn ais_in(&mut self, team: &Name) -> &[AiKey] {
        if self.teams_listed_at != self.roster {
            let mut teams = FxHashMap::<_, Vec<_>>::default();
            for (&actor, ais) in &self.ais {
                for (key, own) in ais {
                    if let Some(team) = self.team_of_ai(actor, own) {
                        teams.entry(team.clone()).or_default().push(*key);
                    }
                }
            }
            (self.teams, self.teams_listed_at) = (teams, self.roster);
        }
        self.teams.get(team).map_or(&[], Vec::as_slice)
    }

    /// A number that changes whenever the result of `ais_in` may have changed.
    pub fn roster(&mut self) -> u64 {
        if !std::mem::replace(&mut self.are_teams_noted, true) {
            for target in self.targets.values_mut() {
                self.roster +=
                    u64::from(target.note_team() && self.ais.contains_key(&target.actor));
            }
        }
        self.roster
    }

    /// Whether an actor is a target or has an AI.
    pub fn is_pawn(&self, actor: ActorId) -> bool {
        self.targets.contains_key(&actor) || self.ais.contains_key(&actor)
    }

    pub fn ais_of(&self, actor: ActorId) -> impl Iterator<Item = AiKey> {
        self.ais.get(&actor).into_iter().flatten().map(|entry| entry.0)
    }

    /// In no order.
    pub fn actors_with_ais(&self) -> impl Iterator<Item = ActorId> {
        self.ais.keys().copied()
    }

    pub fn add_ai(&mut self, ai: AiKey, actor: ActorId, team: &Name) {
        self.roster += 1;
        self.ais.entry(actor).or_default().push((ai, team.clone()));
    }

    pub fn remove_ai(&mut self, ai: AiKey, actor: ActorId) {
        let Some(teams) = self.ais.get_mut(&actor) else { return };
        self.roster += 1;
        teams.retain(|entry| entry.0 != ai);
        if teams.is_empty() {
            self.ais.remove(&actor);
        }
    }

    /// Prepares `list_near` and `any_near`. Call this once the targets have moved.
    pub fn index(&mut self) {
        let points = self.targets.values().enumerate();
        self.grid.rebuild(points.map(|(index, target)| (index, target.space, target.position)));
        self.is_indexed = true;
    }

    /// Measures the targets, and indexes them again if a script has added or removed one.
    pub fn measure(&mut self, scene: &mut dyn Scene, tick: u64) {
        self.widest_extent =
            self.targets.values_mut().map(|target| target.extent(scene, tick)).fold(0.0, f32::max);
        if !self.is_indexed {
            self.index();
        }
    }

    /// Whether any target that `is_wanted` may have a point within `reach` of some eyes, as seen from
    /// above. The eyes are within `eye_offset` of `center`.
    pub fn any_near(
        &self,
        space: SpaceId,
        center: Vec3,
        reach: f32,
        eye_offset: f32,
        is_wanted: impl Fn(&Target) -> bool,
    ) -> bool {
        let radius = reach + self.widest_extent + SPARE_REACH.max(eye_offset);
        self.grid.any_in_column(space, center, radius, |index| is_wanted(&self.targets[index]))
    }

    /// Lists every target that may have a point within `reach`, in the order that they were added.
    pub fn list_near(&self, space: SpaceId, center: Vec3, reach: f32, list: &mut Nearby) {
        let radius = reach + self.widest_extent + SPARE_REACH;
        self.grid.for_each_near(space, center, radius, |index| list.push(index));
        list.sort_unstable_by_key(|&index| self.targets[index].serial);
    }
}
