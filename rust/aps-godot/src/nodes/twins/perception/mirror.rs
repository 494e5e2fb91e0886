//! What `APSReplica` uses to read an AI's beliefs on the authority, and to set them on other peers.
//!
//! A mirror is an array: the attention target, the awareness, and then an array for each belief, with
//! its actor, state, confidence, position, threat and last sense.

use aps_core::belief::{Mirror, MirroredBelief};
use aps_core::model::Sense;
use godot::prelude::*;

use super::super::dim::{Spatial, Vector, vector};
use super::APSPerception;
use crate::glue::class::Kind;
use crate::glue::convert::{ToCore, object};
use crate::glue::engine::interned;
use crate::glue::input;
use crate::glue::input::Checked;
use crate::glue::numbers::Share;
use crate::resources::enums::{Awareness, State, Threat};

#[godot_api(secondary)]
impl APSPerception {
    #[func]
    fn _get_mirror(&self) -> VarArray {
        let Mirror { beliefs, attention, awareness } =
            self.ask("APSPerception._get_mirror", |ai| ai.mind().mirror());
        let row = |it: MirroredBelief| {
            let (actor, sense) = (object::<Node>(it.actor)?, interned(it.last_sense.name()));
            let (state, threat) = (State::from(it.state), Threat::from(it.threat));
            let row: VarArray =
                vslice![actor, state, it.confidence, vector(it.position), threat, sense]
                    .iter()
                    .cloned()
                    .collect();
            Some(row.to_variant())
        };
        let head = [
            attention.and_then(object::<Node>).to_variant(),
            Awareness::from(awareness).to_variant(),
        ];
        head.into_iter().chain(beliefs.into_iter().filter_map(row)).collect()
    }

    // Null has the AI sense for itself again.
    #[func]
    fn _set_mirror(&self, mirror: Variant) {
        self.act("APSPerception._set_mirror", |runtime, key| {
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
        })
    };
    let attention =
        input::optional_object::<Spatial>("the target", &parts.get(0).unwrap_or_default())?;
    Ok(Mirror {
        attention: attention.map(|node| node.to_core()),
        awareness: entry::<Awareness>(parts.get(1))?.accept("the awareness")?,
        beliefs: parts.iter_shared().skip(2).map(belief).collect::<Checked<_>>()?,
    })
}

fn entry<T: FromGodot>(value: Option<Variant>) -> Checked<T> {
    value.and_then(|value| value.try_to().ok()).ok_or_else(|| "the mirror is malformed".into())
}
