//! What a game can do to an AI: touch it, hurt it, and cause it pain.

use aps_core::base::ActorId;
use aps_core::glam::Vec3;
use aps_core::senses::touch::{Agency, Contact, Grip};
use godot::prelude::*;

use super::super::dim::{Spatial, Vector};
use super::APSPerception;
use crate::glue::class::Kind;
use crate::glue::convert::ToCore;
use crate::glue::input;
use crate::glue::input::Checked;
use crate::glue::numbers::{Amount, Multiplier, Share};
use crate::level::nodes::SceneNode;
use crate::resources::APSPainType;
use crate::resources::enums::ContactType;
use crate::runtime::Runtime;

#[godot_api(secondary)]
impl APSPerception {
    /// Reports a touch, if the AI has the touch sense. `strength` is from 0 to 1. A persistent
    /// contact builds up until `end_touch_contact`. The AI believes that the instigator is at
    /// `location`, or at the instigator's real position if `location` is zero.
    #[func]
    fn report_touch_contact(
        &self,
        instigator: Variant,
        contact_type: ContactType,
        strength: Share,
        #[opt(default = false)] persistent: bool,
        #[opt(default = Vector::ZERO)] location: Vector,
    ) {
        self.touch(
            "APSPerception.report_touch_contact",
            &instigator,
            location,
            |actor, location| {
                let contact = Contact::new(
                    actor,
                    location,
                    contact_type.accept("contact_type")?,
                    strength.accept("strength")?,
                );
                Ok(Contact { grip: if persistent { Grip::Held } else { Grip::Brief }, ..contact })
            },
        );
    }

    /// Reports a collision as a touch. The strength is the impulse in newton seconds divided by 10,
    /// from 0.4 to 1. In 2D, pass the impulse in Godot's own units, which count pixels.
    #[func]
    fn report_touch_contact_with_impulse(
        &self,
        instigator: Variant,
        impulse: Vector,
        #[opt(default = Vector::ZERO)] location: Vector,
    ) {
        self.touch(
            "APSPerception.report_touch_contact_with_impulse",
            &instigator,
            location,
            |actor, location| {
                Ok(Contact::blow(actor, location, input::vector("impulse", impulse)?.length()))
            },
        );
    }

    /// Ends a persistent contact.
    #[func]
    fn end_touch_contact(&self, instigator: Variant) {
        self.with_runtime("APSPerception.end_touch_contact", |runtime, key| {
            let actor = runtime
                .level
                .instigator_for(&input::object::<Spatial>("instigator", &instigator)?.into());
            if let Some(ai) = runtime.world.ai_mut(key) {
                ai.end_touch(actor.id());
            }
            Ok(())
        })
    }

    /// Hurts the AI by `amount`, 0 or more; 100 from one attacker is full confidence. `instigator`
    /// may be null. A zero `hit_location` means the AI's own position.
    #[func]
    fn report_damage(
        &self,
        instigator: Variant,
        amount: Amount,
        #[opt(default = "")] damage_type: StringName,
        #[opt(default = Vector::ZERO)] hit_location: Vector,
    ) {
        self.with_runtime("APSPerception.report_damage", |runtime, key| {
            let instigator =
                input::optional_object::<Spatial>("instigator", &instigator)?.map(SceneNode::from);
            let hit_location = unless_zero(input::vector("hit_location", hit_location)?);
            runtime.hurt(
                key,
                instigator,
                amount.accept("amount")?,
                damage_type.to_core(),
                hit_location,
            )
        })
    }

    /// Adds `amount`, from 0 to 1000, to the level of an `APSPainType`, if the AI has the pain
    /// sense.
    #[func]
    fn report_pain(&self, pain: Variant, #[opt(default = 1.0)] amount: f64) {
        self.with_runtime("APSPerception.report_pain", |runtime, key| {
            runtime.perceivers.inflict(
                key,
                input::object("pain", &pain)?,
                Multiplier(amount).accept("amount")?,
                &mut runtime.world,
            )
        })
    }

    /// The level of an `APSPainType`, from 0 to its `max_level`.
    #[func]
    fn get_pain_level(&self, pain: Variant) -> f32 {
        self.with_runtime("APSPerception.get_pain_level", |runtime, key| {
            let pain = APSPainType::key(&input::object("pain", &pain)?);
            Ok(runtime.world.ai(key).map_or(0.0, |ai| ai.pain_level(&pain)))
        })
    }

    /// Ends one `APSPainType` at once.
    #[func]
    fn clear_pain(&self, pain: Variant) {
        self.change("APSPerception.clear_pain", |ai| {
            ai.clear_pain(Some(&APSPainType::key(&input::object("pain", &pain)?)));
            Ok(())
        })
    }

    /// Ends all pain at once.
    #[func]
    fn clear_all_pain(&self) {
        self.change("APSPerception.clear_all_pain", |ai| {
            ai.clear_pain(None);
            Ok(())
        })
    }
}

impl APSPerception {
    fn touch(
        &self,
        call: &str,
        instigator: &Variant,
        location: Vector,
        contact: impl FnOnce(ActorId, Vec3) -> Checked<Contact>,
    ) {
        self.with_runtime(call, |runtime: &mut Runtime, key| {
            let node = input::object::<Spatial>("instigator", instigator)?;
            let actor = runtime.level.instigator_for(&node.clone().into());
            let position = actor.position("instigator")?;
            let location = unless_zero(input::vector("location", location)?);
            let contact = contact(actor.id(), location.unwrap_or(position))?;
            let is_in_person =
                location.is_none() && SceneNode::instigator_of(node.upcast()).is_none();
            let agency = if is_in_person { Agency::InPerson } else { Agency::ByProxy };
            runtime.world.report_contact(key, Contact { agency, ..contact }).map_err(input::refused)
        })
    }
}

fn unless_zero(vector: Vec3) -> Option<Vec3> {
    Some(vector).filter(|&vector| vector != Vec3::ZERO)
}
