//! `APSCoverage`.

mod preview;
mod route;

use std::cell::RefCell;
use std::sync::Arc;

use aps_core::base::{ObjectId, Shift};
use aps_core::coverage::{CoverageSettings, Posture, Recorder, Recording, Trip};
use aps_core::glam::Vec3;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo, PropertyUsageFlags};
use preview::Preview;
use route::APSRoute;

use super::dim::{
    DIMENSION, Length, NavigationLayers, Spacing, Spatial, Speed, Vector, Vectors, twin_class,
    vector,
};
use super::{or_report_error, scene_node};
use crate::glue::class::Kind;
use crate::glue::convert::{object, own_id};
use crate::glue::engine::is_editor;
use crate::glue::input::{self, Checked};
use crate::glue::kinds::{NodeSlot, Slot};
use crate::glue::numbers::{RecordedSeconds, Seconds};
use crate::glue::origin::Origin;
use crate::level::navigation::map_for;
use crate::nodes::twin::Twin;
use crate::resources::enums::Stance;
use crate::resources::{APSCoverageData, APSSoundType};
use crate::runtime;

twin_class! {
    /// Shows where a level is watched, and finds whether an intruder can get through it unseen.
    ///
    /// Press Record in the inspector, or call `record`. It notes where every hostile AI is and looks as the
    /// game runs, and measures each cell of the navmesh with that AI's own vision, light included. It
    /// cannot know of guards who react to the player, or of lights and doors that the player changes.
    pub struct APSCoverage: Spatial {
        /// The navigation map to record. Unset means the world's map.
        #[var(set)]
        #[init(val = Rid::Invalid)]
        navigation_map: Rid,
        /// Where the route that the editor draws, and that the command checks, starts.
        #[export_group(name = "")]
        #[export]
        #[var(set)]
        start: NodeSlot<Spatial>,
        /// Where that route ends.
        #[export]
        #[var(set)]
        goal: NodeSlot<Spatial>,

        settings: CoverageSettings,
        recorded: Option<Gd<APSCoverageData>>,
        /// The origin that the positions in `recorded` are from.
        origin: Origin,
        shifted: RefCell<Option<Shifted>>,
steps: Option<Gd<APSSoundType>>,
        #[init(val = 60.0)]
        seconds: f32,
        #[init(val = 2.0)]
        pace: f32,
        is_crouched: bool,
        moment: f32,
        is_drawn: bool,
        preview: Preview,
    }

    settings {
        /// The intruder's speed on the route from `start` to `goal`, in metres a second, or pixels in 2D, 0 or more.
        speed: Speed => pace;
        /// Whether that route, and the heat map, are for an intruder who crouches.
        crouched: bool => is_crouched;
        /// The sound of the intruder's footsteps. If it is set, a route never walks within earshot of an
        /// AI, whatever is in between.
        step_sound: Slot<APSSoundType> => steps;
        /// Shows the AIs and the floor that they watch this many seconds into the recording, 0 or more. At 0
        /// the heat map shows. It is not saved.
        preview_time: Seconds => moment;
        /// Draws the heat map and the route in a running game too.
        debug_draw: bool => is_drawn;
        /// The last recording. Each `record` replaces it with a new resource.
        #[export_group(name = "Recording")]
        data: Slot<APSCoverageData> => recorded, then take_data;
        /// How long the editor's Record button and the command record for, in seconds, from 0.25 to 600. Make it
        /// longer than the slowest patrol.
        duration: RecordedSeconds => seconds;
        /// The intruder's team. Only AIs that are hostile to it are recorded. If it is empty, all are.
        team: StringName => settings.team;
        /// How far from this node the navmesh is recorded, in metres, or pixels in 2D, 0 or more.
        max_range: Length => settings.max_range;
        /// The width of a cell, in metres, 0.01 or more, or in 2D in pixels, 1 or more. Half the width takes four
        /// times as long.
        cell_size: Spacing => settings.cell_size;
        /// The navigation layers that the intruder can walk on.
        navigation_layers: NavigationLayers => settings.navigation_layers;
    }

    only_3d {
        /// The intruder's height when it stands, in metres, 0 or more.
        standing_height: Length => settings.body.standing_height;
        /// The intruder's height when it crouches, in metres, 0 or more.
        crouched_height: Length => settings.body.crouched_height;
    }

    impl {
        /// A recording has ended, and is in `data`. If it failed, as it does with no navmesh, there is an
        /// error in the log and `data` is as it was.
        #[signal]
        fn recording_finished();

        #[func]
        fn set_navigation_map(&mut self, value: Rid) {
            or_report_error("APSCoverage.navigation_map", || self.check_thread().map(|()| self.navigation_map = value))
        }

        #[func]
        fn set_start(&mut self, value: Variant) {
            self.start.assign(DIMENSION.name("APSCoverage.start"), self.check_thread(), &value);
        }

        #[func]
        fn set_goal(&mut self, value: Variant) {
            self.goal.assign(DIMENSION.name("APSCoverage.goal"), self.check_thread(), &value);
        }

        /// Records the next `seconds` of game time, in place of any recording that is under way. The game runs
        /// more slowly meanwhile. Returns false, with an error, past a limit: 600 seconds, 400,000 cells, or
        /// 12 million cells times seconds. If the navmesh has not been read yet, the cells are counted within
        /// a few ticks.
        #[func]
        fn record(&self, seconds: f64) -> bool {
            or_report_error("APSCoverage.record", || {
                input::main_thread()?;
                if is_editor() {
                    return Err("no AI runs in the editor; press Record in the inspector".into());
                }
                let node = scene_node(self);
                let (center, space) = node.place("this node")?;
                let recorder = Recorder::new(self.settings.clone(), (space, center), seconds);
                let job = (recorder.map_err(|it| it.to_string())?, map_for(&node, self.navigation_map));
                runtime::with(|runtime| runtime.start_recording(node.id(), job, Self::finish))?.map(|()| true)
            })
        }

        /// Drops the recording that is under way, with no signal. Leaving the tree does so too.
        #[func]
        fn cancel(&self) {
            or_report_error("APSCoverage.cancel", || runtime::with(|it| it.recordings.cancel(own_id(self))))
        }

        /// Whether a recording is under way.
        #[func]
        fn is_recording(&self) -> bool {
            or_report_error("APSCoverage.is_recording", || runtime::with(|it| it.recordings.progress(own_id(self)).is_some()))
        }

        /// How much of the recording that is under way is done, from 0 to 1. It is 0 with none.
        #[func]
        fn get_progress(&self) -> f32 {
            or_report_error("APSCoverage.get_progress", || runtime::with(|it| it.recordings.progress(own_id(self)))).unwrap_or(0.0)
        }

        /// The share of the recorded time, from 0 to 1, in which some AI's vision would have read a still
        /// target at a global position as at least its `suspect_threshold`. It is 0 away from the navmesh.
        /// `stance` is standing or crouched.
        #[func]
        fn get_watched_share(&self, position: Vector, #[opt(default = Stance::default())] stance: Stance) -> f32 {
            or_report_error("APSCoverage.get_watched_share", || {
                let (position, posture) = (input::vector("position", position)?, posture_of(stance)?);
                Ok(self.recording()?.watched_share(position, posture))
            })
        }

        /// The quickest walk between two global positions, with waits, on which no AI would suspect the
        /// intruder, or null if the recording holds none. It leaves at the recording's start. `speed` is in
        /// metres a second, or pixels in 2D, and `stance` is standing or crouched.
        ///
        /// The route keeps clear of smell, vibration, echolocation and touch too, and of hearing if
        /// `step_sound` is set.
        #[func]
        fn find_unseen_route(
            &self,
            from: Vector,
            to: Vector,
            speed: f64,
            #[opt(default = Stance::default())] stance: Stance,
        ) -> Option<Gd<APSRoute>> {
            or_report_error("APSCoverage.find_unseen_route", || {
                let ends = [input::vector("from", from)?, input::vector("to", to)?];
                let trip = self.trip(ends, Speed(speed).accept("speed")?, posture_of(stance)?)?;
                let attempt = self.recording()?.attempt(&trip).map_err(|it| it.to_string())?;
                Ok(attempt.is_complete.then(|| APSRoute::of(attempt.route)))
            })
        }

        /// The actors that the command takes out of play.
        #[func]
        fn _get_players(&self) -> Array<Gd<Node>> {
            let space = scene_node(self).space_or_stand_in();
            runtime::with(|it| it.world.players_in(space).filter_map(object::<Node>).collect()).unwrap_or_default()
        }

        /// The place on the floor that each cell was measured at, for drawing your own map.
        #[func]
        fn get_cell_positions(&self) -> Vectors {
            or_report_error("APSCoverage.get_cell_positions", || {
                Ok(self.recording()?.cell_positions().iter().copied().map(vector).collect())
            })
        }
    }
}

/// A copy of a recording that has been moved to follow the origin.
struct Shifted {
    original: Arc<Recording>,
    offset: Vec3,
    moved: Arc<Recording>,
}

fn posture_of(stance: Stance) -> Checked<Posture> {
    Posture::try_from(stance.accept("stance")?.unwrap_or_default()).map_err(|it| it.to_string())
}

impl Twin for APSCoverage {
    fn notified(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::READY => self.changed(),
            NodeNotification::INTERNAL_PROCESS => self.follow_changes(),
            NodeNotification::EXIT_TREE => {
                let id = own_id(self);
                // If APS is busy, the next tick drops the recording of a node that has been freed.
                let _ = runtime::with(|runtime| runtime.recordings.cancel(id));
            }
            _ => {}
        }
    }

    fn changed(&mut self) {
        let is_on = self.recorded.is_some() && (is_editor() || self.is_drawn);
        self.base_mut().set_process_internal(is_on);
        if !is_on {
            self.erase();
        }
    }

    fn describe(&self, property: &mut PropertyInfo) {
        if property.property_name == "preview_time" {
            let seconds = self.preview.seconds().unwrap_or(self.seconds);
            property.hint_info.hint = PropertyHint::RANGE;
            property.hint_info.hint_string = GString::from(&format!("0,{seconds},0.25,suffix:s"));
            property.usage = PropertyUsageFlags::EDITOR;
        }
    }

    fn own_warnings(&self) -> Vec<String> {
        self.preview_warnings()
    }
}

impl APSCoverage {
    fn take_data(&mut self) {
        self.origin = Origin::default();
        self.changed();
    }

    fn finish(node: ObjectId, outcome: Checked<Recording>) {
        let Some(mut node) = object::<Self>(node) else { return };
        if let Some(recording) = or_report_error("APSCoverage.record", || outcome.map(Some)) {
            let mut this = node.bind_mut();
            this.recorded = Some(APSCoverageData::of(recording));
            this.take_data();
        }
        node.upcast::<Node>().emit_signal("recording_finished", &[]);
    }

    /// The recording in `data`, moved by the origin's shifts since it was set.
    fn recording(&self) -> Checked<Arc<Recording>> {
        input::main_thread()?;
        let data = self
            .recorded
            .as_ref()
            .ok_or("there is no recording; call record and await recording_finished")?;
        let recording = data.bind().recording()?;
        if recording.is_flat != DIMENSION.is_flat() {
            return Err(format!(
                "data is a recording of a {} level; record again",
                DIMENSION.choose("3D", "2D")
            ));
        }
        let offset = self.origin.shift_since(scene_node(self).space_or_stand_in());
        if offset == Vec3::ZERO {
            return Ok(recording);
        }
        let mut shifted = self.shifted.borrow_mut();
        shifted.take_if(|it| !Arc::ptr_eq(&it.original, &recording) || it.offset != offset);
        let shift = || {
            let mut moved = recording.clone();
            moved.shift(offset);
            Shifted { original: recording, offset, moved }
        };
        Ok(shifted.get_or_insert_with(shift).moved.clone())
    }

    fn trip(&self, [from, to]: [Vec3; 2], speed: f32, posture: Posture) -> Checked<Trip> {
        let step_sound = self.steps.as_ref().map(|it| it.bind().kind.clone());
        let trip = Trip { from, to, speed, posture, step_sound };
        if speed > 0.0 { Ok(trip) } else { Err("speed must be over 0".into()) }
    }
}
