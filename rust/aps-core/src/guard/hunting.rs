//! A guard's chase, and its part in a search.

use glam::{Quat, Vec3};

use super::walker::level;
use super::{Guard, GuardEvent, Lead, LeadKind, Line, Situation, Task};
use crate::base::ActorId;
use crate::belief::Belief;
use crate::model::Sense;
use crate::search::{Search, SearchSettings};
use crate::squad::Alert;

/// A guard runs to where its foe was for at most this many seconds after the last news.
const LONGEST_RUN: f32 = 12.0;
/// A foe that has not been perceived for this many seconds is out of contact.
const CONTACT: f32 = 0.6;
/// Seconds for which a guard with no search looks about, and for which it waits for its mates' hunt.
const LOOK_ABOUT: f32 = 6.0;
const LONGEST_WAIT: f32 = 60.0;
/// Seconds that a guard faces a hiding spot before it opens it.
const OPENING: f32 = 0.8;
/// How many spots a guard's own search opens with no clue.
const OWN_INSPECTIONS: u32 = 2;

impl Search {
    /// An empty search for a guard that has no other.
    pub(crate) fn for_guard(is_flat: bool, navigation_layers: u32) -> Self {
        let usual = SearchSettings::default();
        let target_height = if is_flat { 0.0 } else { usual.target_height };
        let settings = SearchSettings {
            target_height,
            navigation_layers,
            max_inspections: OWN_INSPECTIONS,
            ..usual
        };
        Self { settings, is_guards_own: true, ..Self::default() }
    }
}

impl Guard {
    pub(super) fn take_foe(&mut self, foe: &Belief, situation: &Situation) {
        self.put_off_clue();
        let (lead, state) = (Lead::of(foe, LeadKind::Foe, situation.ai), &mut self.state);
        let was_on_it = state.lead.as_ref().is_some_and(|it| it.kind == LeadKind::Foe)
            && state.task != Task::Search;
        state.has_reached &= state.quarry == lead.actor;
        (state.quarry, state.wary_for) = (lead.actor, self.settings.wary_time);
        let is_chasing =
            |guard: &Guard| guard.state.task == Task::Chase && guard.state.quarry == lead.actor;
        if !was_on_it
            && !foe.news.is_only_called
            && !situation.mates().any(|it| is_chasing(it.guard))
        {
            self.say(Line::Spotted, lead.position, situation);
        }
        self.state.lead = Some(lead);
        if self.may_change(Task::Chase) {
            self.change_to(Task::Chase);
        }
    }

    pub(super) fn chase(&mut self, situation: &mut Situation) {
        let (ai, reach) = (situation.ai, self.reach(situation));
        let belief = self.state.quarry.and_then(|it| ai.mind().belief(it));
        let Some(belief) = belief.filter(|it| it.state.is_known() && !it.is_removed) else {
            self.stand(None);
            return self.return_to_patrol();
        };
        let lead = Lead::of(belief, LeadKind::Foe, ai);
        if !self.is_in_bounds(belief.position) {
            self.stand(Some(lead.position));
            return self.give_up(lead.position, situation);
        }
        let is_near = lead.position.distance(situation.body.feet) <= reach;
        let is_sensed =
            belief.news.own_fix.is_some_and(|it| it.age < CONTACT) && belief.state.is_engaged();
        let is_plain =
            lead.actor.is_some_and(|it| ai.recognises(it)) || belief.last_sense == Sense::Touch;
        let is_at_hand = is_sensed
            && belief.tracking.hid_in.is_none()
            && (is_plain || ai.profile().senses.vision.is_none());
        if is_near && is_at_hand && !std::mem::replace(&mut self.state.has_reached, true) {
            self.events.extend(lead.actor.map(|target| GuardEvent::TargetReached { target }));
        }
        self.state.has_reached &=
            lead.position.distance(situation.body.feet) < 1.5 * reach && lead.age < 2.0 * CONTACT;

        let (goal, stop) = self.chase_point(&lead, belief, situation);
        let is_there = self.walk(goal, self.settings.run_speed, stop, situation);
        if is_there || is_near {
            self.order.look_at = Some(lead.position).filter(|_| lead.age < CONTACT);
        }
        let is_led = situation.search().is_some()
            && situation.mates().any(|it| situation.is_nearer(&it, lead.position));
        let is_over = is_there || is_led || lead.age > LONGEST_RUN;
        if lead.age > 2.0 * CONTACT
            && is_over
            && self.foe(ai).is_none()
            && self.may_change(Task::Search)
        {
            self.begin_search(lead.actor, lead.position, situation);
            self.change_to(Task::Search);
        }
    }

    /// A wide guard cannot get as near to someone as `reach` may ask.
    fn reach(&self, situation: &Situation) -> f32 {
        self.settings.reach.max((situation.body.radius + 0.45) / 0.75)
    }

    /// Where to run, and how near to get. The nearest chaser heads the foe off, and the others spread to its sides.
    fn chase_point(&self, lead: &Lead, belief: &Belief, situation: &Situation) -> (Vec3, f32) {
        /// The most seconds for which a foe is taken to keep its course, and the most metres to go to one side.
        const AHEAD: f32 = 2.5;
        const ASIDE: f32 = 5.0;
        let (feet, reach) = (situation.body.feet, self.reach(situation));
        let metres = feet.distance(lead.position);
        let (is_fresh, velocity) =
            (lead.age < 2.0 * CONTACT, level(belief.steady_velocity(), &situation.body));
        let closing = velocity.dot((feet - lead.position).normalize_or_zero()).max(0.0)
            + self.settings.run_speed;
        let to_go = if is_fresh { (metres - reach).max(0.0) / closing.max(0.1) } else { CONTACT };
        let ahead = velocity * to_go.min(AHEAD);

        let is_chasing =
            |guard: &Guard| guard.state.task == Task::Chase && guard.state.quarry == lead.actor;
        let before = situation
            .mates()
            .filter(|it| is_chasing(it.guard) && situation.is_nearer(it, lead.position));
        let taken = before.filter_map(|it| (it.feet - lead.position).with_y(0.0).try_normalize());
        let own = (feet - lead.position).with_y(0.0).normalize_or_zero();
        let crowding =
            |way: Vec3| taken.clone().map(|it| (way.dot(it) - 0.2).max(0.0)).sum::<f32>();
        let turned = |degrees: f32| {
            (Quat::from_rotation_y(degrees.to_radians()) * own, degrees.abs() / 1000.0)
        };
        let ways = [0.0, 35.0, -35.0, 70.0, -70.0].map(turned).into_iter();
        let side = ways
            .min_by_key(|&(way, effort)| (crowding(way) + effort).to_bits())
            .filter(|it| it.1 > 0.0);
        let aside = side
            .filter(|_| is_fresh && !situation.body.is_side_on)
            .map(|it| it.0 * (metres / 2.0).min(ASIDE).max(0.75 * reach));

        // The foe has not run through a wall, and the way to its side must not lead into another room.
        let layers = self.settings.navigation_layers;
        let is_open = |point: &Vec3| {
            situation.mesh.is_none_or(|it| it.is_open_between(lead.position, *point, layers))
        };
        let mut points = [1.0, 0.5, 0.0].map(|it| lead.position + ahead * it).into_iter();
        match aside.and_then(|aside| points.clone().map(|it| it + aside).find(is_open)) {
            Some(point) => (point, 0.2),
            None => (
                points.find(is_open).unwrap_or(lead.position),
                if is_fresh { 0.75 * reach } else { 0.5 },
            ),
        }
    }

    pub(super) fn should_join_search(&self, situation: &Situation) -> bool {
        let is_ordered = self.state.lead.as_ref().is_some_and(|it| it.kind == LeadKind::Order);
        let search = situation.search().and_then(|it| situation.searches[&it].hunt.as_ref());
        !is_ordered && search.is_some_and(|it| self.is_in_bounds(it.progress.last_known))
    }

    /// Begins the squad's search, or another that the AI is on, or else the guard's own. It begins none while
    /// one runs, while a mate still has the foe, or with no ground to search.
    pub(super) fn begin_search(
        &mut self,
        quarry: Option<ActorId>,
        at: Vec3,
        situation: &mut Situation,
    ) {
        let has_it = |guard: &Guard| {
            guard.state.task == Task::Chase
                && guard.state.lead.as_ref().is_some_and(|it| it.age < 2.0 * CONTACT)
        };
        if situation.mates().any(|it| has_it(it.guard)) && situation.squad().is_some() {
            return;
        } else if quarry.is_some()
            && !situation.mates().any(|it| it.guard.state.task == Task::Search)
        {
            self.say(Line::Lost, at, situation);
        }
        if situation.search().is_some() || situation.mesh.is_none() {
            return;
        }
        let (key, squad) = (situation.key, situation.squad());
        let mut own = situation
            .searches
            .iter()
            .filter(|it| !it.1.is_guards_own && it.1.searchers().any(|it| it == key));
        let id = own.next().map_or(situation.ai.actor(), |it| *it.0);
        let search = situation.searches.entry(id).or_insert_with(|| {
            let mut search =
                Search::for_guard(situation.ai.space().is_flat(), self.settings.navigation_layers);
            [key]
                .into_iter()
                .chain(squad.iter().flat_map(|it| it.members()))
                .for_each(|it| search.add_searcher(it));
            search
        });
        if quarry.is_none_or(|it| search.begin(it, situation.ais).is_err()) {
            // It cannot fail, since the guard itself is a searcher.
            let _ = search.begin_at(at);
        }
        situation.guards.searching.extend(search.searchers().map(|it| (it, id)));
    }

    pub(super) fn search(&mut self, situation: &mut Situation) {
        self.state.wary_for = self.settings.wary_time;
        let (key, feet) = (situation.key, situation.body.feet);
        let Some(id) = situation.search() else { return self.wait_for_news(situation) };
        self.state.has_searched = true;
        let search = &mut situation.searches[&id];
        let (point, spot) = (search.next_point(key), search.hiding_spot(key));
        let is_at_spot = search.is_at_hiding_spot(key);
        let Some(point) = point.filter(|&it| self.is_in_bounds(it)) else {
            self.look_about(feet, 0.0, situation);
            return;
        };
        let is_there = self.walk(point, self.settings.search_speed, 0.4, situation);
        let place =
            spot.and_then(|it| Some((it, situation.registry.hiding.spots().get(&it)?.position)));
        match place.filter(|_| is_at_spot) {
            Some((spot, position)) => {
                self.order.look_at = Some(position);
                if *self.state.stood.get_or_insert(0.0) >= OPENING {
                    self.state.stood = None;
                    self.events.push(GuardEvent::Inspects { spot });
                }
            }
            None if is_there => _ = self.look_about(point, 0.0, situation),
            None => self.state.stood = None,
        }
    }

    /// With no search running, a guard looks about for a while, and for as long as its squad is on the hunt.
    fn wait_for_news(&mut self, situation: &mut Situation) {
        let at = self.state.lead.as_ref().map_or(situation.body.feet, |it| it.position);
        let seconds = if self.state.has_searched { 1.0 } else { LOOK_ABOUT };
        let is_chasing = situation.mates().any(|it| it.guard.state.task == Task::Chase);
        let is_hunt_on =
            situation.squad().is_some_and(|it| is_chasing || it.alert() == Alert::Alarmed);
        if self.look_about(at, if is_hunt_on { LONGEST_WAIT } else { seconds }, situation) {
            self.give_up(at, situation);
        }
    }

    fn give_up(&mut self, at: Vec3, situation: &Situation) {
        if self.may_change(Task::Patrol) {
            // A dead foe has not got away.
            if self.state.quarry.is_none_or(|it| !situation.ai.knows_is_down(it)) {
                self.say(Line::GaveUp, at, situation);
            }
            self.finish_lead();
            self.change_to(Task::Patrol);
        }
    }
}
