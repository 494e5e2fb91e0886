//! Keeps each `APSVisionCone` that is on screen up to date, within one shared budget.

use aps_core::ai::Ai;
use aps_core::base::{AiKey, Bounds, ObjectId, Pose, Worlds, closed_share};
use aps_core::glam::Vec3;
use aps_core::model::{Stance, State};
use aps_core::senses::vision::{ConeQueue, ConeSettings, ConeView, DEFAULT_CONE_BUDGET, FloorCone};
use godot::classes::Engine;
use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Runtime, with};
use crate::drawing::{ConeMesh, ConePaint, ConePlace};
use crate::glue::input::Checked;
use crate::level::nodes::SceneNode;
use crate::level::{COLLIDERS_KEPT_TICKS, NearObstacles, Screens, can_cast};

/// After a call to `contains`, a cone is kept up to date off screen for this many ticks.
const ASKED_TICKS: u64 = 60;
/// Beliefs change in steps, and the fill follows smoothly at this rate per second.
const FOLLOW_RATE: f32 = 14.0;
/// A fill that is this near to its goal is set to it, so that the mesh stops changing.
const SETTLED: f32 = 0.005;

/// Metres above someone's feet.
const KNEE: f32 = 0.5;

/// A fill reaches this many times vision's range at most.
const OVERFULL: f32 = 1e3;

/// What an `APSVisionCone` is set to.
#[derive(Clone, Copy)]
pub struct ConeNode {
    pub body: ConeSettings,
    pub calm: Color,
    pub suspicious: Color,
    pub detected: Color,
    pub searching: Color,
}

impl Default for ConeNode {
    fn default() -> Self {
        let [calm, suspicious, detected, searching] =
            [0x8fb4e8ff, 0xffc94dff, 0xff5a5fff, 0xc792ffff]
                .map(|rgba| Color::from_u32_rgba(rgba, ColorChannelOrder::RGBA));
        Self { body: ConeSettings::default(), calm, suspicious, detected, searching }
    }
}

pub struct ConeNodes {
    pub budget: u32,

    all: IndexMap<ObjectId, Cone, FxBuildHasher>,
    queue: ConeQueue,
}

#[derive(Default)]
struct Cone {
    ai: AiKey,
    node: ConeNode,
    /// Kept, since finding a node by its id is slow.
    scene_node: Option<SceneNode>,
    shape: FloorCone,
    near: NearObstacles,
    asked_until: u64,
    /// The last tick on which the shape was up to date, or was started.
    current_on: u64,
    /// The version of the level's colliders that the shape was last held against, and on which tick.
    checked_version: u64,
    checked_on: u64,
    /// The eyes as this tick began, while the cone is on screen.
    eyes: Option<Pose>,
    /// Where the node is, while it has a mesh.
    place: Option<ConePlace>,
    /// The detection progress, smoothed.
    fill: f32,
    /// What the node's mesh shows, or `None` if the mesh is empty. `is_drawn` is whether its shape is current.
    shown: Option<ConePaint>,
    is_drawn: bool,
}

impl Default for ConeNodes {
    fn default() -> Self {
        Self { budget: DEFAULT_CONE_BUDGET, all: IndexMap::default(), queue: ConeQueue::default() }
    }
}

impl ConeNodes {
    pub fn set(&mut self, id: ObjectId, ai: Option<AiKey>, node: ConeNode) {
        let cone = self.all.entry(id).or_default();
        cone.scene_node = SceneNode::alive(id);
        (cone.ai, cone.node) = (ai.unwrap_or_default(), node);
    }

    pub fn remove(&mut self, id: ObjectId) {
        self.all.swap_remove(&id);
    }

    /// Applies a floating origin shift.
    pub(super) fn shift(&mut self, worlds: Worlds, offset: Vec3) {
        for cone in self.all.values_mut() {
            cone.shape.shift(worlds, offset);
            (cone.eyes, cone.is_drawn) = (None, false);
        }
    }
}

/// Changing a mesh emits signals, so that is done outside the runtime.
pub(super) fn run(seconds: f32) -> Checked<()> {
    with(|runtime| runtime.update_cones(seconds))?.into_iter().for_each(ConeMesh::show);
    Ok(())
}

/// Moves each cone with its guard. Call this on each frame.
pub(super) fn glide() {
    with(Runtime::place_cones).into_iter().flatten().for_each(|(place, node)| place.apply(node));
}

impl Runtime {
    /// Whether a cone covers a position. A cone that has not been kept up to date is worked out now.
    pub fn cone_contains(&mut self, node: &SceneNode, position: Vec3, stance: Stance) -> bool {
        let Some(index) = self.cones.all.get_index_of(&node.id()) else { return false };
        self.cones.all[index].asked_until = self.tick + ASKED_TICKS;
        if self.cones.all[index].shape.shape().is_none()
            && can_cast(node.dimension())
            && !self.is_settling()
            && let Some(view) = self.cone_view(index)
        {
            self.start_cone(index, view, true);
            let cone = &mut self.cones.all[index];
            cone.is_drawn &= !cone.shape.finish();
        }
        let eyes = self.eyes_in_play(self.cones.all[index].ai);
        let shape = &self.cones.all[index].shape;
        let holds = |point| {
            shape.contains(point, stance, eyes.map(|it| shape.glide(it)).unwrap_or_default())
        };
        // Seen from the side, feet are on the cone's very edge.
        let is_side_on = node.dimension().is_flat() && crate::glue::pixels::is_side_on();
        holds(position) || (is_side_on && holds(position + Vec3::NEG_Z * KNEE))
    }

    /// A cone's colour and fill.
    pub fn cone_look(&self, id: ObjectId) -> Option<(Color, f32)> {
        let cone = self.cones.all.get(&id)?;
        Some((cone.color(self.world.ai(cone.ai)), cone.fill))
    }

    /// Returns the meshes that have changed.
    fn update_cones(&mut self, seconds: f32) -> Vec<ConeMesh> {
        let (mut views, mut meshes, mut spaces) = (Vec::new(), Vec::new(), Vec::new());
        let screens = (!self.cones.all.is_empty()).then(|| self.level.cameras.screens());
        for (index, screens) in (0..self.cones.all.len()).zip(screens.iter().cycle()) {
            let view = self.wanted_view(index, screens);
            meshes.extend(self.redraw(index, view.is_some(), seconds));
            spaces.extend(view.as_ref().map(ConeView::space).filter(|it| !spaces.contains(it)));
            views.extend(view.map(|view| (index, view)));
        }
        if !self.is_settling() {
            let is_paused =
                !views.is_empty() && self.tree.as_ref().is_some_and(|it| it.is_paused());
            self.level.watch_colliders(self.tick, &spaces, is_paused);
            self.start_cones(views);
        }
        meshes
    }

    /// What a cone should show, unless it is off screen and nobody asks about it.
    fn wanted_view(&mut self, index: usize, screens: &Screens) -> Option<ConeView> {
        let cone = &mut self.cones.all[index];
        let (key, is_asked) = (cone.ai, self.tick < cone.asked_until);
        cone.eyes = None;
        let node = cone.present_node()?;
        let is_visible = node.is_visible();
        let shows = |bounds| is_visible && screens.show(&node, bounds);
        let (at, range) = self.perceivers.actor_position(key).zip(self.world.vision_range(key))?;
        let is_guard_shown = shows(Bounds::near(at, Vec3::ZERO));
        let may_show = is_guard_shown || shows(Bounds::near(at, Vec3::splat(2.0 * range)));
        let view = (may_show || is_asked).then(|| self.cone_view(index))??;
        let is_on_screen = is_guard_shown || (may_show && shows(view.bounds()));
        self.cones.all[index].eyes = is_on_screen.then(|| view.pose());
        (is_on_screen || is_asked).then_some(view)
    }

    /// `None` if the cone's AI cannot see. A pause leaves the cone as it is.
    fn cone_view(&mut self, index: usize) -> Option<ConeView> {
        let Cone { ai: key, node, .. } = self.cones.all[index];
        let place = (self.eyes_in_play(key)?, self.perceivers.actor_position(key)?.y);
        self.world.cone_view(key, place, node.body, &self.level.view(false))
    }

    /// Returns the cone's mesh, if that has changed.
    fn redraw(&mut self, index: usize, is_wanted: bool, seconds: f32) -> Option<ConeMesh> {
        let cone = &mut self.cones.all[index];
        if !is_wanted {
            (cone.shape, cone.near) = Default::default();
        }
        let ai = self.world.ai(cone.ai);
        cone.is_drawn &= !cone.shape.collect(self.tick, &mut self.cones.queue);
        cone.follow(ai, seconds);
        let paint = ai.filter(|_| cone.eyes.is_some()).and_then(|ai| cone.paint(ai));
        let is_current = paint == cone.shown && (cone.is_drawn || paint.is_none());
        (cone.shown, cone.is_drawn) = (paint, true);
        let node = (!is_current).then(|| cone.present_node())??;
        cone.place = cone.place_for(cone.eyes);
        let shape = cone.shape.shape().map(|it| it.0);
        Some(ConeMesh::new(node, shape.zip(paint).zip(cone.place)))
    }

    /// Starts on the cones that are out of date, the worst first, until the budget is spent.
    fn start_cones(&mut self, views: Vec<(usize, ConeView)>) {
        self.cones.queue.begin(self.tick, self.cones.budget, &self.world.workers);
        let mut waiting = Vec::new();
        for (index, view) in views {
            let cone = &mut self.cones.all[index];
            let error = cone.shape.error(&view);
            let is_checked = cone.checked_version == self.level.colliders.version
                && self.tick < cone.checked_on + COLLIDERS_KEPT_TICKS / 2;
            if cone.shape.is_busy() {
                continue;
            } else if error.is_none() && is_checked {
                cone.current_on = self.tick;
                continue;
            }
            waiting.push((FloorCone::urgency(error, self.tick - cone.current_on), index, view));
        }
        waiting.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, index, view) in waiting {
            if self.cones.queue.has_room() {
                self.start_cone(index, view, false);
            }
        }
    }

    fn start_cone(&mut self, index: usize, view: ConeView, at_once: bool) {
        let obstacles = self.level.obstacles(&view, at_once, &mut self.cones.all[index].near);
        let ConeNodes { all, queue, .. } = &mut self.cones;
        let (Some(obstacles), cone) = (obstacles, &mut all[index]) else { return };
        (cone.checked_version, cone.checked_on) = (self.level.colliders.version, self.tick);
        cone.current_on = self.tick;
        if cone.shape.error(&view).is_some() || !cone.shape.shows(&obstacles) {
            queue.delay(self.level.colliders.take_work_ahead());
            cone.shape.start(view, obstacles, queue, &mut self.world.workers);
        }
    }

    /// The cones that must move, to be where their guards are drawn.
    fn place_cones(&mut self) -> Vec<(ConePlace, SceneNode)> {
        let mut moved = Vec::new();
        let mut fraction = None;
        for index in 0..self.cones.all.len() {
            let Cone { ai, eyes: before, place: Some(_), .. } = self.cones.all[index] else {
                continue;
            };
            let Some(now) = self.eyes_in_play(ai) else { continue };
            let fraction = *fraction.get_or_insert_with(|| self.share_of_tick_drawn());
            // A 2D cone is drawn with its guard's transform, so the engine interpolates it.
            let is_flat = self.world.ai(ai).is_some_and(|it| it.space().is_flat());
            let eyes = before.filter(|_| !is_flat).map_or(now, |before| Pose {
                position: before.position.lerp(now.position, fraction),
                rotation: before.rotation.lerp(now.rotation, fraction),
            });
            let cone = &mut self.cones.all[index];
            let place = cone.place_for(Some(eyes));
            if std::mem::replace(&mut cone.place, place) != place || is_flat {
                moved.extend(place.zip(cone.present_node()));
            }
        }
        moved
    }

    /// Physics interpolation draws a guard part way through its last move.
    fn share_of_tick_drawn(&self) -> f32 {
        match self.tree.as_ref().is_some_and(|tree| tree.is_physics_interpolation_enabled()) {
            true => Engine::singleton().get_physics_interpolation_fraction() as f32,
            false => 1.0,
        }
    }
}

impl Cone {
    fn present_node(&self) -> Option<SceneNode> {
        self.scene_node.as_ref().filter(|node| node.is_present()).cloned()
    }

    fn place_for(&self, eyes: Option<Pose>) -> Option<ConePlace> {
        let glide = self.shape.glide(eyes?);
        let (shape, origin) = self.shape.shape()?;
        Some(ConePlace { origin, glide, slope: shape.slope })
    }

    fn color(&self, ai: Option<&Ai>) -> Color {
        match ai.filter(|ai| ai.is_in_play()).map(state_of).unwrap_or_default() {
            State::Suspected => self.node.suspicious,
            State::Detected | State::Tracked => self.node.detected,
            State::Lost => self.node.searching,
            _ => self.node.calm,
        }
    }

    fn follow(&mut self, ai: Option<&Ai>, seconds: f32) {
        let ai = ai.filter(|ai| state_of(ai) != State::Remembered);
        let goal = ai.map_or(0.0, |ai| ai.detection_progress(None));
        self.fill += (goal - self.fill) * closed_share(FOLLOW_RATE, seconds);
        if (goal - self.fill).abs() < SETTLED {
            self.fill = goal;
        }
    }

    /// The fill reaches the place where the AI believes its target to be at the moment of detection.
    fn paint(&self, ai: &Ai) -> Option<ConePaint> {
        let (origin, range) =
            (self.shape.shape()?.1, ai.profile().senses.vision.as_ref()?.sense.max_range);
        let distance = match (state_of(ai), ai.leading_belief()) {
            (State::Detected | State::Tracked, _) => f32::MAX,
            (_, Some(belief)) => (belief.position - origin).with_y(0.0).length(),
            (_, None) => 0.0,
        };
        Some(ConePaint {
            color: self.color(Some(ai)),
            range,
            filled: (self.fill * distance).min(OVERFULL * range),
        })
    }
}

/// The state of the AI's attention target.
fn state_of(ai: &Ai) -> State {
    let belief = ai.mind().attention().and_then(|actor| ai.mind().belief(actor));
    belief.map(|belief| belief.state).unwrap_or_default()
}
