//! Draws AIs over the running game.

use aps_core::base::sketch::Sketch;
use aps_core::base::{AiKey, ObjectId};
use godot::classes::Viewport;
use godot::prelude::*;
use indexmap::IndexMap;

use crate::drawing;
use crate::glue::convert::{ToCore, name_of, object};
use crate::glue::dimension::Dimension;
use crate::glue::input::Checked;
use crate::level::camera_position;
use crate::level::nodes::SceneNode;
use crate::runtime::searches::leader_of;
use crate::runtime::{Runtime, with};

/// More AIs than this in one view would be unreadable, and would make the game very slow.
const MOST_DRAWN: usize = 32;

/// A viewport, and which of its two worlds.
type View = (ObjectId, Dimension);

#[derive(Default)]
pub struct Overlay {
    pub shows_everyone: bool,
    /// The `APSPerception` that the editor's Debugger wants drawn.
    pub selected: Option<ObjectId>,
    canvases: Vec<ObjectId>,
}

impl Overlay {
    pub fn shows(&self, node: ObjectId) -> bool {
        self.shows_everyone || self.selected == Some(node)
    }
}

/// `played` is the game time that this tick took.
pub fn draw(played: f32) -> Checked<()> {
    let (sketches, old) = with(|runtime| {
        (sketch_views(runtime, played), std::mem::take(&mut runtime.debugging.overlay.canvases))
    })?;
    let show = |((viewport, dimension), sketch): (View, Sketch)| {
        let name = &dimension.name("APSDebugDraw").to_string();
        Some(drawing::show(&mut object(viewport)?, name, &sketch, dimension, None).to_core())
    };
    let canvases: Vec<_> = sketches.into_iter().filter_map(show).collect();
    let unused = old.into_iter().filter(|canvas| !canvases.contains(canvas));
    unused.filter_map(object::<Node>).for_each(Gd::free);
    with(|runtime| runtime.debugging.overlay.canvases = canvases)
}

/// A sketch for each viewport that has AIs, searches or trails to draw.
fn sketch_views(runtime: &mut Runtime, played: f32) -> Vec<(View, Sketch)> {
    let subjects = runtime.perceivers.drawn();
    let recent_sounds = runtime.world.recent_sounds.take();
    let is_everything = runtime.debugging.overlay.shows_everyone;
    let searches =
        runtime.world.searches.keys().filter(|id| is_everything || runtime.searches.is_drawn(**id));
    let searches: Vec<_> = searches.copied().collect();
    let trails = runtime.trails.drawn(is_everything);
    if subjects.is_empty() && searches.is_empty() && trails.is_empty() {
        return Vec::new();
    }
    runtime.world.recent_sounds.insert(recent_sounds.unwrap_or_default()).age(played);

    let mut views = IndexMap::<View, Vec<(AiKey, SceneNode)>>::new();
    for key in subjects {
        if let Some(node) = runtime.perceivers.get(key).map(|perceiver| perceiver.node())
            && let Some(view) = node.is_present().then(|| view_of(node)).flatten()
        {
            views.entry(view).or_default().push((key, node.clone()));
        }
    }
    let mut sketches: IndexMap<_, _> =
        views.into_iter().map(|(view, ais)| (view, sketch_ais(runtime, view, ais))).collect();
    for search in searches {
        if let Some(view) = leader_of(runtime, search).and_then(view_of) {
            runtime.world.draw_search(search, sketches.entry(view).or_default());
        }
    }
    for trail in trails {
        if let Some(view) = view_of(&trail) {
            let actor = runtime.level.pawn_or_self(&trail).id();
            let sketch = sketches.entry(view).or_default();
            runtime.world.draw_trail(actor, trail.space(), sketch);
        }
    }
    sketches.into_iter().collect()
}

fn view_of(node: &SceneNode) -> Option<View> {
    Some((node.get_viewport()?.to_core(), node.dimension()))
}

fn sketch_ais(
    runtime: &mut Runtime,
    (viewport, dimension): View,
    mut ais: Vec<(AiKey, SceneNode)>,
) -> Sketch {
    if let Some(camera) =
        object::<Viewport>(viewport).and_then(|view| camera_position(&view, dimension))
    {
        ais.sort_by_cached_key(|(_, node)| {
            node.position("").map(|at| at.distance(camera).to_bits())
        });
    }
    let mut sketch = Sketch::default();
    if let (Some(recent_sounds), Some((_, node))) = (&runtime.world.recent_sounds, ais.first()) {
        recent_sounds.draw(node.space(), &mut sketch);
    }
    for &(key, _) in ais.iter().take(MOST_DRAWN) {
        if let Ok(eyes) = runtime.view_point(key) {
            runtime.world.draw_ai(key, eyes, &name_of, &mut sketch);
        }
    }
    sketch
}
