//! The part of the floor where vision would notice someone, for a game to show to its player.

mod queue;
mod shape;
mod spoke;
mod sweep;
mod view;

use std::sync::Arc;

use glam::Vec3;
pub use queue::{ConeQueue, DEFAULT_CONE_BUDGET};
pub use shape::{ConeShape, Corner, Glide};
use sweep::{Swept, sweep};
pub use view::{ConeBand, ConeSettings, ConeView};

use crate::base::{Pose, Task, Workers, Worlds};
use crate::model::Stance;
use crate::physics::Obstacle;

/// Eyes that move less than this many metres, and turn less than about as many radians, keep their shape.
const STILL: f32 = 0.001;
/// A position counts as on the floor from this many metres below the floor to a standing height above.
const SUNK: f32 = 0.5;
/// The work that a cone's first sweep is taken to need.
const USUAL_WORK: u32 = 2500;
/// A change other than a move of the eyes is taken to put a shape this many metres out.
const CHANGE_ERROR: f32 = 0.3;
/// A cone that has waited a tick longer goes before one that is this many metres further out.
const METRES_PER_TICK: f32 = 0.02;
/// Any greater error counts as this many metres, so that every cone gets its turn.
const WORST_ERROR: f32 = 2.0;

/// One AI's floor cone: its last finished shape, and the work on the next.
#[derive(Default)]
pub struct FloorCone {
    last: Option<(Scene, Swept)>,
    next: Option<Job>,
}

/// What a shape is made from.
struct Scene {
    view: ConeView,
    obstacles: Arc<[Obstacle]>,
}

struct Job {
    scene: Scene,
    task: Task<Swept>,
    due: u64,
}

impl FloorCone {
    /// The last finished shape, and where the eyes were for it.
    pub fn shape(&self) -> Option<(&ConeShape, Vec3)> {
        self.last.as_ref().map(|(scene, swept)| (&swept.shape, scene.view.eyes()))
    }

    /// How the last finished shape must move to keep up with these eyes.
    pub fn glide(&self, eyes: Pose) -> Glide {
        let from = self.last.as_ref().map_or(eyes, |last| last.0.view.observer.eyes);
        Glide::between(from, eyes)
    }

    /// Whether the last finished shape covers a position, for someone in this stance.
    pub fn contains(&self, position: Vec3, stance: Stance, glide: Glide) -> bool {
        let Some((Scene { view, .. }, swept)) = &self.last else { return false };
        let floors = swept.shape.heights_of(position - view.eyes(), glide);
        let near = floors.filter(|it| (-SUNK..=view.settings.standing_height).contains(&it.0));
        let nearest = near.min_by(|a, b| a.0.abs().total_cmp(&b.0.abs()));
        nearest.is_some_and(|(_, band)| band.holds(stance))
    }

    /// Whether a sweep has been started and not collected.
    pub fn is_busy(&self) -> bool {
        self.next.is_some()
    }

    /// Roughly how many metres the last shape's edges are from where they belong, or `None` if the shape
    /// shows this view.
    pub fn error(&self, view: &ConeView) -> Option<f32> {
        let Some((Scene { view: shown, .. }, _)) = &self.last else { return Some(f32::MAX) };
        let (before, now) = (shown.observer.eyes, view.observer.eyes);
        let moved = before.position.distance(now.position);
        let turned = (before.rotation - now.rotation)
            .length()
            .min((before.rotation + now.rotation).length());
        if moved.max(turned).max((shown.feet - view.feet).abs()) >= STILL {
            return Some(moved + turned * view.range() / 4.0);
        }
        let mut unmoved = view.clone();
        (unmoved.observer.eyes, unmoved.feet) = (before, shown.feet);
        (unmoved != *shown).then_some(CHANGE_ERROR)
    }

    /// Orders the cones that wait for the budget, by their `error` and the ticks that they have waited.
    pub fn urgency(error: Option<f32>, ticks: u64) -> f32 {
        error.unwrap_or(CHANGE_ERROR).min(WORST_ERROR) + ticks as f32 * METRES_PER_TICK
    }

    /// Whether these colliders would cast the shadows that the last shape has.
    pub fn shows(&self, obstacles: &[Obstacle]) -> bool {
        self.last.as_ref().is_some_and(|(scene, swept)| {
            std::ptr::eq(&*scene.obstacles, obstacles)
                || (scene.obstacles.len() == obstacles.len()
                    && scene
                        .obstacles
                        .iter()
                        .zip(obstacles)
                        .all(|(a, b)| a.is_like(b, swept.region)))
        })
    }

    /// Starts on a new shape, in place of any that has been started.
    pub fn start(
        &mut self,
        view: ConeView,
        obstacles: Arc<[Obstacle]>,
        queue: &mut ConeQueue,
        workers: &mut Workers,
    ) {
        let due = queue.admit(self.last.as_ref().map_or(USUAL_WORK, |it| it.1.work), workers);
        let scene = Scene { view: view.clone(), obstacles: obstacles.clone() };
        self.next = Some(Job {
            scene,
            task: workers.start(async move { sweep(&view, &obstacles).await }),
            due,
        });
    }

    /// Takes the new shape if it is due by this tick, and done. Returns whether there was one.
    pub fn collect(&mut self, tick: u64, queue: &mut ConeQueue) -> bool {
        let is_ready = self
            .next
            .as_ref()
            .is_some_and(|job| job.task.advance(&mut queue.own_work) && job.due <= tick);
        is_ready && self.finish()
    }

    /// Takes the new shape now, however much work is left. Returns whether there was one.
    pub fn finish(&mut self) -> bool {
        let Some(Job { scene, task, .. }) = self.next.take() else { return false };
        self.last = task.finish().map(|swept| (scene, swept));
        true
    }

    /// Applies a floating origin shift.
    pub fn shift(&mut self, worlds: Worlds, offset: Vec3) {
        let scenes = self.last.iter_mut().map(|last| &mut last.0);
        for Scene { view, .. } in scenes.chain(self.next.iter_mut().map(|job| &mut job.scene)) {
            if worlds.has(view.observer.space) {
                view.observer.eyes.position += offset;
            }
        }
    }
}
