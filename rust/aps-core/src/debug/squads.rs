//! Puts squads and their calls into words.

use super::{MemoryLine, NameOf};
use crate::base::{ActorId, AiKey};
use crate::squad::{Call, Squad};
use crate::world::World;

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
