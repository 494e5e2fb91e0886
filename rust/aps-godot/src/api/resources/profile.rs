//! `APSProfile`.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use aps_core::{BeliefSettings, MemorySettings, Profile, Sense};
use godot::classes::Curve;
use godot::obj::{Bounds, NewGd, bounds};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use rustc_hash::FxHasher;

use super::senses::*;
use super::{Compile, compile, fingerprint};
use crate::editor::advice;
use crate::glue::class::resource;
use crate::glue::curves::{bake, hash_curve};
use crate::glue::input::{answer, overhear, refused};
use crate::glue::kinds::{Entries, List, Slot, check_length, entries};
use crate::glue::numbers::*;

/// The senses that a profile made in the inspector starts with.
const STARTING_SENSES: [&str; 2] = ["vision", "hearing"];

#[derive(Default)]
struct Senses {
    vision: Option<Gd<APSVisionSense>>,
    hearing: Option<Gd<APSHearingSense>>,
    smell: Option<Gd<APSSmellSense>>,
    vibration: Option<Gd<APSVibrationSense>>,
    echolocation: Option<Gd<APSEcholocationSense>>,
    touch: Option<Gd<APSTouchSense>>,
    damage: Option<Gd<APSDamageSense>>,
    pain: Option<Gd<APSPainSense>>,
    custom: Entries<APSCustomSense>,
}

struct Compiled {
    profile: Arc<Profile>,
    fingerprint: u64,
}

resource! {
    /// What kind of AI something is: its senses, and how it makes up its mind.
    ///
    /// An empty slot is a sense that the AI lacks, and `APSProfile.new()` has none. There are
    /// presets in `addons/aps/presets`. Many AIs can share one profile, and it can be
    /// edited or swapped in play without their losing what they believe.
    pub struct APSProfile: describe {
        senses: Senses,
        belief: BeliefSettings,
        memory: MemorySettings,
        decay: Option<Gd<Curve>>,
        long_term_decay: Option<Gd<Curve>>,
        compiled: Option<Compiled>,
        checked_on_tick: Option<u64>,
    }

    settings {
        /// Sight.
        #[export_group(name = "Senses")]
        vision: Slot<APSVisionSense> => senses.vision;
        /// Hearing.
        hearing: Slot<APSHearingSense> => senses.hearing;
        /// Smell.
        smell: Slot<APSSmellSense> => senses.smell;
        /// Footsteps and blasts, felt through the ground.
        vibration: Slot<APSVibrationSense> => senses.vibration;
        /// Sonar.
        echolocation: Slot<APSEcholocationSense> => senses.echolocation;
        /// Contact.
        touch: Slot<APSTouchSense> => senses.touch;
        /// The sense that tells the AI where an attacker is.
        damage: Slot<APSDamageSense> => senses.damage;
        /// Being dulled by pain and poor health.
        pain: Slot<APSPainSense> => senses.pain;
        /// Up to 8 senses of your own.
        custom_senses: List<APSCustomSense> => senses.custom;

        /// Seconds between belief updates, 0 or more. 0 is every physics tick.
        #[export_group(name = "Targets")]
        update_interval: Seconds => belief.update_interval;
        /// How many targets the AI keeps beliefs about, from 1 to 256. The most weakly perceived
        /// target is dropped first.
        max_tracked_targets: BeliefCount => belief.max_tracked_targets;
        /// Whether the AI perceives its own team. A teammate is never a threat.
        perceive_own_team: bool => belief.perceive_own_team;

        /// What each further sense adds to the strongest reading, from 0 to 1.
        #[export_group(name = "Confidence")]
        corroboration_bonus: Share => belief.corroboration_bonus;
        /// Seconds for which an unknown target must be sensed before it counts, 0 or more. Touch,
        /// damage and reports count at once.
        first_spot_reaction_time: Seconds => belief.first_spot_reaction_time;
        /// Seconds for which confidence holds above a weaker reading, 0 or more. A negative time
        /// holds for as long as a sense is active.
        confidence_reduce_delay: SecondsOrForever => belief.confidence_reduce_delay;
        /// How fast confidence fades, per second, 0 or more. It is multiplied by the
        /// `decay_multiplier` of the sense that led last.
        default_decay_exponent: Rate => belief.default_decay_exponent;
        /// Replaces the exponent: from seconds of fading to the share of confidence that is left.
        /// Past the end of its domain, the exponent takes over.
        decay_curve: Slot<Curve> => decay;

        /// The confidence at which a target is Suspected, from 0.001 to 1.
        #[export_group(name = "Thresholds")]
        suspect_threshold: Threshold => belief.suspect_threshold;
        /// The confidence at which `ai_telegraph` warns the player, from 0.001 to 1.
        telegraph_threshold: Threshold => belief.telegraph_threshold;
        /// The confidence at which a target is Detected, from 0.001 to 1.
        detect_threshold: Threshold => belief.detect_threshold;
        /// The confidence at which a target is Tracked, from 0.001 to 1.
        track_threshold: Threshold => belief.track_threshold;
        /// Seconds in Detected before a target can be Tracked, 0 or more.
        min_track_duration: Seconds => belief.min_track_duration;

        /// The least seconds in Lost, 0 or more. This is how long the AI would search.
        #[export_group(name = "Losing a target")]
        min_time_in_lost: Seconds => belief.min_time_in_lost;
        /// The least seconds in Remembered, 0 or more.
        min_time_remembered: Seconds => belief.min_time_remembered;
        /// The confidence under which a Remembered target expires, from 0.001 to 1.
        memory_expire_threshold: Threshold => belief.memory_expire_threshold;
        /// Confidence added once a loss, when a sense picks the target up again. From 0 to 1.
        memory_refresh_bonus: Share => belief.memory_refresh_bonus;
        /// Whether the predicted position runs ahead of the last known one.
        enable_prediction: bool => belief.enable_prediction;
        /// Seconds of the target's last movement that the prediction adds, 0 or more.
        prediction_horizon: Seconds => belief.prediction_horizon, if |it| it.belief.enable_prediction;
        /// How fast the uncertainty radius grows after a loss, in metres a second, 0 or more.
        uncertainty_growth_rate: Speed => belief.uncertainty_growth_rate;
        /// The greatest uncertainty radius, in metres, 0 or more.
        max_uncertainty_radius: Metres => belief.max_uncertainty_radius;

        /// A target found again within this many seconds, 0 or more, is still in the same encounter.
        #[export_group(name = "Memory")]
        encounter_merge_time: Seconds => memory.encounter_merge_time;
        /// From seconds since a target was sensed to the share of long-term strength that is left.
        /// Without it, and past the end of its domain, strength fades by about 1% a second.
        long_term_decay_curve: Slot<Curve> => long_term_decay;
        /// How many subjects `remember` keeps, from 1 to 1024. The least recently written goes.
        memory_max_subjects: MemoryCount => memory.memory_max_subjects;
        /// How many tags the AI keeps for each subject, from 1 to 1024. The least recently written
        /// tag is dropped first.
        memory_max_tags_per_subject: MemoryCount => memory.memory_max_tags_per_subject;
        /// A subject that is not written to for this many seconds, 0 or more, is forgotten.
        memory_retention_seconds: Seconds => memory.memory_retention_seconds;

        /// Whether the AI learns how each target plays.
        #[export_group(name = "Player model")]
        enable_player_behavior_model: bool => memory.enable_player_behavior_model;
        /// A target with no stance to read counts as crouching under this many metres a second, 0
        /// or more.
        player_crouch_speed_threshold: Speed => memory.player_crouch_speed_threshold, if |it| it.memory.enable_player_behavior_model;
        /// A target counts as sprinting over this many metres a second, 0 or more.
        player_sprint_speed_threshold: Speed => memory.player_sprint_speed_threshold, if |it| it.memory.enable_player_behavior_model;
        /// How many escapes the AI must see before `has_enough_data` is true, from 1 to 1024.
        min_engagements_required: MemoryCount => memory.min_engagements_required, if |it| it.memory.enable_player_behavior_model;
    }

    impl {
        // For the gizmo: a number that changes with any edit to the profile or its senses.
        #[func]
        fn _get_fingerprint(&self) -> i64 {
            self.fingerprint().cast_signed()
        }

        // For the gizmo: what an `APSPerception` with no profile uses. The preset of that name may
        // have been edited or deleted.
        #[func]
        fn _make_stealth_guard() -> Gd<Self> {
            fn with<T: NewGd + Bounds<Declarer = bounds::DeclUser>>(fill: impl FnOnce(&mut T)) -> Gd<T> {
                let mut resource = T::new_gd();
                fill(&mut resource.bind_mut());
                resource
            }
            let Profile { vision, hearing, touch, belief, memory, .. } = Profile::stealth_guard();
            let senses = Senses {
                vision: vision.map(|own| with::<APSVisionSense>(|sense| sense.settings = own)),
                hearing: hearing.map(|own| with::<APSHearingSense>(|sense| sense.settings = own)),
                touch: touch.map(|own| with::<APSTouchSense>(|sense| sense.settings = own)),
                ..Senses::default()
            };
            with(|new: &mut Self| (new.senses, new.belief, new.memory) = (senses, belief, memory))
        }
    }
}

fn describe(property: &mut PropertyInfo) {
    if STARTING_SENSES.iter().any(|&sense| property.property_name == sense) {
        property.usage |= PropertyUsageFlags::EDITOR_INSTANTIATE_OBJECT;
    }
}

impl APSProfile {
    /// The profile as plain data. It is checked for edits once a tick, however many AIs share it.
    pub fn compiled(&mut self, tick: u64) -> &Arc<Profile> {
        let is_checked = self.checked_on_tick == Some(tick);
        self.checked_on_tick = Some(tick);
        self.compile_unless(is_checked)
    }

    /// The profile as plain data, with any edit that was made since the tick.
    pub fn compiled_now(&mut self) -> &Arc<Profile> {
        self.compile_unless(false)
    }

    fn compile_unless(&mut self, is_checked: bool) -> &Arc<Profile> {
        let compiled =
            self.compiled.take().filter(|it| is_checked || it.fingerprint == self.fingerprint());
        let compiled = compiled.unwrap_or_else(|| Compiled {
            profile: Arc::new(self.compile()),
            fingerprint: self.fingerprint(),
        });
        &self.compiled.insert(compiled).profile
    }

    /// The resource behind a custom sense.
    pub fn custom_sense(&self, sense: Sense) -> Option<Gd<APSCustomSense>> {
        entries(&self.senses.custom)
            .find(|custom| custom.bind().compile().sense_name == sense.name())
    }

    /// What is wrong with it, for the warnings of the nodes that use it.
    pub fn advice(&self) -> Vec<String> {
        let (mut profile, mut advice) = overhear(|| self.compile_built_in());
        advice.extend(advice::gaps("Custom Senses", &self.senses.custom));
        for (index, custom) in advice::numbered(&self.senses.custom) {
            let (what, mut settings) = (format!("Custom sense {index}"), custom.bind().compile());
            let resource = custom.upcast();
            advice.extend(advice::hook(&what, &resource, "_evaluate"));
            // The editor does not run the `_init` in which a script may name its sense.
            if settings.sense_name.is_empty() && advice::script_mentions(&resource, "sense_name") {
                settings.sense_name = what.as_str().into();
            }
            advice.extend(profile.add_or_advise(&what, &settings));
        }
        advice.extend(profile.advice(entries(&self.senses.custom).count()));
        advice
    }

    fn compile_built_in(&self) -> Profile {
        Profile {
            vision: compile(&self.senses.vision),
            hearing: compile(&self.senses.hearing),
            smell: compile(&self.senses.smell),
            vibration: compile(&self.senses.vibration),
            echolocation: compile(&self.senses.echolocation),
            touch: compile(&self.senses.touch),
            damage: compile(&self.senses.damage),
            pain: compile(&self.senses.pain),
            custom_senses: Vec::new(),
            memory: MemorySettings {
                long_term_decay_curve: bake(&self.long_term_decay),
                ..self.memory.clone()
            },
            belief: BeliefSettings { decay_curve: bake(&self.decay), ..self.belief.clone() },
        }
    }

    fn compile(&self) -> Profile {
        let mut profile = self.compile_built_in();
        let call = "APSProfile.custom_senses";
        answer(call, || check_length::<APSCustomSense>(self.senses.custom.len()));
        for custom in entries(&self.senses.custom) {
            answer(call, || profile.add_custom_sense(&custom.bind().compile()).map_err(refused));
        }
        profile
    }

    fn fingerprint(&self) -> u64 {
        let hasher = &mut FxHasher::default();
        self.stamp.hash(hasher);
        hash_curve(&self.decay, hasher);
        hash_curve(&self.long_term_decay, hasher);
        fingerprint(&self.senses.vision, hasher);
        fingerprint(&self.senses.hearing, hasher);
        fingerprint(&self.senses.smell, hasher);
        fingerprint(&self.senses.vibration, hasher);
        fingerprint(&self.senses.echolocation, hasher);
        fingerprint(&self.senses.touch, hasher);
        fingerprint(&self.senses.damage, hasher);
        fingerprint(&self.senses.pain, hasher);
        self.senses.custom.len().hash(hasher);
        entries(&self.senses.custom).for_each(|custom| custom.bind().fingerprint(hasher));
        hasher.finish()
    }
}
