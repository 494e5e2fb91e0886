//! What is wrong with an AI's or a volume's settings, and how to put it right.
//!
//! Each piece of advice is a few sentences that name settings as the inspector shows them.

use crate::*;

/// The advice whose condition holds.
pub(crate) fn those_that_hold<const N: usize>(rules: [(bool, &str); N]) -> Vec<String> {
    rules.into_iter().filter(|rule| rule.0).map(|rule| rule.1.into()).collect()
}

impl Profile {
    /// What is wrong with it. `custom_senses` also counts those that could not be added.
    pub fn advice(&self, custom_senses: usize) -> Vec<String> {
        let senses = || {
            let own = self.all_senses().filter(|&sense| sense != Sense::Report);
            own.filter_map(|sense| Some((sense, self.sense(sense)?)))
        };
        let mut advice = those_that_hold([(
            senses().count() + custom_senses == 0,
            "The profile has no senses, so this AI notices nothing by itself. Fill a slot under Senses, such as Vision.",
        )]);
        for (sense, settings) in senses() {
            let has_range = !matches!(sense, Sense::Touch | Sense::Damage);
            let zeroes = [
                ("Max Range", has_range && settings.max_range == 0.0),
                ("Weight", settings.weight == 0.0),
            ];
            advice.extend(zeroes.iter().filter(|zero| zero.1).map(|(setting, _)| {
                format!("The {} sense has a {setting} of 0, so it notices nothing. Raise it, or remove the sense.", sense.name())
            }));
        }
        advice.extend(self.vision.iter().flat_map(VisionSettings::advice));
        advice.extend(self.hearing.iter().flat_map(HearingSettings::advice));
        advice.extend(self.smell.iter().flat_map(SmellSettings::advice));
        advice.extend(self.belief.advice());
        advice.extend(self.memory.advice());
        advice
    }

    /// Adds a custom sense, or says why not. `what` is what to call it.
    pub fn add_or_advise(&mut self, what: &str, custom: &CustomSettings) -> Option<String> {
        self.add_custom_sense(custom).err().map(|_| match custom.sense_name.as_str() {
            "" => format!("{what} has no name, so it is left out. Set its Sense Name."),
            name => format!(
                "{what} is left out, as another sense is called \"{name}\". Change its Sense Name."
            ),
        })
    }
}

impl VisionSettings {
    fn advice(&self) -> Vec<String> {
        let is_plain = !self.keyhole_vision;
        those_that_hold([
            (
                self.occlusion_mask == 0,
                "Vision's Occlusion Mask is empty, so this AI sees through walls. Tick the layers that your walls are on.",
            ),
            (
                is_plain && self.half_angle_deg == 0.0,
                "Vision's Half Angle Deg is 0, so the focal cone sees nothing. Widen it.",
            ),
            (
                is_plain
                    && self.enable_peripheral_cone
                    && self.peripheral_half_angle_deg <= self.half_angle_deg,
                "Vision's peripheral cone lies inside the focal cone, so it adds nothing. Raise Peripheral Half Angle Deg above Half Angle Deg.",
            ),
        ])
    }
}

impl HearingSettings {
    fn advice(&self) -> Vec<String> {
        those_that_hold([
            (
                self.occlusion_mask == 0 && self.wall_absorption > 0.0,
                "Hearing's Occlusion Mask is empty, so no wall muffles a sound. Tick the layers that your walls are on, or set Wall Absorption to 0.",
            ),
            (
                self.accepted_categories == 0,
                "Hearing accepts no category of sound, so this AI is deaf. Tick some of its Accepted Categories.",
            ),
        ])
    }
}

impl SmellSettings {
    fn advice(&self) -> Vec<String> {
        those_that_hold([(
            self.occlusion_mask == 0 && self.wall_absorption_coeff > 0.0,
            "Smell's Occlusion Mask is empty, so no wall weakens a scent. Tick the layers that your walls are on, or set Wall Absorption Coeff to 0.",
        )])
    }
}

impl BeliefSettings {
    fn advice(&self) -> Vec<String> {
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

impl MemorySettings {
    fn advice(&self) -> Vec<String> {
        those_that_hold([(
            self.enable_player_behavior_model
                && self.player_crouch_speed_threshold > self.player_sprint_speed_threshold,
            "The profile's Player Crouch Speed Threshold is above its Player Sprint Speed Threshold, so no speed counts as walking. Swap them.",
        )])
    }
}

impl EyeSettings {
    /// What is wrong with them.
    pub fn advice(&self, has_socket: bool) -> Vec<String> {
        those_that_hold([(
            self.faces_with_socket() && !has_socket,
            "Eye Direction Mode follows a socket, but there is none. Set Eye Socket, or choose Actor Rotation.",
        )])
    }
}

impl VolumeSettings {
    /// What is wrong with them.
    pub fn advice(&self) -> Vec<String> {
        let overrides =
            [self.override_light, self.override_rain, self.override_wind, self.override_indoors];
        let scales = [self.vision_range_scale, self.hearing_range_scale, self.smell_range_scale];
        those_that_hold([
            (
                overrides == [false; 4] && scales == [1.0; 3],
                "This volume changes nothing. Turn on an override under Light, Rain, Wind or Indoors, or change a scale under Ranges.",
            ),
            (
                self.shape == VolumeShape::Sphere && self.radius == 0.0,
                "This sphere has no room inside. Raise its Radius.",
            ),
            (
                self.shape == VolumeShape::Box && self.size.min_element() == 0.0,
                "This box has no room inside. Raise each side of its Size above 0.",
            ),
        ])
    }
}
