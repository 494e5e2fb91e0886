//! What a designer can watch: recordings of an AI's work, and drawings of it. Nothing here feeds
//! back into play, and nothing is recorded for an AI that nobody watches.

mod palette;
mod portrait;
mod reasons;
mod ripples;
mod timeline;
mod wording;

use glam::Vec3;

pub use ripples::Ripples;
pub use timeline::{Mark, SPAN, Timeline};
pub use wording::Recollection;

use crate::Shift;
use crate::{ActorId, AiKey, Event, Explanation, ObjectId, World};

/// Tells what an object is called.
pub type Namer<'a> = &'a dyn Fn(ObjectId) -> String;

/// What is recorded of an AI while it is watched.
#[derive(Default)]
pub(crate) struct Watch {
    /// The lines of its latest look.
    pub glances: Vec<Glance>,
    pub timeline: Timeline,
}

/// One line from the eyes to a point on a target.
pub(crate) struct Glance {
    pub ends: [Vec3; 2],
    /// The share of sight that arrived.
    pub share: f32,
    /// Where it was stopped, or first dimmed.
    pub obstacle: Option<Vec3>,
}

impl World {
    /// Explains up to `most` targets: those that the AI is surest of, and then the nearest.
    pub fn explain_all(&self, key: AiKey, most: usize) -> Vec<Explanation> {
        let Some(ai) = self.ai(key) else { return Vec::new() };
        let mut believed: Vec<_> = ai.mind().beliefs().iter().collect();
        believed.sort_by(|a, b| b.confidence().total_cmp(&a.confidence()));

        let is_stranger = |actor| actor != ai.identity.actor && ai.mind().belief(actor).is_none();
        let strangers = self.roster.targets().filter(|target| is_stranger(target.actor));
        let mut strangers: Vec<(bool, f32, ActorId)> = strangers
            .map(|target| {
                let is_ruled_out = ai.rules_out(target.actor, &self.roster).is_some();
                (is_ruled_out, target.position.distance(ai.position()), target.actor)
            })
            .collect();
        strangers.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));

        let believed = believed.into_iter().filter_map(|belief| belief.subject.actor());
        let actors = believed.chain(strangers.into_iter().map(|stranger| stranger.2));
        actors.take(most).map(|actor| ai.explain(actor, &self.roster)).collect()
    }

    /// Puts an event on a watched AI's timeline, with what its senses read at this moment.
    pub fn mark(&mut self, key: AiKey, event: &Event) {
        let Some(ai) = self.ai(key).filter(|ai| ai.watch.is_some() && Mark::is_due_for(event))
        else {
            return;
        };
        let why = event.actor().map(|actor| ai.explain(actor, &self.roster));
        let now = ai.time();
        if let Some(watch) = self.ai_mut(key).and_then(|ai| ai.watch.as_mut()) {
            watch.timeline.mark(now, event.clone(), why);
        }
    }
}

impl Shift for Watch {
    fn shift(&mut self, offset: Vec3) {
        for glance in &mut self.glances {
            glance.ends.iter_mut().chain(&mut glance.obstacle).for_each(|point| *point += offset);
        }
        self.timeline.shift(offset);
    }
}
