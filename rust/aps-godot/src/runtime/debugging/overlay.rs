//! Draws AIs over the running game.

use aps_core::base::sketch::Sketch;
use aps_core::base::{AiKey, ObjectId};
use godot::classes::Viewport;
use godot::prelude::*;
use indexmap::IndexMap;

use crate::drawing;
use crate::glue::convert::{ToCore, name_of, object};
use crate::glue::input::Checked;
use crate::runtime::searches::leader_of;
use crate::runtime::{Runtime, with};
use crate::scene3d::{SceneNode, camera_position};

const CANVAS: &str = "APSDebugDraw";
/// More AIs than this in one view would be unreadable, and would make the game very slow.
const MOST_DRAWN: usize = 32;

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
    let show = |(viewport, sketch): (ObjectId, Sketch)| {
        Some(drawing::show(&mut object(viewport)?, CANVAS, &sketch, None).to_core())
    };
    let canvases: Vec<_> = sketches.into_iter().filter_map(show).collect();
    let unused = old.into_iter().filter(|canvas| !canvases.contains(canvas));
    unused.filter_map(object::<Node>).for_each(Gd::free);
    with(|runtime| runtime.debugging.overlay.canvases = canvases)
}

/// A sketch for each viewport that has AIs, searches or trails to draw.
fn sketch_views(runtime: &mut Runtime, played: f32) -> Vec<(ObjectId, Sketch)> {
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

    let mut views = IndexMap::<ObjectId, Vec<(AiKey, SceneNode)>>::new();
    for key in subjects {
        if let Some(node) = runtime.perceivers.get(key).map(|perceiver| perceiver.node())
            && let Some(viewport) = node.is_present().then(|| node.get_viewport()).flatten()
        {
            views.entry(viewport.to_core()).or_default().push((key, node.clone()));
        }
    }
    let mut sketches: IndexMap<_, _> = views
        .into_iter()
        .map(|(viewport, ais)| (viewport, sketch_ais(runtime, viewport, ais)))
        .collect();
    for search in searches {
        if let Some(viewport) = leader_of(runtime, search).and_then(|node| node.get_viewport()) {
            runtime.world.draw_search(search, sketches.entry(viewport.to_core()).or_default());
        }
    }
    for trail in trails {
        if let Some(viewport) = trail.get_viewport() {
            let actor = runtime.level.pawn_or_self(&trail).id();
            let sketch = sketches.entry(viewport.to_core()).or_default();
            runtime.world.draw_trail(actor, trail.space(), sketch);
        }
    }
    sketches.into_iter().collect()
}

fn sketch_ais(
    runtime: &mut Runtime,
    viewport: ObjectId,
    mut ais: Vec<(AiKey, SceneNode)>,
) -> Sketch {
    if let Some(camera) = object::<Viewport>(viewport).and_then(|view| camera_position(&view)) {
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
