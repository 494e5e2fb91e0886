//! Everything that tunes how readings become beliefs.

use crate::base::Curve;

/// `APSProfile` documents each field, with its unit and range.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct BeliefSettings {
    pub update_interval: f32,
    pub max_tracked_targets: u32,
    pub perceive_own_team: bool,
    pub see_through_disguise_range: f32,

    pub corroboration_bonus: f32,
    pub first_spot_reaction_time: f32,
    pub confidence_reduce_delay: f32,
    pub default_decay_exponent: f32,
    pub decay_curve: Option<Curve>,

    pub suspect_threshold: f32,
    pub telegraph_threshold: f32,
    pub detect_threshold: f32,
    pub track_threshold: f32,
    pub min_track_duration: f32,

    pub min_time_in_lost: f32,
    pub min_time_remembered: f32,
    pub memory_expire_threshold: f32,
    pub memory_refresh_bonus: f32,

    pub enable_prediction: bool,
    pub prediction_horizon: f32,
    pub uncertainty_growth_rate: f32,
    pub max_uncertainty_radius: f32,
}

impl Default for BeliefSettings {
    fn default() -> Self {
        Self {
            update_interval: 0.1,
            max_tracked_targets: 16,
            perceive_own_team: false,
            see_through_disguise_range: 0.0,

            corroboration_bonus: 0.1,
            first_spot_reaction_time: 0.0,
            confidence_reduce_delay: 1.0,
            default_decay_exponent: 0.3,
            decay_curve: None,

            suspect_threshold: 0.15,
            telegraph_threshold: 0.25,
            detect_threshold: 0.35,
            track_threshold: 0.6,
            min_track_duration: 0.5,

            min_time_in_lost: 0.0,
            min_time_remembered: 0.0,
            memory_expire_threshold: 0.05,
            memory_refresh_bonus: 0.1,

            enable_prediction: false,
            prediction_horizon: 1.5,
            uncertainty_growth_rate: 0.5,
            max_uncertainty_radius: 5.0,
        }
    }
}

impl BeliefSettings {
    /// How near a confidence is to a detection, from 0 to 1.
    pub fn progress(&self, confidence: f32) -> f32 {
        (confidence / self.detect_threshold).min(1.0)
    }

    pub(crate) fn warnings(&self) -> Vec<String> {
        let detect = ("Detect", self.detect_threshold);
        let rising = [
            (("Suspect", self.suspect_threshold), detect),
            (("Telegraph", self.telegraph_threshold), detect),
            (detect, ("Track", self.track_threshold)),
        ];
        let falling = rising.into_iter().filter(|(first, then)| first.1 > then.1);
        falling
            .map(|((first, high), (then, low))| {
                format!("The profile's {first} Threshold ({high}) is above its {then} Threshold ({low}), but should be reached first. Lower the one, or raise the other.")
            })
            .collect()
    }
}
