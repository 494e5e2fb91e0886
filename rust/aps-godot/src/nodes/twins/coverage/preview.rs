//! What an `APSCoverage` shows: its heat map, and the route from its `start` to its `goal`.

use std::cell::RefCell;
use std::sync::Arc;

use aps_core::base::sketch::Sketch;
use aps_core::coverage::{Attempt, Posture, Recording, Trip};
use aps_core::debug::heat_of;
use godot::classes::image::Format;
use godot::classes::{Image, MeshInstance3D};
use godot::prelude::*;

use super::super::dim::DIMENSION;
use super::super::or_report_error;
use super::APSCoverage;
use crate::drawing;
use crate::editor::preview::{self, Lens};
use crate::glue::convert::ToEngine;
use crate::glue::engine::is_editor;
use crate::glue::input::Checked;
use crate::level::nodes::SceneNode;

/// The names of the child nodes that hold the drawings.
const FLOOR: &str = "APSCoverageFloor";
const ROUTE: &str = "APSCoverageRoute";

/// A search can take a second, so it waits until a marker has been still for this many seconds.
const REST: f32 = 0.2;

#[derive(Default)]
pub(super) struct Preview {
    /// What the floor's drawing shows: a recording, a posture and a time.
    floor: Option<(Arc<Recording>, Posture, f32)>,
    /// The route's drawing, and the editor camera settings that its text was sized for.
    route: Option<(Sketch, Option<Lens>)>,
    /// The trip that was asked for on the last frame, and for how many seconds it has been the same.
    wanted: (Option<Trip>, f32),
    searched: RefCell<Option<Searched>>,
    is_stale: bool,
}

struct Searched {
    recording: Arc<Recording>,
    trip: Trip,
    outcome: Checked<Attempt>,
}

impl Preview {
    /// The length of the recording that is drawn.
    pub fn seconds(&self) -> Option<f32> {
        self.floor.as_ref().map(|it| it.0.seconds())
    }
}

#[godot_api(secondary)]
impl APSCoverage {
    /// The heat map from above, with the route from `start` to `goal`. Storeys are side by side, the lowest on
    /// the left. It needs no window.
    #[func]
    fn get_image(&self) -> Option<Gd<Image>> {
        or_report_error("APSCoverage.get_image", || {
            let attempt = self.attempt().ok().flatten();
            let picture = self.recording()?.picture(self.posture(), attempt.as_ref());
            let (size, bytes) = (picture.size, PackedByteArray::from(picture.bytes));
            Ok(Image::create_from_data(size.x, size.y, false, Format::RGB8, &bytes))
        })
    }

    /// 0 if `goal` can be reached unseen, 1 if not and 2 if that is not known, and a sentence that says so.
    #[func]
    fn _get_verdict(&self) -> VarArray {
        let (code, words) = match self.attempt() {
            Ok(Some(Attempt { is_complete: true, route, .. })) => {
                let (all, waits) = (route.seconds(), route.waits().fold(0.0, |sum, it| sum + it.1));
                (
                    0,
                    format!(
                        "There is an unseen route of {all:.1} s, with {waits:.1} s of waiting."
                    ),
                )
            }
            Ok(Some(attempt)) => {
                (1, format!("There is no unseen route. {}", self.reason_for(&attempt)))
            }
            Ok(None) => (2, "Set Start and Goal to look for an unseen route.".into()),
            Err(problem) => (2, format!("There is no answer: {problem}.")),
        };
        varray![code, words.as_str()]
    }

    /// Whether the drawing has caught up with the settings, so that `_get_verdict` needs no search.
    #[func]
    fn _is_settled(&self) -> bool {
        self.preview.wanted.1 >= REST && self.preview.wanted.0 == self.own_trip().ok().flatten()
    }

    #[func]
    fn _get_heat_color(share: f32) -> Color {
        heat_of(share.min(1.0)).to_engine()
    }

    /// The editor says whether the scene has changed since the recording.
    #[func]
    fn _set_stale(&mut self, is_stale: bool) {
        self.preview.is_stale = is_stale;
    }
}

impl APSCoverage {
    fn posture(&self) -> Posture {
        if self.is_crouched { Posture::Crouched } else { Posture::Standing }
    }

    /// The trip from `start` to `goal`, if both are set.
    fn own_trip(&self) -> Checked<Option<Trip>> {
        let Some((start, goal)) = self.start.get().zip(self.goal.get()) else { return Ok(None) };
        let ends =
            [SceneNode::from(start).position("start")?, SceneNode::from(goal).position("goal")?];
        self.trip(ends, self.pace, self.posture()).map(Some)
    }

    fn attempt(&self) -> Checked<Option<Attempt>> {
        let recording = self.recording()?;
        let Some(trip) = self.own_trip()? else { return Ok(None) };
        let mut searched = self.preview.searched.borrow_mut();
        searched.take_if(|it| !Arc::ptr_eq(&it.recording, &recording) || it.trip != trip);
        let search = || {
            let outcome = recording.attempt(&trip).map_err(|it| it.to_string());
            Searched { recording, trip, outcome }
        };
        searched.get_or_insert_with(search).outcome.clone().map(Some)
    }

    /// Why an attempt stops short.
    fn reason_for(&self, attempt: &Attempt) -> String {
        let Ok(recording) = self.recording() else { return String::new() };
        let (least, end) = (attempt.least_seconds, attempt.route.position_at(f32::MAX).round());
        if least.is_infinite() {
            return "No walk on the navmesh leads from Start to Goal at all.".into();
        } else if least > recording.seconds() {
            return format!(
                "The walk alone takes {least:.0} s, so raise Duration and record again."
            );
        }
        let unmapped = match recording.has_other_senses() || self.steps.is_some() {
            true => " The map is of sight alone, and other senses count too.",
            false => "",
        };
        format!("An intruder gets as far as {}.{unmapped}", DIMENSION.position(end))
    }

    pub(super) fn preview_warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.start.get().is_some() != self.goal.get().is_some() {
            warnings
                .push("Only one of Start and Goal is set, so no route is found. Set both.".into());
        }
        if self.recorded.is_some() && self.preview.is_stale {
            warnings.push("The scene has changed since this recording. Press Record again.".into());
        }
        let problem = self.recorded.as_ref().and_then(|_| self.recording().err());
        warnings.extend(problem.map(|it| format!("The recording cannot be shown: {it}.")));
        warnings
    }

    /// Updates a drawing only if it has changed, so that an idle editor draws no frames.
    pub(super) fn follow_changes(&mut self) {
        let Ok(recording) = self.recording() else { return self.erase() };
        if !self.base().is_visible_in_tree() {
            return;
        }
        let (posture, moment) = (self.posture(), Some(self.moment).filter(|&it| it > 0.0));
        let last = self.preview.floor.replace((recording.clone(), posture, self.moment));
        let is_new = last.as_ref().is_none_or(|it| !Arc::ptr_eq(&it.0, &recording));
        if is_new || last.is_some_and(|it| (it.1, it.2) != (posture, self.moment)) {
            let mut sketch = Sketch::default();
            match moment {
                Some(seconds) => recording.draw_moment(seconds, posture, &mut sketch),
                None => recording.draw_heat(posture, &mut sketch),
            }
            self.show(FLOOR, &sketch);
        }
        if is_new {
            // The time's slider is as long as the recording.
            self.base_mut().notify_property_list_changed();
        }

        let (trip, seconds) =
            (self.own_trip().ok().flatten(), self.base().get_process_delta_time() as f32);
        let rested =
            if trip == self.preview.wanted.0 { self.preview.wanted.1 + seconds } else { 0.0 };
        self.preview.wanted = (trip, rested);
        let mut sketch = Sketch::default();
        if let Some(attempt) = (rested >= REST).then(|| self.attempt().ok()?).flatten() {
            attempt.draw(moment, &mut sketch);
        }
        let route = (sketch, is_editor().then(preview::lens));
        if self.preview.route.as_ref() != Some(&route) {
            self.show(ROUTE, &route.0);
            self.preview.route = Some(route);
        }
    }

    fn show(&mut self, name: &str, sketch: &Sketch) {
        let camera = is_editor().then(preview::camera).flatten();
        let (this, _reentrant) = (self.to_gd(), self.base_mut());
        let canvas = drawing::show(&mut this.upcast(), name, sketch, DIMENSION, camera);
        if let Ok(mut canvas) = canvas.try_cast::<MeshInstance3D>() {
            // Both drawings are transparent, and the route must lie over the floor.
            canvas.set_sorting_offset(if name == FLOOR { -1000.0 } else { 0.0 });
        }
    }

    pub(super) fn erase(&mut self) {
        self.preview.searched.take();
        if self.preview.floor.take().is_some() {
            self.preview.route = None;
            let (this, _reentrant) = (self.to_gd().upcast::<Node>(), self.base_mut());
            [FLOOR, ROUTE]
                .into_iter()
                .filter_map(|it| this.get_node_or_null(it))
                .for_each(Gd::free);
        }
    }
}
