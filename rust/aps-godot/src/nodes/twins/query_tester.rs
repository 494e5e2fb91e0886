//! `APSEqsQueryTester`.

use aps_core::base::Name;
use aps_core::base::sketch::{Sketch, Tint};
use aps_core::glam::Vec3;
use aps_core::query::{Asker, Captions, ClaimRequest, Status};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use super::dim::{DIMENSION, Spatial, Vector, twin_class, vector};
use super::query_result::APSEqsResult;
use super::{or_report_error, scene_node};
use crate::drawing::{SKETCH, erase};
use crate::editor::preview;
use crate::glue::convert::ToCore;
use crate::glue::engine::is_editor;
use crate::glue::kinds::{NodeSlot, Slot};
use crate::glue::numbers::{CandidateIndex, Seconds};
use crate::glue::origin::Pinned;
use crate::level::ContextValue;
use crate::level::nodes::SceneNode;
use crate::nodes::twin::Twin;
use crate::resources::APSEqsProfile;
use crate::runtime::Request;
use crate::{drawing, runtime};

const THREAT: Tint = Tint::hex(0xff6b5e);

twin_class! {
    /// Runs a query repeatedly from this node's position, and draws the result. It works in the
    /// editor too.
    ///
    /// The winner is a white star. Other candidates that pass the tests are discs that grow, and go
    /// from red to green, with their score. Discarded candidates are crosses. With the tester
    /// selected, click a candidate to see its score in each test.
    ///
    /// In a running game the tester draws only the results, unless `APS.visualize_queries` is on.
    pub struct APSEqsQueryTester: Spatial {
        /// A node whose position is passed to the query, as the context named by `threat_slot`.
        #[export]
        #[var(set)]
        threat_object: NodeSlot<Spatial>,

        query: Option<Gd<APSEqsProfile>>,
        #[init(val = Name::new_static("Threat"))]
        threat_context: Name,
        #[init(val = 0.5)]
        interval: f32,
        claims: bool,
        #[init(val = -1)]
        selected: i32,
        /// Seconds until the next run, or `None` during a run.
        #[init(val = Some(0.0))]
        wait: Option<f32>,
        /// The query's state hash when it was found invalid in the editor. The query does not run
        /// again until the hash changes.
        broken_at: Option<u64>,
        latest: Option<Gd<APSEqsResult>>,
        /// The sketch that is drawn, and the editor camera settings that its text was sized for.
        drawn: Option<(Sketch, Option<preview::Lens>)>,
    }

    settings {
        /// The query to run.
        profile: Slot<APSEqsProfile> => query;
        /// Seconds between runs, 0 or more. The editor waits 0.1 at most, to keep up with a drag.
        query_interval: Seconds => interval;
        /// Whether the tester claims its winner, so that two testers get different results.
        claim_best: bool => claims;
        /// The index of the candidate whose test scores are shown, from 0 to 65535, or -1 for the
        /// winner. Clicking a candidate sets this index. It is not saved.
        selected_candidate: CandidateIndex => selected;
        /// The name of the context that gets the position of `threat_object`.
        threat_slot: StringName => threat_context;
    }

    impl {
        /// The result that is drawn, or null before the first run ends.
        #[func]
        fn get_last_result(&self) -> Option<Gd<APSEqsResult>> {
            self.latest.clone()
        }

        #[func]
        fn set_threat_object(&mut self, value: Variant) {
            if self.threat_object.assign(DIMENSION.name("APSEqsQueryTester.threat_object"), self.check_thread(), &value) {
                self.changed();
            }
        }
    }
}

impl Twin for APSEqsQueryTester {
    fn notified(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::READY => self.changed(),
            NodeNotification::INTERNAL_PHYSICS_PROCESS => self.count_down(),
            _ => {}
        }
    }

    fn changed(&mut self) {
        let is_on = self.query.is_some();
        self.base_mut().set_physics_process_internal(is_on);
        self.broken_at = None;
        self.latest.take_if(|_| !is_on);
        if self.base().is_inside_tree() {
            self.redraw();
            if !(is_on && self.claims) {
                let holder = self.to_gd().to_core();
                or_report_error("APSEqsQueryTester", || {
                    runtime::with(|runtime| runtime.world.claims.release(holder, |_| true))
                });
            }
        }
    }

    fn describe(&self, property: &mut PropertyInfo) {
        if property.property_name == "selected_candidate" {
            property.usage = PropertyUsageFlags::EDITOR;
        }
    }

    fn own_warnings(&self) -> Vec<String> {
        let has_threat = self.threat_object.get().is_some();
        let asker = Asker::Tester { threat_slot: &self.threat_context, has_threat };
        let mut warnings = APSEqsProfile::warnings(self.query.as_ref(), asker);
        let is_sound = warnings.is_empty();
        let scripted = APSEqsProfile::scripted_parts(self.query.as_ref());
        warnings.extend(scripted.iter().filter_map(preview::warning_for_script));
        if let Some(latest) = self.latest.as_ref().filter(|_| is_sound).map(Gd::bind)
            && matches!(latest.outcome.status, Status::Invalid | Status::AreaNotReady)
        {
            warnings.push(format!("The query cannot run: {}.", latest.outcome.message));
        }
        warnings
    }
}

impl APSEqsQueryTester {
    /// The position of each candidate that is drawn, in the order of `selected_candidate`.
    pub fn candidates(&self) -> Vec<Vector> {
        let Some(latest) = self.latest.as_ref().map(Gd::bind) else { return Vec::new() };
        latest.outcome.drawn().iter().map(|candidate| vector(candidate.position)).collect()
    }

    fn count_down(&mut self) {
        let seconds = self.base().get_physics_process_delta_time() as f32;
        self.wait = self.wait.map(|wait| wait - seconds);
        if self.wait.take_if(|wait| *wait <= 0.0).is_none() {
            return;
        }
        let is_hidden = is_editor() && !self.base().is_visible_in_tree();
        if is_hidden || self.broken_at.is_some_and(|state| state == self.state()) {
            self.wait = Some(preview::INTERVAL);
        } else {
            let request = self.request();
            or_report_error("APSEqsQueryTester", || {
                runtime::with(|runtime| runtime.submit(request))
            });
        }
    }

    fn state(&self) -> u64 {
        preview::state_of(&APSEqsProfile::scripted_parts(self.query.as_ref()))
    }

    fn request(&self) -> Request {
        let mut this = self.to_gd();
        let threat = self
            .threat_object
            .get()
            .and_then(|threat| ContextValue::parse("", &threat.to_variant(), DIMENSION).ok());
        let request = Request {
            contexts: threat
                .map(|threat| (self.threat_context.clone(), threat))
                .into_iter()
                .collect(),
            claim: ClaimRequest {
                claim_cover: self.claims,
                claim_smart_object: self.claims,
                ..Default::default()
            },
            previous: self
                .latest
                .as_ref()
                .and_then(|latest| latest.bind().outcome.answer.map(Pinned::at)),
            draws_itself: true,
            reply: Some(Box::new(move |result| this.bind_mut().finish(APSEqsResult::of(result)))),
            ..Request::new("APSEqsQueryTester", self.query.clone(), scene_node(self))
        };
        if is_editor() { request.into_preview() } else { request }
    }

    fn finish(&mut self, result: Gd<APSEqsResult>) {
        let longest = if is_editor() { preview::INTERVAL } else { f32::MAX };
        self.wait = Some(self.interval.min(longest));
        if !self.base().is_inside_tree() || self.query.is_none() {
            return;
        }
        // An invalid profile is reported once, and runs again when something changes.
        let is_broken = result.bind().outcome.status == Status::Invalid;
        self.broken_at = (is_broken && is_editor()).then(|| self.state());
        if is_broken && !is_editor() {
            self.base_mut().set_physics_process_internal(false);
        }
        self.latest = Some(result);
        self.redraw();
    }

    /// Updates the drawing only if it has changed, so that an idle editor draws no frames.
    fn redraw(&mut self) {
        let camera = is_editor().then(preview::camera).flatten();
        let drawn = self.sketch().map(|sketch| (sketch, is_editor().then(preview::lens)));
        if drawn != self.drawn {
            let (this, _reentrant) = (self.to_gd(), self.base_mut());
            match &drawn {
                Some((sketch, _)) => {
                    drop(drawing::show(&mut this.upcast(), SKETCH, sketch, DIMENSION, camera))
                }
                None => erase(&this.upcast::<Node>()),
            }
        }
        self.drawn = drawn;
    }

    fn sketch(&self) -> Option<Sketch> {
        let latest = self.latest.as_ref()?.bind();
        let captions = Captions {
            has_scores: runtime::with(|runtime| runtime.queries.settings.visualize_scores)
                .unwrap_or_default(),
            has_breakdown: true,
            selected: self.selected.try_into().ok(),
            origin: self.base().get_global_position().to_core(),
        };
        let mut sketch = latest.outcome.sketch(&latest.tests, captions);
        let threat =
            self.threat_object.get().and_then(|node| SceneNode::from(node).position("").ok());
        if let Some(threat) = threat {
            sketch.ring(threat + Vec3::Y * 0.05, 0.7, THREAT.pen(3.0));
            sketch.label(threat + Vec3::Y * 2.0, self.threat_context.as_str(), THREAT);
        }
        Some(sketch)
    }
}
