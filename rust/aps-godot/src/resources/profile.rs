//! `APSProfile` and `APSQualityProfile`.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use aps_core::ai::Profile;
use aps_core::belief::BeliefSettings;
use aps_core::memory::MemorySettings;
use aps_core::model::Sense;
use aps_core::senses::{Quality, SenseProfile};
use godot::classes::Curve;
use godot::obj::{Bounds, NewGd, bounds};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use rustc_hash::FxHasher;

use super::senses::damage::APSDamageSense;
use super::senses::hearing::APSHearingSense;
use super::senses::touch::APSTouchSense;
use super::senses::vision::APSVisionSense;
use super::senses::{SenseSlots, sense_slots};
use super::{Compile, warnings};
use crate::glue::class::resource;
use crate::glue::convert::{bake, hash_curve};
use crate::glue::input::{collect_errors, or_report_error, refused};
use crate::glue::kinds::{Entries, List, Slot, check_length, entries};
use crate::glue::numbers::*;
use crate::resources::APSCustomSense;

/// The senses that a profile made in the inspector starts with: those of the default guard.
const STARTING_SENSES: [&str; 4] = ["vision", "hearing", "touch", "damage"];

struct CompiledProfile {
    profile: Arc<Profile>,
    fingerprint: u64,
}

macro_rules! profile_class { ($($(#[$($help:tt)*])* $slot:ident: $class:ident;)*) => { resource! {
    /// A kind of AI: its senses, and how it turns their readings into beliefs.
    ///
    /// An empty slot is a sense that the AI lacks, and `APSProfile.new()` has no senses. There are
    /// presets in `addons/aps/presets`. Many AIs can share one profile, and they keep their beliefs
    /// when it is edited or swapped at runtime.
    pub struct APSProfile, describe_property = describe, on_edit = count_profile_edit {
        senses: SenseSlots,
        custom: Entries<APSCustomSense>,
        belief: BeliefSettings,
        memory: MemorySettings,
        decay: Option<Gd<Curve>>,
        long_term_decay: Option<Gd<Curve>>,
        compiled: Option<CompiledProfile>,
        checked_on_tick: Option<u64>,
    }

    settings {
        $($(#[$($help)*])* $slot: Slot<super::senses::$slot::$class> => senses.$slot;)*
        /// Up to 8 senses of your own.
        custom_senses: List<APSCustomSense> => custom;

        /// Seconds between belief updates, 0 or more. 0 is every physics tick.
        #[export_group(name = "Targets")]
        update_interval: Seconds => belief.update_interval;
        /// How many targets the AI keeps beliefs about, from 1 to 256. The most weakly perceived
        /// target is dropped first.
        max_tracked_targets: BeliefCount => belief.max_tracked_targets;
        /// Whether the AI perceives its own team, and actors that are friendly to it. They are never a
        /// threat.
        perceive_own_team: bool => belief.perceive_own_team;
        /// Within this many metres, 0 or more, no disguise fools the AI while it sees the wearer. Give it to an
        /// officer who knows every face.
        see_through_disguise_range: Metres => belief.see_through_disguise_range;

        /// What each further sense adds to the strongest reading, from 0 to 1.
        #[export_group(name = "Confidence")]
        corroboration_bonus: Share => belief.corroboration_bonus;
        /// Seconds for which an unknown target must be sensed before the AI reacts, 0 or more.
        /// Touch, damage and reports count at once.
        first_spot_reaction_time: Seconds => belief.first_spot_reaction_time;
        /// Seconds for which confidence holds above a weaker reading, 0 or more. A negative time
        /// holds for as long as a sense is active.
        confidence_reduce_delay: SecondsOrForever => belief.confidence_reduce_delay;
        /// How fast confidence fades, per second, 0 or more. It is multiplied by the
        /// `decay_multiplier` of the sense that last read strongest.
        default_decay_exponent: Rate => belief.default_decay_exponent;
        /// Replaces `default_decay_exponent`: maps seconds of fading to the share of confidence
        /// that is left. Past the end of the curve's domain, the exponent is used.
        decay_curve: Slot<Curve> => decay;

        /// The confidence at which a target is Suspected, from 0.001 to 1.
        #[export_group(name = "Thresholds")]
        suspect_threshold: Threshold => belief.suspect_threshold;
        /// The confidence at which `ai_telegraph` is emitted to warn the player, from 0.001 to 1.
        telegraph_threshold: Threshold => belief.telegraph_threshold;
        /// The confidence at which a target is Detected, from 0.001 to 1.
        detect_threshold: Threshold => belief.detect_threshold;
        /// The confidence at which a target is Tracked, from 0.001 to 1.
        track_threshold: Threshold => belief.track_threshold;
        /// Seconds in Detected before a target can be Tracked, 0 or more.
        min_track_duration: Seconds => belief.min_track_duration;

        /// The minimum time in Lost before a target is Remembered, in seconds, 0 or more. This is
        /// how long the AI would search.
        #[export_group(name = "Losing a target")]
        min_time_in_lost: Seconds => belief.min_time_in_lost;
        /// The minimum time in Remembered before a belief expires, in seconds, 0 or more.
        min_time_remembered: Seconds => belief.min_time_remembered;
        /// The confidence under which a Remembered target expires, from 0.001 to 1.
        memory_expire_threshold: Threshold => belief.memory_expire_threshold;
        /// The confidence that is added when a sense finds a lost target again, once for each loss.
        /// From 0 to 1.
        memory_refresh_bonus: Share => belief.memory_refresh_bonus;
        /// Whether a target's predicted position extrapolates its movement from the last known
        /// position.
        enable_prediction: bool => belief.enable_prediction;
        /// Seconds of the target's last movement that the prediction adds, 0 or more.
        prediction_horizon: Seconds => belief.prediction_horizon, if |it| it.belief.enable_prediction;
        /// How fast the uncertainty radius grows after a loss, in metres a second, 0 or more.
        uncertainty_growth_rate: Speed => belief.uncertainty_growth_rate;
        /// The greatest uncertainty radius, in metres, 0 or more.
        max_uncertainty_radius: Metres => belief.max_uncertainty_radius;

        /// A target found again within this many seconds, 0 or more, is still in the same
        /// encounter.
        #[export_group(name = "Memory")]
        encounter_merge_time: Seconds => memory.encounter_merge_time;
        /// Maps seconds since a target was sensed to the share of long-term memory strength that is
        /// left. With no curve, and past the end of its domain, strength fades by about 1% a
        /// second.
        long_term_decay_curve: Slot<Curve> => long_term_decay;
        /// How many subjects `remember` keeps, from 1 to 1024. The least recently written subject
        /// is dropped first.
        memory_max_subjects: MemoryCount => memory.memory_max_subjects;
        /// How many tags the AI keeps for each subject, from 1 to 1024. The least recently written
        /// tag is dropped first.
        memory_max_tags_per_subject: MemoryCount => memory.memory_max_tags_per_subject;
        /// A subject that is not written to for this many seconds, 0 or more, is forgotten.
        memory_retention_seconds: Seconds => memory.memory_retention_seconds;

        /// Whether the AI learns how each target plays.
        #[export_group(name = "Player model")]
        enable_player_behavior_model: bool => memory.enable_player_behavior_model;
        /// A target with no known stance counts as crouching when slower than this, in metres a
        /// second, 0 or more.
        player_crouch_speed_threshold: Speed => memory.player_crouch_speed_threshold, if |it| it.memory.enable_player_behavior_model;
        /// A target counts as sprinting when faster than this, in metres a second, 0 or more.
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

        // For the gizmo: the profile that an `APSPerception` with no profile uses. Built here,
        // since the stealth guard preset may have been edited or deleted.
        #[func]
        fn _make_stealth_guard() -> Gd<Self> {
            fn with<T: NewGd + Bounds<Declarer = bounds::DeclUser>>(fill: impl FnOnce(&mut T)) -> Gd<T> {
                let mut resource = T::new_gd();
                fill(&mut resource.bind_mut());
                resource
            }
            let Profile { senses, belief, memory } = Profile::stealth_guard();
            let SenseProfile { vision, hearing, touch, damage, .. } = senses;
            let senses = SenseSlots {
                vision: vision.map(|own| with::<APSVisionSense>(|sense| sense.settings = own)),
                hearing: hearing.map(|own| with::<APSHearingSense>(|sense| sense.settings = own)),
                touch: touch.map(|own| with::<APSTouchSense>(|sense| sense.settings = own)),
                damage: damage.map(|own| with::<APSDamageSense>(|sense| sense.settings = own)),
                ..SenseSlots::default()
            };
            with(|new: &mut Self| (new.senses, new.belief, new.memory) = (senses, belief, memory))
        }
    }
}}}

sense_slots!(profile_class);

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

    /// The profile as plain data, including edits made since this tick's check.
    pub fn compiled_now(&mut self) -> &Arc<Profile> {
        self.compile_unless(false)
    }

    fn compile_unless(&mut self, is_checked: bool) -> &Arc<Profile> {
        let compiled =
            self.compiled.take().filter(|it| is_checked || it.fingerprint == self.fingerprint());
        let compiled = compiled.unwrap_or_else(|| CompiledProfile {
            profile: Arc::new(self.compile()),
            fingerprint: self.fingerprint(),
        });
        &self.compiled.insert(compiled).profile
    }

    /// The resource behind a custom sense.
    pub fn custom_sense(&self, sense: Sense) -> Option<Gd<APSCustomSense>> {
        entries(&self.custom).find(|custom| custom.bind().compile().sense_name == sense.name())
    }

    /// The profile's problems, for the configuration warnings of the nodes that use it.
    pub fn warnings(&self) -> Vec<String> {
        let (mut profile, mut warnings) = collect_errors(|| self.compile_built_in());
        warnings.extend(warnings::gaps("Custom Senses", &self.custom));
        for (index, custom) in warnings::numbered(&self.custom) {
            let (what, mut settings) = (format!("Custom sense {index}"), custom.bind().compile());
            let resource = custom.upcast();
            warnings.extend(warnings::hook(&what, &resource, "_evaluate"));
            // The editor does not run the `_init` in which a script may name its sense.
            if settings.sense_name.is_empty() && warnings::script_mentions(&resource, "sense_name")
            {
                settings.sense_name = what.as_str().into();
            }
            warnings.extend(profile.senses.add_or_warn(&what, &settings));
        }
        warnings.extend(profile.warnings(entries(&self.custom).count()));
        warnings
    }

    fn compile_built_in(&self) -> Profile {
        Profile {
            senses: self.senses.compile(),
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
        or_report_error(call, || check_length::<APSCustomSense>(self.custom.len()));
        for custom in entries(&self.custom) {
            or_report_error(call, || {
                profile.senses.add_custom(&custom.bind().compile()).map_err(refused)
            });
        }
        profile
    }

    fn fingerprint(&self) -> u64 {
        let hasher = &mut FxHasher::default();
        self.stamp.hash(hasher);
        hash_curve(&self.decay, hasher);
        hash_curve(&self.long_term_decay, hasher);
        self.senses.fingerprint(hasher);
        self.custom.len().hash(hasher);
        entries(&self.custom).for_each(|custom| custom.bind().fingerprint(hasher));
        hasher.finish()
    }
}

resource! {
    /// Trades an AI's accuracy for speed, without changing what kind of AI it is.
    ///
    /// Use it on distant or unimportant AIs, or on all AIs on a slow machine.
    pub struct APSQualityProfile, on_edit = count_profile_edit {
        pub quality: Quality,
    }

    settings {
        /// Multiplies the time between belief updates. From 0 to 1000; 2 halves the work.
        update_interval_scale: Multiplier => quality.update_interval_scale;
        /// Multiplies the time between each sense's readings. From 0 to 1000; 2 halves the work.
        sense_interval_scale: Multiplier => quality.sense_interval_scale;
        /// The most points that vision looks for on one target, from 1 to 32.
        max_vision_samples: SampleCount => quality.max_vision_samples;
        /// Uses the world's light for every target, and casts no rays for it. A target's
        /// `light_level_override` still counts.
        skip_per_target_light: bool => quality.skip_per_target_light;
    }
}
