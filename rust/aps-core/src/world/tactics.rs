//! Runs queries and searches with access to the world.

use glam::Vec3;

use super::World;
use crate::base::{ActorId, Budget, ObjectId, SpaceId};
use crate::nav::NavMesh;
use crate::query::{
    Allies, ContextPoint, ContextSettings, CoverCache, MOST_ALLIES, Progress, QueryWorld, Run,
};
use crate::scene::{Scene, Surroundings, Target};
use crate::search::CannotBegin;

impl World {
    /// Clears the cached lamps and cover, for a level that is being edited.
    pub fn clear_level_caches(&mut self) {
        self.lamps.expire();
        self.cover = CoverCache::default();
    }

    /// Works on a query until it ends, needs a script, or has spent the budget.
    pub fn advance_query(
        &mut self,
        run: &mut Run,
        scene: &mut dyn Scene,
        budget: &mut Budget,
    ) -> Progress {
        let around = Surroundings::new(scene, &self.atmosphere, &mut self.lamps, self.tick);
        let is_querier =
            |key| self.ais.get(key).is_some_and(|ai| ai.actor() == run.inputs().querier);
        let mut hunts = self.searches.values().filter(|search| search.is_searching());
        let search = hunts.find(|search| search.searchers().any(is_querier));
        let mut ais =
            self.registry.ais_of(run.inputs().querier).filter_map(|key| self.ais.get(key));
        let vision = ais.find_map(|ai| ai.profile().senses.vision.as_ref());
        let (claims, cover) = (&mut self.claims, &mut self.cover);
        run.advance(&mut QueryWorld { around, claims, cover, search, vision, budget })
    }

    /// A query context: the targets or places that an actor's AIs believe in.
    pub fn believed_by(&self, actor: ActorId, context: &ContextSettings) -> Vec<ContextPoint> {
        let ais = self.ais_of(actor).filter_map(|key| self.ais.get(key));
        ais.flat_map(|ai| ContextPoint::believed_by(ai, context)).collect()
    }

    /// The nearest of a querier's squad mates and team mates. Those who have no team are all mates,
    /// unless one is another's enemy. `locate` gives an actor's position.
    pub fn allies_of(
        &mut self,
        querier: ActorId,
        space: SpaceId,
        origin: Vec3,
        locate: impl Fn(ActorId) -> Option<Vec3>,
        budget: &mut Budget,
    ) -> Allies {
        self.list_members();
        let Self { registry, ais, squads, claims, .. } = &*self;
        let (team, own) = (registry.team_of(querier), || registry.ais_of(querier));
        let squads = squads.values().filter(|squad| own().any(|key| squad.roster.contains(key)));
        let in_squads =
            squads.flat_map(|it| it.members()).filter_map(|key| Some(ais.get(key)?.actor()));
        let targets = registry.targets().map(|it| it.actor).filter(|_| team.is_some());
        let in_team = registry.actors_with_ais().chain(targets);
        let mates = in_team.filter(|&it| registry.team_of(it) == team).chain(in_squads);
        let mut mates: Vec<_> = mates.filter(|&it| it != querier).collect();
        budget.spend(mates.len() as u32 / 8);
        mates.sort_unstable();
        mates.dedup();
        let mut placed: Vec<_> =
            mates.into_iter().filter_map(|it| Some((it, locate(it)?))).collect();
        placed
            .sort_by(|a, b| a.1.distance_squared(origin).total_cmp(&b.1.distance_squared(origin)));
        let is_active = |&(actor, _): &(ActorId, Vec3)| {
            let is_foe = || {
                own().filter_map(|key| ais.get(key)).any(|ai| ai.regard(actor, registry).is_foe())
            };
            let is_fit = |it: &Target| it.space == space && !it.settings.is_place() && !is_foe();
            let mut minds = registry.ais_of(actor).filter_map(|key| ais.get(key)).peekable();
            registry.target(actor).is_none_or(is_fit)
                && (minds.peek().is_none()
                    || minds.any(|ai| ai.is_in_play() && ai.space() == space))
        };
        Allies::new(
            querier,
            placed.into_iter().filter(is_active).take(MOST_ALLIES).collect(),
            claims,
            space,
        )
    }

    /// Restarts a search from the most recent belief of any of its searchers.
    pub fn begin_search(&mut self, id: ObjectId, target: ActorId) -> Result<(), CannotBegin> {
        self.searches.get_mut(&id).ok_or(CannotBegin::NoSearchers)?.begin(target, &self.ais)
    }

    /// Advances a search by `seconds`, and works on it until the budget is spent. `mesh` is the
    /// searchers' navmesh, or `None` if that is not ready. If the hunt ends, returns whether the
    /// searchers found the target.
    pub fn advance_search(
        &mut self,
        id: ObjectId,
        seconds: f32,
        mesh: Option<&NavMesh>,
        scene: &mut dyn Scene,
        budget: &mut Budget,
    ) -> Option<bool> {
        let search = self.searches.get_mut(&id)?;
        let is_no_enemy = |target| {
            let team = || search.searchers().filter_map(|key| self.ais.get(key));
            team().all(|ai| ai.regard(target, &self.registry).is_at_peace())
                || team().any(|ai| ai.is_in_play() && ai.knows_is_down(target))
        };
        if search.target().is_some_and(is_no_enemy) {
            search.stop();
            return Some(false);
        }
        if let Some(hunt) = search.hunt.as_mut().filter(|_| search.settings.max_inspections > 0) {
            hunt.progress.seed.get_or_insert_with(|| {
                self.seed = self.seed.wrapping_add(1);
                self.seed
            });
        }
        for key in search.searchers() {
            if let Some(ai) = self.ais.get_mut(key) {
                ai.keep_aimed();
            }
        }
        let around = Surroundings::new(scene, &self.atmosphere, &mut self.lamps, self.tick);
        let level = (&self.ais, self.registry.hiding.spots());
        search.advance(seconds, mesh, level, around, &mut self.workers, budget)
    }
}
