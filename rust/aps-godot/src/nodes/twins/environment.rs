//! `APSEnvironment`.

use aps_core::scene::VolumeSettings;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::dim::{Length, Size, Speed, Vector, twin_class};
use super::{or_report_error, scene_node};
use crate::glue::convert::own_id;
use crate::glue::numbers::{Multiplier, Priority, Share};
use crate::nodes::twin::Twin;
use crate::resources::enums::VolumeShape;
use crate::runtime;

twin_class! {
    /// A part of the level with its own light, rain, wind or roof.
    ///
    /// A volume changes only the conditions that you switch on, and each condition comes from the
    /// volume with the highest priority that sets it. Light and vision range are read at the
    /// target's position, and the other conditions at the AI's.
    pub struct APSEnvironment: Spatial {
        settings: VolumeSettings,
        is_in_tree: bool,
    }

    settings {
        /// The volume's shape: a sphere or a box, centred on this node. In 2D, a circle or a rectangle.
        shape: VolumeShape => settings.shape;
        /// The sphere's radius, in metres, or pixels in 2D, 0 or more.
        radius: Length => settings.radius, if |it| it.settings.shape == aps_core::scene::VolumeShape::Sphere;
        /// The box's size, in metres, or pixels in 2D, 0 or more on each axis.
        size: Size => settings.size, if |it| it.settings.shape == aps_core::scene::VolumeShape::Box;
        /// Where volumes overlap, the higher priority wins, and then the smaller volume. From -1000
        /// to 1000.
        priority: Priority => settings.priority;

        /// Whether `light_level` replaces the ambient light and the sun. Lamps still add to it.
        #[export_group(name = "Light")]
        override_light: bool => settings.override_light;
        /// The light in this volume, from 0 (dark) to 1 (bright).
        light_level: Share => settings.light_level, if |it| it.settings.override_light;

        /// Whether `rain` replaces the world's weather.
        #[export_group(name = "Rain")]
        override_rain: bool => settings.override_rain;
        /// The share of sight, sound and scent that the rain blocks, from 0 to 1.
        rain: Share => settings.rain, if |it| it.settings.override_rain;

        /// Whether this volume has a wind of its own.
        #[export_group(name = "Wind")]
        override_wind: bool => settings.override_wind;
        /// The direction that the wind blows toward, in this node's local space.
        wind_direction: Vector => settings.wind_direction, if |it| it.settings.override_wind;
        /// The wind's speed, in metres a second, or pixels in 2D, 0 or more. 8 metres a second weakens
        /// scent to a quarter.
        wind_speed: Speed => settings.wind_speed, if |it| it.settings.override_wind;

        /// Whether `indoors` replaces the world's setting.
        #[export_group(name = "Indoors")]
        override_indoors: bool => settings.override_indoors;
        /// Whether this volume is indoors, where there is no wind and scent is 1.2 times as strong.
        indoors: bool => settings.indoors, if |it| it.settings.override_indoors;

        /// Multiplies the distance at which a target in this volume can be seen, from 0 to 1000. 1
        /// means unset.
        #[export_group(name = "Ranges")]
        vision_range_scale: Multiplier => settings.vision_range_scale;
        /// Multiplies the hearing range of an AI in this volume, from 0 to 1000. 1 means unset.
        hearing_range_scale: Multiplier => settings.hearing_range_scale;
        /// Multiplies the smell range of an AI in this volume, from 0 to 1000. 1 means unset.
        smell_range_scale: Multiplier => settings.smell_range_scale;
    }
}

impl Twin for APSEnvironment {
    fn notified(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => {
                self.is_in_tree = true;
                self.changed();
            }
            NodeNotification::EXIT_TREE if std::mem::take(&mut self.is_in_tree) => {
                let id = own_id(self);
                or_report_error("APSEnvironment", || {
                    runtime::with(|runtime| runtime.level.volumes.remove(id))
                });
            }
            _ => {}
        }
    }

    fn changed(&mut self) {
        if self.is_in_tree {
            let node = scene_node(self);
            or_report_error("APSEnvironment", || {
                runtime::with(|runtime| runtime.level.volumes.set(node, &self.settings))
            });
        }
    }

    fn own_warnings(&self) -> Vec<String> {
        self.settings.warnings()
    }
}
