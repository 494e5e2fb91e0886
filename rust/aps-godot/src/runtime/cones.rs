//! Keeps each `APSVisionCone` that is on screen up to date, within one shared budget.

use aps_core::ai::Ai;
use aps_core::base::{AiKey, Bounds, Budget, ObjectId, closed_share};
use aps_core::glam::Vec3;
use aps_core::model::{Stance, State};
use aps_core::senses::vision::{ConeSettings, ConeView, DEFAULT_CONE_BUDGET, FloorCone};
use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Runtime, with};
use crate::drawing::{ConeMesh, ConePaint};
use crate::glue::input::Checked;
use crate::level::{Screens, can_cast};
use crate::scene::SceneNode;

/// After a call to `contains`, a cone is kept up to date off screen for this many ticks.
const ASKED_TICKS: u64 = 60;
/// Beliefs change in steps, and the fill follows smoothly at this rate per second.
const FOLLOW_RATE: f32 = 14.0;
/// A fill that is this near to its goal is set to it, so that the mesh stops changing.
const SETTLED: f32 = 0.005;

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
    /// The index of the cone that the budget last ran out on, which goes first on the next tick.
    turn: usize,
}

#[derive(Default)]
struct Cone {
    ai: AiKey,
    node: ConeNode,
    shape: FloorCone,
    asked_until: u64,
    /// The detection progress, smoothed.
    fill: f32,
    /// What the node's mesh shows, or `None` if the mesh is empty. `is_drawn` is whether its shape is current.
    shown: Option<ConePaint>,
    is_drawn: bool,
}

impl Default for ConeNodes {
    fn default() -> Self {
        Self { budget: DEFAULT_CONE_BUDGET, all: IndexMap::default(), turn: 0 }
    }
}

impl ConeNodes {
    pub fn set(&mut self, id: ObjectId, ai: Option<AiKey>, node: ConeNode) {
        let cone = self.all.entry(id).or_default();
        (cone.ai, cone.node) = (ai.unwrap_or_default(), node);
    }

    pub fn remove(&mut self, id: ObjectId) {
        self.all.swap_remove(&id);
    }

    /// Drops every shape, as when the origin has shifted.
    pub(super) fn clear_shapes(&mut self) {
        self.all.values_mut().for_each(|cone| cone.shape = FloorCone::default());
    }
}

/// Changing a mesh emits signals, so that is done outside the runtime.
pub(super) fn run(seconds: f32) -> Checked<()> {
    with(|runtime| runtime.update_cones(seconds))?.into_iter().for_each(ConeMesh::show);
    Ok(())
}

impl Runtime {
    /// Whether a cone covers a position. A cone that has not been kept up to date is traced now.
    pub fn cone_contains(&mut self, node: &SceneNode, position: Vec3, stance: Stance) -> bool {
        let Some(index) = self.cones.all.get_index_of(&node.id()) else { return false };
        self.cones.all[index].asked_until = self.tick + ASKED_TICKS;
        if self.cones.all[index].shape.origin().is_none()
            && can_cast(node.dimension())
            && !self.is_settling()
        {
            let (view, mut budget) = (self.cone_view(index), Budget::UNLIMITED);
            self.update_shape(index, view, &mut budget);
        }
        self.cones.all[index].shape.contains(position, stance)
    }

    /// A cone's colour and fill.
    pub fn cone_look(&self, id: ObjectId) -> Option<(Color, f32)> {
        let cone = self.cones.all.get(&id)?;
        Some((cone.color(self.world.ai(cone.ai)), cone.fill))
    }

    fn update_cones(&mut self, seconds: f32) -> Vec<ConeMesh> {
        let (count, first) = (self.cones.all.len(), self.cones.turn);
        if count == 0 {
            return Vec::new();
        }
        let (screens, mut budget) =
            (self.level.cameras.screens(), self.budget_of(self.cones.budget));
        let update = |place| {
            let index = (first + place) % count;
            if !budget.is_spent() {
                self.cones.turn = index;
            }
            self.update_cone(index, seconds, &screens, &mut budget)
        };
        (0..count).filter_map(update).collect()
    }

    /// Returns the cone's mesh, if that has changed.
    fn update_cone(
        &mut self,
        index: usize,
        seconds: f32,
        screens: &Screens,
        budget: &mut Budget,
    ) -> Option<ConeMesh> {
        let (&id, cone) = self.cones.all.get_index_mut(index)?;
        let (key, is_asked) = (cone.ai, self.tick < cone.asked_until);
        cone.shape.age(seconds);
        cone.follow(self.world.ai(key), seconds);

        let node = SceneNode::present(id)?;
        let is_visible = node.is_visible();
        let shows = |bounds| is_visible && screens.show(&node, bounds);
        let sphere = self.perceivers.actor_position(key).zip(self.world.vision_range(key));
        let may_show =
            sphere.is_some_and(|(at, range)| shows(Bounds::near(at, Vec3::splat(2.0 * range))));
        let view = (may_show || is_asked).then(|| self.cone_view(index)).flatten();
        let is_on_screen = view.as_ref().is_some_and(|view| shows(view.bounds()));
        self.update_shape(index, view.filter(|_| is_on_screen || is_asked), budget);

        let cone = &mut self.cones.all[index];
        let paint = self.world.ai(key).filter(|_| is_on_screen).and_then(|ai| cone.paint(ai));
        let is_current = paint == cone.shown && (cone.is_drawn || paint.is_none());
        (cone.shown, cone.is_drawn) = (paint, true);
        (!is_current).then(|| ConeMesh::new((id, node.dimension()), &cone.shape, paint))
    }

    /// `None` if the cone's AI cannot see. A pause leaves the cone as it is.
    fn cone_view(&mut self, index: usize) -> Option<ConeView> {
        let Cone { ai: key, node, .. } = self.cones.all[index];
        self.world.ai(key).filter(|ai| ai.is_in_play())?;
        let place = (self.view_point(key).ok()?, self.perceivers.actor_position(key)?.y);
        self.world.cone_view(key, place, node.body)
    }

    fn update_shape(&mut self, index: usize, view: Option<ConeView>, budget: &mut Budget) {
        let cone = &mut self.cones.all[index];
        let Some(view) = view else { return cone.shape = FloorCone::default() };
        let mut level = self.level.view(true);
        // A character with no `APSTarget` must not cut a hole in the cone.
        level.querier = self.world.ai(cone.ai).map(Ai::actor);
        if self.world.update_cone(&mut cone.shape, view, &mut level, budget) {
            cone.is_drawn = false;
        }
    }
}

impl Cone {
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
            (self.shape.origin()?, ai.profile().senses.vision.as_ref()?.sense.max_range);
        let distance = match (state_of(ai), ai.leading_belief()) {
            (State::Detected | State::Tracked, _) => f32::MAX,
            (_, Some(belief)) => (belief.position - origin).with_y(0.0).length(),
            (_, None) => 0.0,
        };
        Some(ConePaint { color: self.color(Some(ai)), range, filled: self.fill * distance })
    }
}

/// The state of the AI's attention target.
fn state_of(ai: &Ai) -> State {
    let belief = ai.mind().attention().and_then(|actor| ai.mind().belief(actor));
    belief.map(|belief| belief.state).unwrap_or_default()
}
