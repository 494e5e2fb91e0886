//! Vision: range, cones, exposure, light and motion, multiplied together.

mod cones;
mod exposure;
mod floor_cone;
mod formula;
mod outline;
mod settings;
mod spots;
mod stare;
mod survey;

pub use cones::ConeKind;
use exposure::{Body, Exposure};
pub(crate) use exposure::{DebugRay, Sightlines, backs_block_within, visible_share};
pub use floor_cone::{
    ConeBand, ConeQueue, ConeSettings, ConeShape, ConeView, Corner, DEFAULT_CONE_BUDGET, FloorCone,
    Glide,
};
use formula::Subject;
pub use outline::Outline;
pub use settings::VisionSettings;
use smallvec::SmallVec;
pub(crate) use spots::LIGHT_TAG;
pub(crate) use stare::{SavedStares, Stares};
pub(crate) use survey::{Chance, Shown, Survey};

use super::profile::Quality;
use super::sink::Sink;
use super::{Found, SenseRule, SenseRun, Trigger};
use crate::base::{ActorId, warnings_where};
use crate::model::{Blocker, Check, Event, Factor, Rise, Sense, SenseSettings, Stance};
use crate::physics::{LineEnd, Occlusion};
use crate::scene::{InnerCapsule, Observer, Points, Scene, Surroundings, Target};

impl SenseRule for VisionSettings {
    const TRIGGER: Trigger = Trigger::Scan;
    type State = Stares;

    fn common(&self) -> &SenseSettings {
        &self.sense
    }

    fn run(&self, stares: &mut Stares, run: &mut SenseRun, sink: &mut Sink) {
        let SenseRun { observer, seconds, quality, sharpness, thresholds, .. } = *run;
        // Smooth only from what was perceived, or the result would reveal hidden movement.
        let seen = sink.readings().checks.iter();
        let mut exposures: SmallVec<[(ActorId, f32); 8]> = seen
            .filter(|check| check.sense == Sense::Vision && check.reading > 0.0)
            .filter_map(|check| Some((check.subject, check.factor(Factor::Exposure)?)))
            .collect();
        exposures.sort_unstable_by_key(|last| last.0);
        let debug_rays = run.debug_rays.is_some().then(Vec::new);
        let mut look = Look { vision: self, quality, observer, seconds, debug_rays };
        sink.scan(
            Sense::Vision,
            run,
            |_, target, check, around| {
                let last = exposures.binary_search_by_key(&target.actor, |last| last.0);
                look.at(target, last.map_or(0.0, |index| exposures[index].1), check, around)
            },
            |sink, mut check, found| {
                let weighed = found.and_then(|found| {
                    sink.weigh(&mut check)?;
                    let position = found.observation.position;
                    Ok(match sink.is_harmless(check.subject, Sense::Vision, position) {
                        true => (check.product(), found),
                        false => {
                            (stares.lift(&mut check, self, thresholds, seconds * sharpness), found)
                        }
                    })
                });
                sink.add_weighed(check, weighed, Some(Rise::Gradual(self.notice_rate)), see_event);
            },
        );
        stares.drain(seconds);
        if run.around.atmosphere.may_be_dark() {
            look.see_beams(run, sink);
        }
        if !run.marks.is_empty() {
            look.follow_trails(run, sink);
        }
        if let (Some(recorded), Some(cast)) = (&mut run.debug_rays, look.debug_rays) {
            **recorded = cast;
        }
    }

    fn warnings(&self) -> Vec<String> {
        let is_plain = !self.keyhole_vision;
        warnings_where([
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

pub(super) fn see_event(target: ActorId, strength: f32, found: Found) -> Option<Event> {
    Some(Event::See { target, confidence: strength.min(1.0), distance: found.distance })
}

/// One run of one AI's vision.
pub(crate) struct Look<'a> {
    pub vision: &'a VisionSettings,
    pub quality: Quality,
    pub observer: Observer,
    /// Seconds since the previous look.
    pub seconds: f32,
    /// Collects each ray, for an AI that is being debugged.
    pub debug_rays: Option<Vec<DebugRay>>,
}

impl Look<'_> {
    /// The reading of a target, before the AI's weight and pain.
    pub fn reading_of(&mut self, target: &mut Target, around: &mut Surroundings) -> f32 {
        let mut check = Check::new(target.actor, Sense::Vision);
        self.at(target, 0.0, &mut check, around).map_or(0.0, |_| check.product())
    }

    /// Looks at one target, and writes each factor into `check`. `exposure` is the target's
    /// exposure at the previous look.
    fn at(
        &mut self,
        target: &mut Target,
        exposure: f32,
        check: &mut Check,
        around: &mut Surroundings,
    ) -> Result<Found, Blocker> {
        let vision = self.vision;
        check.multiply(Factor::Visibility, target.settings.visibility_multiplier)?;

        let (points, capsule) = self.points_on(target, around);
        let (eyes, speed) = (self.observer.eyes.position, target.own_speed());
        let distance = points[0].0.distance(eyes);
        let figure = target.figure(around.scene, around.tick);
        let may_be_near = vision.near_range > 0.0
            && distance < vision.sense.max_range * around.atmosphere.greatest_range_scale();
        let nearest = may_be_near.then(|| figure.nearest_part(eyes)).flatten();
        let subject = Subject { points: &points, middle: figure.middle, nearest, speed };
        let prospect = vision.prospect(&self.observer, around.atmosphere, &subject)?;
        check.multiply_all(prospect.factors_of_place())?;

        let body =
            Body { actor: target.actor, points: &points, capsule, is_close: prospect.is_close() };
        let shown = self.expose(&body, target.stance(), exposure, check, around.scene)?;
        let meter = vision.light_meter(!self.quality.skip_per_target_light);
        let light = meter.on_target(target, shown.head, self.observer.end(), around);
        check.multiply_all(prospect.factors_in(light))?;
        Ok(Found::at(target, distance, 0.5 + shown.share / 2.0))
    }

    /// The target's points (never empty), and its inner capsule if the points may lie outside it.
    fn points_on(
        &self,
        target: &mut Target,
        around: &mut Surroundings,
    ) -> (Points, Option<InnerCapsule>) {
        let (actor, is_bare) = (target.actor, target.settings.is_bare);
        let figure = target.figure(around.scene, around.tick);
        let defaults = &self.vision.default_visibility_samples;
        let uses_defaults = is_bare && !defaults.is_empty();
        let mut points = if uses_defaults {
            figure.place(around.scene, actor, defaults)
        } else {
            figure.points_facing(self.observer.eyes.position)
        };
        let count = if is_bare && !uses_defaults { self.vision.sample_count } else { u32::MAX };
        let may_stick_out = uses_defaults || !figure.is_fitted;
        let is_flat = !may_stick_out && self.observer.space.is_flat() && !self.observer.is_side_on;
        keep_traced(&mut points, count.min(self.quality.max_vision_samples), is_flat);
        (points, may_stick_out.then(|| figure.capsule()).flatten())
    }

    /// The body's exposure, with its share smoothed from `previous`.
    fn expose(
        &mut self,
        body: &Body,
        stance: Stance,
        previous: f32,
        check: &mut Check,
        scene: &mut dyn Scene,
    ) -> Result<Exposure, Blocker> {
        let occlusion = self.vision.occlusion().for_height(stance.height());
        let measured =
            self.sightlines(&occlusion, scene).measure(scene, body, &mut self.debug_rays);
        let smoothed = exposure::smooth(previous, measured.share, self.seconds);
        check.occluder = measured.occluder;
        check.multiply(Factor::Exposure, smoothed)?;

        let points = (measured.visible_points, body.points.len());
        if !self.vision.shows_enough(measured.share, points, stance) {
            return Err(Blocker::TooLittleShows);
        }
        Ok(Exposure { share: smoothed, ..measured })
    }

    /// Sightlines from the eyes, after moving the eyes out of any wall that the head leans into.
    fn sightlines<'a>(
        &mut self,
        occlusion: &'a Occlusion,
        scene: &mut dyn Scene,
    ) -> Sightlines<'a> {
        const CLEARANCE: f32 = 0.05;
        let Observer { actor, space, .. } = self.observer;
        if let Some(neck) = self.observer.neck.take()
            && let Some(wall) =
                occlusion.wall_between(scene, space, LineEnd::of(actor, neck), self.observer.end())
        {
            self.observer.eyes.position = wall.point.move_towards(neck, CLEARANCE);
        }
        Sightlines::new(space, self.observer.end(), occlusion, self.vision.two_sided_walls)
    }
}

/// Keeps the points that an AI traces, if it traces `count` at most.
fn keep_traced(points: &mut Points, count: u32, is_flat_body: bool) {
    // One edge of a flat body without the other would favour one side.
    points.truncate(if count == 2 && is_flat_body { 1 } else { count.max(1) as usize });
}
