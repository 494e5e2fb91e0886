//! Puts a guard's task into words, and draws where it is going.

use glam::Vec3;

use super::NameOf;
use crate::base::AiKey;
use crate::base::sketch::{Sketch, Tint};
use crate::guard::{Guard, LeadKind, Task};
use crate::world::World;

const GOAL: Tint = Tint([0.5, 0.9, 0.7, 1.0]);

impl World {
    /// The task of an AI's guard, if it has one, and why it has that task.
    pub fn guard_line(&self, key: AiKey, name_of: NameOf) -> Option<(Task, String)> {
        let guard = self.guard_of(key)?;
        let (state, lead) = (&guard.state, guard.state.lead.as_ref());
        let name = lead.and_then(|it| it.actor).map_or("something".into(), name_of);
        let why = match (state.task, lead) {
            (Task::Held, _) if state.errand.is_some() => "the game called run_to()".into(),
            (Task::Held, _) => "the game called hold()".into(),
            (Task::Search, None) => "its team is searching".into(),
            (_, Some(lead)) => match lead.kind {
                LeadKind::Noise => format!("sensed {name} {:.0} s ago", lead.age),
                LeadKind::Glimpse => format!("glimpsed {name} {:.0} s ago", lead.age),
                LeadKind::Trail => format!("on the trail of {name}"),
                LeadKind::Clue | LeadKind::Body => format!("found {name}"),
                LeadKind::Foe if state.task == Task::Search => format!("lost {name}"),
                LeadKind::Foe => format!("detected {name} {:.0} s ago", lead.age),
                LeadKind::Order => "the game called investigate()".into(),
            },
            (_, None) => match state.post {
                Some(post) => format!("post {} of {}", post + 1, guard.route.posts.len()),
                None if state.roaming_to.is_some() => "roaming".into(),
                None => "keeping its post".into(),
            },
        };
        Some((
            state.task,
            if guard.is_wary() { format!("{why}; wary for {:.0} s", state.wary_for) } else { why },
        ))
    }

    pub(super) fn draw_goal(&self, key: AiKey, from: Vec3, sketch: &mut Sketch) {
        if let Some(goal) = self.guard_of(key).and_then(|it| it.order.goal) {
            sketch.dashes(from, goal, GOAL.pen(1.5));
            sketch.cross(goal, 0.25, GOAL.pen(2.5));
        }
    }

    fn guard_of(&self, key: AiKey) -> Option<&Guard> {
        self.guards.all.values().find(|it| it.ai == key).map(|it| &**it)
    }
}
