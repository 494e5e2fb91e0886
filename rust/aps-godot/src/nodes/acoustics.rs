//! `APSAcoustics`.

use aps_core::acoustics::AcousticSettings;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use crate::editor::warnings;
use crate::editor::warnings::has_warnings;
use crate::glue::class::class;
use crate::glue::convert::own_id;
use crate::glue::engine::is_editor;
use crate::glue::input::or_report_error;
use crate::glue::kinds::{ShareTable, Shares};
use crate::glue::numbers::Share;
use crate::runtime;

class! {
    /// Makes sound travel through rooms: round corners, through doorways and up stairs.
    ///
    /// Add one anywhere in a level that has a navmesh. There are no portals or zones to place. A
    /// sound starts with its range, each metre uses one, and each obstacle and corner multiplies
    /// what is left. An AI hears the louder of the straight line and the best way round, and its
    /// hearing's `wall_absorption` no longer applies. With no navmesh, only the straight line is
    /// tried.
    pub struct APSAcoustics: Node, tool {
        /// The navigation map that sound spreads over. Unset means the map of this node's world.
        #[var(set)]
        #[init(val = Rid::Invalid)]
        navigation_map: Rid,
        settings: AcousticSettings,
        surfaces: ShareTable,
        is_in_play: bool,
    }

    settings {
        /// The share of a sound's remaining range that gets through a wall or a floor, from 0 to 1.
        wall_transmission: Share => settings.wall_transmission;
        /// The share of a sound's remaining range that gets through a door, from 0 to 1. A door is a body that
        /// moves or has moved, or a static one of a door's size that the navmesh runs under.
        door_transmission: Share => settings.door_transmission;
        /// The share of a sound's remaining range that is left after each 90 degrees of bend, from
        /// 0 to 1.
        corner_transmission: Share => settings.corner_transmission;
        /// Maps a group to the share of a sound's remaining range that gets through each body or
        /// area in that group, from 0 to 1. Use it for glass, curtains and vault doors.
        surface_transmission: Shares => surfaces;
        /// Whether an AI learns where a sound was made. Off, it learns only of the last corner that
        /// the sound came round, such as a doorway.
        reveals_location: bool => settings.reveals_location;
    }

    impl {
        #[func]
        fn set_navigation_map(&mut self, value: Rid) {
            or_report_error("APSAcoustics.navigation_map", || self.check_thread().map(|()| self.edit(|it| it.navigation_map = value)))
        }
    }
}

#[godot_api]
impl INode for APSAcoustics {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE if !is_editor() => {
                self.is_in_play = true;
                self.changed();
            }
            NodeNotification::EXIT_TREE if std::mem::take(&mut self.is_in_play) => {
                let id = own_id(self);
                or_report_error("APSAcoustics", || {
                    runtime::with(|runtime| runtime.acoustics.remove(id))
                });
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings::watch(self)
    }
}

has_warnings!(APSAcoustics, |it| it.settings.warnings());

impl APSAcoustics {
    fn changed(&mut self) {
        if self.is_in_play {
            let (id, settings) = (own_id(self), self.settings.clone());
            or_report_error("APSAcoustics", || {
                runtime::with(|runtime| {
                    runtime.join_main_loop();
                    runtime.acoustics.set(id, settings, self.surfaces.clone(), self.navigation_map)
                })
            });
        }
    }
}
