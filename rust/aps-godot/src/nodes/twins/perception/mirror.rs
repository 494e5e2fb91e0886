//! What the addon's scripts use of an AI, chiefly to read its beliefs on the multiplayer authority and
//! to set them on other peers.
//!
//! A mirror is an array: the attention target, the awareness, whether the AI is in play, and vision's
//! multiplier. Then comes an array for each belief, with its actor, state, confidence, position, threat,
//! last sense and whether the actor is seen.

use aps_core::ai::Ai;
use aps_core::base::ObjectId;
use aps_core::belief::{Audience, Mirror, MirroredBelief};
use aps_core::model::Sense;
use godot::prelude::*;

use super::super::dim::{Spatial, Vector, vector};
use super::APSPerception;
use crate::glue::class::Kind;
use crate::glue::convert::{ToCore, exists, object};
use crate::glue::engine::interned;
use crate::glue::input;
use crate::glue::input::Checked;
use crate::glue::numbers::Share;
use crate::resources::enums::{Awareness, State, Threat};

#[godot_api(secondary)]
impl APSPerception {
    // `hidden` and `attention` are instance ids, since those actors may have been freed.
    #[func]
    fn _get_mirror(&self, hidden: PackedInt64Array, attention: i64, held_for: f32) -> VarArray {
        let id = |id: &i64| ObjectId(id.cast_unsigned());
        let mut audience = Audience {
            hidden: hidden.as_slice().iter().map(id).collect(),
            attention: (attention != 0).then(|| id(&attention)),
            held_for,
        };
        let Mirror { beliefs, attention, awareness, sight } =
            self.read_ai("APSPerception._get_mirror", |ai| {
                if audience.hidden.is_empty() {
                    audience.attention = ai.mind().attention();
                }
                // Nobody can tell any longer whom a freed actor was hidden from.
                let actors = ai.mind().beliefs().iter().filter_map(|it| it.subject.actor());
                audience.hidden.extend(actors.filter(|&actor| !exists(actor)));
                ai.mirror(&audience)
            });
        let row = |it: MirroredBelief| {
            let (actor, sense) = (object::<Node>(it.actor)?, interned(it.last_sense.name()));
            let (state, threat) = (State::from(it.state), Threat::from(it.threat));
            let row: VarArray = vslice![
                actor,
                state,
                it.confidence,
                vector(it.position),
                threat,
                sense,
                it.is_seen
            ]
            .iter()
            .cloned()
            .collect();
            Some(row.to_variant())
        };
        let head = [
            attention.and_then(object::<Node>).to_variant(),
            Awareness::from(awareness).to_variant(),
            sight.is_some().to_variant(),
            sight.unwrap_or_default().to_variant(),
        ];
        head.into_iter().chain(beliefs.into_iter().filter_map(row)).collect()
    }

    // `actor` is null unless the game has chosen one.
    #[func]
    fn _get_actor_id(&self) -> i64 {
        self.read_ai("APSPerception._get_actor_id", |ai| ai.actor().0.cast_signed())
    }

    #[func]
    fn _is_in_play(&self) -> bool {
        self.read_ai("APSPerception._is_in_play", Ai::is_in_play)
    }

    // Whether the node with this instance id may sleep. If so, the tick calls its `_stop_sleeping`.
    #[func]
    fn _lets_sleep(&self, part: i64) -> bool {
        // Creating the AI before it enters the tree would change the order of signals.
        self.key.get().is_some()
            && self.with_runtime("APSPerception._lets_sleep", |runtime, key| {
                Ok(runtime.world.let_sleep(ObjectId(part.cast_unsigned()), key))
            })
    }

    // Null has the AI sense for itself again.
    #[func]
    fn _set_mirror(&self, mirror: Variant) {
        self.with_runtime("APSPerception._set_mirror", |runtime, key| {
            let senses = runtime.world.ai(key).map(|ai| ai.profile().senses.custom.clone());
            let custom: Vec<_> = senses.into_iter().flatten().map(|it| it.0).collect();
            let mirror = (!mirror.is_nil()).then(|| parse(&mirror, &custom)).transpose()?;
            runtime.world.set_mirror(key, mirror);
            Ok(())
        })
    }
}

/// A sense that is not built in or among `custom` becomes `report`, since a new sense's name is never
/// freed.
fn parse(mirror: &Variant, custom: &[Sense]) -> Checked<Mirror> {
    let parts = entry::<VarArray>(Some(mirror.clone()))?;
    let belief = |row: Variant| {
        let row = entry::<VarArray>(Some(row))?;
        let name = entry::<StringName>(row.get(5))?;
        let sense = Sense::BUILT_IN.iter().chain(custom).find(|sense| name == sense.name());
        Ok(MirroredBelief {
            actor: input::object::<Spatial>("the actor", &row.get(0).unwrap_or_default())?
                .to_core(),
            state: entry::<State>(row.get(1))?.accept("the state")?,
            confidence: entry::<Share>(row.get(2))?.accept("the confidence")?,
            position: input::vector("the position", entry::<Vector>(row.get(3))?)?,
            threat: entry::<Threat>(row.get(4))?.accept("the threat")?,
            last_sense: sense.copied().unwrap_or(Sense::Report),
            is_seen: entry(row.get(6))?,
        })
    };
    let attention =
        input::optional_object::<Spatial>("the target", &parts.get(0).unwrap_or_default())?;
    Ok(Mirror {
        attention: attention.map(|node| node.to_core()),
        awareness: entry::<Awareness>(parts.get(1))?.accept("the awareness")?,
        sight: entry::<bool>(parts.get(2))?.then_some(entry(parts.get(3))?),
        beliefs: parts.iter_shared().skip(4).map(belief).collect::<Checked<_>>()?,
    })
}

fn entry<T: FromGodot>(value: Option<Variant>) -> Checked<T> {
    value.and_then(|value| value.try_to().ok()).ok_or_else(|| "the mirror is malformed".into())
}
