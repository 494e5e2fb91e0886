//! Puts squads, their calls and trails into words and drawings.

use glam::Vec3;

use super::{MemoryLine, NameOf};
use crate::base::sketch::{Sketch, Tint};
use crate::base::{ActorId, AiKey, SpaceId};
use crate::squad::{Call, Squad};
use crate::world::World;

const TRAIL: Tint = Tint::hex(0xb9e86f);
/// Keeps a mark's disc out of the floor.
const LIFT: Vec3 = Vec3::new(0.0, 0.04, 0.0);

impl World {
    /// One line for each of an AI's squads, with the squad's alert and the AI's calls.
    pub fn squad_lines(&self, key: AiKey, name_of: NameOf) -> Vec<MemoryLine> {
        let squads = self.squads.iter().filter(|(_, squad)| squad.roster.contains(key));
        let line = |(&id, squad): (_, &Squad)| {
            let calls = calls_of(squad, key).map(|(target, call)| describe(target, call, name_of));
            let (heading, text) =
                (format!("{:?}", squad.alert()), Vec::from_iter(calls).join("; "));
            MemoryLine { subject: name_of(id), heading, text }
        };
        squads.map(line).collect()
    }

    /// Each call that an AI is making, in words.
    pub(super) fn call_lines(&self, key: AiKey, name_of: NameOf) -> Vec<String> {
        let calls = self.squads.values().flat_map(|squad| calls_of(squad, key));
        calls.map(|(target, call)| describe(target, call, name_of)).collect()
    }

    /// Draws the trail marks of an actor in one world. A mark fades as it ages.
    pub fn draw_trail(&self, actor: ActorId, space: SpaceId, sketch: &mut Sketch) {
        let trails = &self.registry.trails;
        for mark in trails.marks_of(actor).filter(|mark| mark.space == space) {
            let left = (mark.ends_at - trails.now()) / (mark.ends_at - mark.made_at);
            sketch.disc(mark.position + LIFT, 0.12, TRAIL.faded(0.15 + 0.75 * left as f32));
        }
    }

    /// Rings the newest mark of each trail that an AI has found, while the trail lasts.
    pub(super) fn draw_trail_points(&self, key: AiKey, sketch: &mut Sketch) {
        let points = self.ai(key).into_iter().flat_map(|ai| ai.findings().trails.iter());
        for point in points.filter(|it| self.registry.trails.marks_of(it.actor).next().is_some()) {
            sketch.ring(point.position + LIFT, 0.3, TRAIL.pen(2.5));
        }
    }
}

fn calls_of(squad: &Squad, key: AiKey) -> impl Iterator<Item = (ActorId, &Call)> {
    squad.calls.open.iter().filter(move |it| it.0.0 == key).map(|(ends, call)| (ends.1, call))
}

fn describe(target: ActorId, call: &Call, name_of: NameOf) -> String {
    match call.wait {
        Some(wait) => format!("calling in {}, {wait:.1} s to go", name_of(target)),
        None => format!("has called in {}", name_of(target)),
    }
}
