//! What a project's settings say about the layers that its walls are on.

use aps_core::physics::{LayerNames, SceneryLayers};
use godot::classes::ProjectSettings;
use godot::prelude::*;
use godot::register::info::PropertyHint;

use crate::glue::class::Kind;
use crate::glue::dimension::Dimension;
use crate::glue::engine::{SettingsWatch, add_setting};
use crate::glue::input::{self, ErrorOnce};
use crate::glue::numbers::Layers;

fn setting_of(dimension: Dimension) -> &'static str {
    dimension.choose("aps/2d/wall_layers", "aps/3d/wall_layers")
}

/// Adds the project settings. Call this once, as the library loads.
pub fn add_wall_settings() {
    for dimension in Dimension::BOTH {
        let hint =
            dimension.choose(PropertyHint::LAYERS_2D_PHYSICS, PropertyHint::LAYERS_3D_PHYSICS);
        add_setting(setting_of(dimension), 0.to_variant(), hint, "");
    }
}

/// One dimension's settings.
#[derive(Default)]
struct Walls {
    /// 0 is automatic.
    chosen: u32,
    names: LayerNames,
    bad_value: ErrorOnce,
}

#[derive(Default)]
pub(super) struct WallSettings {
    in_2d: Walls,
    in_3d: Walls,
    watch: SettingsWatch,
}

impl WallSettings {
    /// Reads the settings if any may have changed, and returns whether it did.
    pub fn update(&mut self) -> bool {
        let has_changed = self.watch.has_changed();
        if has_changed {
            self.in_2d.read(Dimension::Two);
            self.in_3d.read(Dimension::Three);
        }
        has_changed
    }

    /// The layers that walls are on, in a world with this scenery. `unlisted` has the layers of
    /// floors that no node shows.
    pub fn layers(&self, is_flat: bool, scenery: SceneryLayers, unlisted: u32) -> u32 {
        match if is_flat { &self.in_2d } else { &self.in_3d } {
            Walls { chosen: 0, names, .. } => scenery.walls(*names) | unlisted,
            Walls { chosen, .. } => *chosen,
        }
    }
}

impl Walls {
    fn read(&mut self, dimension: Dimension) {
        let (settings, name) = (ProjectSettings::singleton(), setting_of(dimension));
        let get = |name: &str| {
            settings.has_setting(name).then(|| settings.get_setting_with_override(name))
        };
        let parse = |value: Variant| {
            let wrong = |_| format!("it must be a whole number, not {}", input::describe(&value));
            value.try_to::<Layers>().map_err(wrong)?.accept("it")
        };
        let chosen = get(name).map_or(Ok(0), parse);
        self.chosen = self.bad_value.check(|| name.into(), chosen).unwrap_or_default();
        let group = dimension.choose("2d_physics", "3d_physics");
        let name_of = |layer| get(&format!("layer_names/{group}/layer_{layer}"));
        let names = (1..=u32::BITS).map(|it| name_of(it).map(|it| it.to_string()));
        self.names = LayerNames::read(names.map(Option::unwrap_or_default));
    }
}
