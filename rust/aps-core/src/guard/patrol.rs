//! A guard's round of its posts.

use glam::Vec3;

use super::tasks::glance;
use super::{Guard, Line, Situation, Task};

/// A wary guard walks this many times as fast.
const WARY_PACE: f32 = 1.35;
/// A guard stands within this many metres of a post, and passes within this many of a bend.
const AT_POST: f32 = 0.12;
const AT_BEND: f32 = 0.6;

/// One point of a route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Post {
    /// Where it is.
    pub position: Vec3,
    /// The way to face while waiting there, or zero to face on. `None` is a bend, where nobody waits.
    pub facing: Option<Vec3>,
}

/// The points that a guard walks, in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    /// With none, the guard keeps the post where it began.
    pub posts: Vec<Post>,
    /// At the end the guard turns back, and does not go on to the first post.
    pub is_open: bool,
}

impl Guard {
    pub(super) fn patrol(&mut self, seconds: f32, situation: &mut Situation) {
        if let Some(lead) = self.state.lead.clone() {
            // The guard stops at once, even if its task cannot change yet.
            self.stand(Some(lead.heard_from.unwrap_or(lead.position)));
            if self.may_change(Task::Notice) {
                self.change_to(Task::Notice);
                if !lead.is_evidence() {
                    self.say(Line::Noticed, lead.position, situation);
                }
            }
        } else if !self.roam(seconds, situation) {
            self.walk_route(situation);
        }
    }

    pub(super) fn pace(&self) -> f32 {
        self.settings.walk_speed * if self.is_wary() { WARY_PACE } else { 1.0 }
    }

    /// Whether `max_chase_distance` lets the guard go to a point.
    pub(super) fn is_in_bounds(&self, point: Vec3) -> bool {
        let (most, home) = (self.settings.max_chase_distance, self.state.home.map(|it| it.0));
        let posts = self.route.posts.iter().map(|it| it.position);
        most == 0.0
            || posts
                .chain(home.filter(|_| self.route.posts.is_empty()))
                .any(|it| it.distance(point) <= most)
    }

    fn walk_route(&mut self, situation: &Situation) {
        let (posts, body) = (&self.route.posts, situation.body);
        let nearest =
            || (0..posts.len()).min_by_key(|&it| posts[it].position.distance(body.feet).to_bits());
        let index =
            self.state.post.map(|it| it as usize).filter(|&it| it < posts.len()).or_else(nearest);
        let home =
            self.state.home.map(|(position, facing)| Post { position, facing: Some(facing) });
        let Some(post) = index.map(|it| posts[it]).or(home) else { return };
        let count = posts.len();
        self.state.post = index.map(|it| it as u32);

        let stop = if post.facing.is_some() { AT_POST } else { AT_BEND };
        // A guard that could not get to its post waits where it is, and goes on.
        let is_waiting = count > 1 && self.state.stood.is_some();
        if !is_waiting && !self.walk(post.position, self.pace(), stop, situation) {
            self.state.stood = None;
            return;
        }
        let stood = *self.state.stood.get_or_insert(0.0);
        let wait = self.settings.post_time.max(if self.is_wary() { 3.6 } else { 0.0 });
        if let Some(index) = index.filter(|_| count > 1 && (post.facing.is_none() || stood >= wait))
        {
            if self.route.is_open && (index == 0 || index == count - 1) {
                self.state.is_returning = index > 0;
            }
            let step = if self.route.is_open && self.state.is_returning { count - 1 } else { 1 };
            let next = (index + step) % count;
            (self.state.post, self.state.stood) = (Some(next as u32), None);
            self.walker.stop();
            self.walk(self.route.posts[next].position, self.pace(), AT_BEND, situation);
            return;
        }
        let level = if body.is_side_on { Vec3::X } else { Vec3::ONE.with_y(0.0) };
        let ahead =
            post.facing.and_then(|it| (it * level).try_normalize()).or(self.walker.last_way);
        let seconds = if self.is_wary() { stood } else { 0.0 };
        self.order.look_at = ahead.map(|it| body.feet + glance(it, seconds, body.is_side_on));
    }
}
