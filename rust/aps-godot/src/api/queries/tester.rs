//! `APSEqsQueryTester`.

use aps_core::Name;
use aps_core::query::ClaimRequest;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

use super::{APSEqsProfile, APSEqsResult, Given, sketch};
use crate::glue::class::class;
use crate::glue::input::answer;
use crate::glue::kinds::Slot;
use crate::glue::node_slot::NodeSlot;
use crate::glue::numbers::Seconds;
use crate::runtime::{self, Request};

class! {
    /// Runs a query from where it stands, again and again, and draws the result.
    ///
    /// The winner is white, with what each test made of it. Other results go from red to green by
    /// score. `APS.visualize_queries` adds every other candidate.
    pub struct APSEqsQueryTester: Node3D, tool {
        /// A node whose position is given as the context `threat_slot`.
        #[export]
        #[var(set)]
        threat_object: NodeSlot,

        query: Option<Gd<APSEqsProfile>>,
        #[init(val = Name::new_static("Threat"))]
        threat_context: Name,
        #[init(val = 0.5)]
        interval: f32,
        claims: bool,
        /// Seconds until the next run, or `None` during one.
        #[init(val = Some(0.0))]
        wait: Option<f32>,
        latest: Option<Gd<APSEqsResult>>,
    }

    settings {
        /// The query to run.
        profile: Slot<APSEqsProfile> => query;
        /// Seconds between runs, 0 or more.
        query_interval: Seconds => interval;
        /// Whether it claims its winner, so that two testers keep out of each other's way.
        claim_best: bool => claims;
        /// The context that `threat_object` stands for.
        threat_slot: StringName => threat_context;
    }

    impl {
        /// The result that is drawn, or null before the first.
        #[func]
        fn get_last_result(&self) -> Option<Gd<APSEqsResult>> {
            self.latest.clone()
        }

        #[func]
        fn set_threat_object(&mut self, value: Variant) {
            if self.threat_object.assign("APSEqsQueryTester.threat_object", &value) {
                self.changed();
            }
        }
    }
}

#[godot_api]
impl INode3D for APSEqsQueryTester {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::READY => self.changed(),
            Node3DNotification::INTERNAL_PHYSICS_PROCESS => {
                let seconds = self.base().get_physics_process_delta_time() as f32;
                self.wait = self.wait.map(|wait| wait - seconds);
                if self.wait.take_if(|wait| *wait <= 0.0).is_some() {
                    let request = self.request();
                    answer("APSEqsQueryTester", || {
                        runtime::with(|runtime| runtime.submit(request))
                    });
                }
            }
            _ => {}
        }
    }
}

impl APSEqsQueryTester {
    fn changed(&mut self) {
        let is_on = self.query.is_some() && !runtime::is_editor();
        self.base_mut().set_physics_process_internal(is_on);
    }

    fn request(&self) -> Request {
        let this = self.to_gd();
        let threat =
            self.threat_object.get().and_then(|threat| Given::parse("", &threat.to_variant()).ok());
        Request {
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
                .and_then(|latest| Some(latest.bind().winner()?.candidate.position)),
            draws_itself: true,
            reply: Some(Box::new({
                let this = this.clone();
                move |result| Self::show(this, result)
            })),
            ..Request::new("APSEqsQueryTester", self.query.clone(), this.upcast())
        }
    }

    fn show(mut this: Gd<Self>, result: Gd<APSEqsResult>) {
        let is_present = this.is_inside_tree();
        let mut tester = this.bind_mut();
        (tester.wait, tester.latest) = (Some(tester.interval), Some(result.clone()));
        // A broken profile is named once, and tried again when a setting changes.
        if is_present && result.bind().outcome.status == aps_core::query::Status::Invalid {
            tester.base_mut().set_physics_process_internal(false);
        }
        drop(tester);
        if is_present {
            let shows_scores = runtime::with(|runtime| runtime.queries.settings.visualize_scores)
                .unwrap_or_default();
            sketch::draw(&mut this.upcast(), &result.bind(), shows_scores);
        }
    }
}
