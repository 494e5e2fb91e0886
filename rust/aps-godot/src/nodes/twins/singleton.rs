//! The methods of `APS` that take a position. In 2D, each name ends in `_2d`.

use aps_core::base::{Name, Worlds};
use godot::builtin::AnyDictionary;
use godot::prelude::*;

use super::dim::{DIMENSION, Spatial, Speed, Vector, twin_methods};
use super::or_report_error;
use super::query_result::APSEqsResult;
use super::snapshots::APSPlaceSubject;
use crate::glue::class::Kind;
use crate::glue::convert::ToCore;
use crate::glue::input;
use crate::glue::input::{Checked, OptionalNode};
use crate::glue::numbers::Multiplier;
use crate::level::nodes::SceneNode;
use crate::level::{ContextValue, world_of};
use crate::nodes::singleton::APS;
use crate::resources::{APSProfile, APSSoundType};
use crate::runtime;
use crate::runtime::Request;

twin_methods! {
    /// Sets the direction that the wind blows toward, and its speed in metres a second (pixels in
    /// 2D), 0 or more.
    fn set_wind_state(&mut self, direction: Vector, speed: Speed) {
        or_report_error("APS.set_wind_state", || {
            let direction = input::vector("direction", direction)?.normalize_or_zero();
            self.set_wind(direction * speed.accept("speed")?)
        })
    }

    /// The light at a point, from 0 to 1, as the default stealth guard profile measures it. For
    /// a visibility meter (a light gem), pass the centre of the player. `world` is any node in the
    /// world to measure in, and null means the world that the targets are in.
    fn get_light_level_at(&self, position: Vector, #[opt(default = OptionalNode::default())] world: OptionalNode) -> f32 {
        or_report_error("APS.get_light_level_at", || light_level(position, None, &world))
    }

    /// The light at a point, from 0 to 1, as the vision of an `APSProfile` measures it, with
    /// that vision's settings for glass, walls and sun shadows. A null profile means the
    /// default stealth guard. `world` is as for `get_light_level_at`.
    fn get_light_level_for(&self, position: Vector, profile: Variant, #[opt(default = OptionalNode::default())] world: OptionalNode) -> f32 {
        or_report_error("APS.get_light_level_for", || {
            light_level(position, input::optional_object("profile", &profile)?, &world)
        })
    }

    /// Emits an `APSSoundType` with no source actor. An AI that hears the sound forms a belief about
    /// the place, tagged with the sound's name. `world` is any node in the world that the sound is in,
    /// and null means every world of the location's dimension.
    fn emit_sound_at_location(&self, location: Vector, sound_type: Variant, #[opt(default = OptionalNode::default())] world: OptionalNode) {
        or_report_error("APS.emit_sound_at_location", || {
            let location = input::vector("location", location)?;
            let sound = input::object::<APSSoundType>("sound_type", &sound_type)?;
            let worlds = worlds_of(&world)?;
            runtime::with(|runtime| runtime.world.emit_sound_at(&sound.bind().kind, location, worlds))
        })
    }

    /// Reports a shot from its muzzle to where it ended. Each AI within 2 m of that line emits
    /// `ai_near_miss`, and suspects a hostile `shooter` at `from`. With a null `shooter` it suspects that
    /// place, tagged `Shot`, in every world of the line's dimension.
    fn report_shot(&self, shooter: Variant, from: Vector, to: Vector) {
        or_report_error("APS.report_shot", || {
            input::main_thread()?;
            let shooter = input::optional_object::<Spatial>("shooter", &shooter)?.map(SceneNode::from);
            let line = [input::vector("from", from)?, input::vector("to", to)?];
            runtime::with(|runtime| runtime.report_shot(shooter, line, DIMENSION))?
        })
    }

    /// Shakes the ground with a `strength` from 0 to 1000, where 1 is a sprint. An AI that
    /// feels the vibration forms a belief about the place, tagged `Vibration`. `world` is as for
    /// `emit_sound_at_location`.
    fn report_vibration_event(&self, location: Vector, strength: Multiplier, #[opt(default = "")] surface: StringName, #[opt(default = OptionalNode::default())] world: OptionalNode) {
        or_report_error("APS.report_vibration_event", || {
            let (location, strength) = (input::vector("location", location)?, strength.accept("strength")?);
            let worlds = worlds_of(&world)?;
            runtime::with(|runtime| runtime.world.report_tremor((location, worlds), strength, surface.to_core()))
        })
    }

    /// A place for `APSPerception.remember` and `recall`. Places with the same tag within 2 m
    /// are one subject.
    fn make_place_subject(&self, location: Vector, #[opt(default = "")] tag: StringName) -> Option<Gd<APSPlaceSubject>> {
        or_report_error("APS.make_place_subject", || {
            input::vector("location", location)?;
            Ok(Some(Gd::from_object(APSPlaceSubject { location, tag })))
        })
    }

    /// Adds `offset`, in metres (pixels in 2D), to every position that APS holds: beliefs, memories,
    /// searches, trails, claims and the contexts of queries. For a floating origin, call it as you move
    /// the level by `offset`. `world` is any node in the world that moves, and null means every world of
    /// the offset's dimension.
    fn shift_origin(&self, offset: Vector, #[opt(default = OptionalNode::default())] world: OptionalNode) {
        or_report_error("APS.shift_origin", || {
            let (offset, worlds) = (input::vector("offset", offset)?, worlds_of(&world)?);
            runtime::with(|runtime| runtime.shift_origin(worlds, offset))
        })
    }

    /// Starts an `APSEqsProfile` for a node, and returns an id for `get_query_result`, or 0 for
    /// bad input. `contexts` maps names to a position, a node or an array of them.
    fn submit_query(&self, profile: Variant, querier: Variant, contexts: AnyDictionary) -> i64 {
        const CALL: &str = "APS.submit_query";
        or_report_error(CALL, || {
            let mut request = Request::new(
                CALL,
                Some(input::object("profile", &profile)?),
                input::object::<Spatial>("querier", &querier)?.into(),
            );
            for (name, value) in contexts.iter_shared() {
                request.contexts.insert(
                    Name::from(name.to_string()),
                    ContextValue::parse(&format!("the context \"{name}\""), &value, DIMENSION)?,
                );
            }
            runtime::with(|runtime| runtime.submit(request))
        })
    }

    /// The status and result of a query from `submit_query`. The last 256 results are kept; an
    /// older or unknown id gives `APS.QUERY_INVALID`.
    fn get_query_result(&self, id: i64) -> Option<Gd<APSEqsResult>> {
        or_report_error("APS.get_query_result", || {
            Ok(Some(APSEqsResult::of(runtime::with(|runtime| runtime.queries.result(id, DIMENSION))??)))
        })
    }
}

fn light_level(
    position: Vector,
    profile: Option<Gd<APSProfile>>,
    world: &OptionalNode,
) -> Checked<f32> {
    let place = (input::vector("position", position)?, worlds_of(world)?);
    runtime::with(|runtime| runtime.light_level_at(place, profile))?
}

/// The world that a game's node is in, or with null every world of this dimension.
fn worlds_of(node: &OptionalNode) -> Checked<Worlds> {
    input::main_thread()?;
    let space = |node: Gd<Node>| {
        let world = node.is_inside_tree().then(|| world_of(&node, DIMENSION)).flatten();
        world.map(|it| it.0).ok_or("world is not in the scene tree, so it is in no world")
    };
    let node = input::optional_object("world", &node.0)?;
    Ok(Worlds::of(node.map(space).transpose()?, DIMENSION.is_flat()))
}
