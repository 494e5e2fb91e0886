//! Draws AIs over the running game.

use aps_core::sketch::Sketch;
use aps_core::{AiKey, ObjectId};
use godot::classes::Viewport;
use godot::prelude::*;
use indexmap::IndexMap;

use crate::drawing;
use crate::glue::convert::{ToCore, name_of, object};
use crate::glue::input::Checked;
use crate::level::{is_present, space_of};
use crate::runtime::{Runtime, with};

const CANVAS: &str = "APSDebugDraw";
/// More AIs than this in one view could not be read, and would slow the game to a crawl.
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
        (runtime.sketch_views(played), std::mem::take(&mut runtime.debugging.overlay.canvases))
    })?;
    let show = |(viewport, sketch): (ObjectId, Sketch)| {
        Some(drawing::show(&mut object(viewport)?, CANVAS, &sketch, None).to_core())
    };
    let canvases: Vec<_> = sketches.into_iter().filter_map(show).collect();
    let unused = old.into_iter().filter(|canvas| !canvases.contains(canvas));
    unused.filter_map(object::<Node>).for_each(Gd::free);
    with(|runtime| runtime.debugging.overlay.canvases = canvases)
}

impl Runtime {
    /// A sketch for each viewport that has AIs or searches to draw.
    fn sketch_views(&mut self, played: f32) -> Vec<(ObjectId, Sketch)> {
        let subjects = self.census.drawn.clone();
        let ripples = self.world.ripples.take();
        let (is_everything, drawn) = (self.debugging.overlay.shows_everyone, &self.searching.drawn);
        let searches = self.world.searches.keys().filter(|id| is_everything || drawn.contains(*id));
        let searches: Vec<_> = searches.copied().collect();
        if subjects.is_empty() && searches.is_empty() {
            return Vec::new();
        }
        self.world.ripples.insert(ripples.unwrap_or_default()).age(played);

        let mut views = IndexMap::<ObjectId, Vec<(AiKey, Gd<Node3D>)>>::new();
        for key in subjects {
            if let Some(node) = self.perceivers.get(key).map(|perceiver| &perceiver.node)
                && let Some(viewport) = is_present(node).then(|| node.get_viewport()).flatten()
            {
                views.entry(viewport.to_core()).or_default().push((key, node.clone()));
            }
        }
        let mut sketches: IndexMap<_, _> = views
            .into_iter()
            .map(|(viewport, ais)| (viewport, self.sketch(viewport, ais)))
            .collect();
        for search in searches {
            if let Some(viewport) = self.leader_of(search).and_then(|node| node.get_viewport()) {
                self.world.draw_search(search, sketches.entry(viewport.to_core()).or_default());
            }
        }
        sketches.into_iter().collect()
    }

    fn sketch(&mut self, viewport: ObjectId, mut ais: Vec<(AiKey, Gd<Node3D>)>) -> Sketch {
        if let Some(camera) = object::<Viewport>(viewport).and_then(|view| view.get_camera_3d()) {
            let camera = camera.get_global_position();
            ais.sort_by_cached_key(|(_, node)| {
                node.get_global_position().distance_to(camera).to_bits()
            });
        }
        let mut sketch = Sketch::default();
        if let (Some(ripples), Some((_, node))) = (&self.world.ripples, ais.first()) {
            ripples.draw(space_of(node), &mut sketch);
        }
        for &(key, _) in ais.iter().take(MOST_DRAWN) {
            if let Ok(eyes) = self.view_point(key) {
                self.world.draw_ai(key, eyes, &name_of, &mut sketch);
            }
        }
        sketch
    }
}
