//! Works out which collision layers hold a level's walls, for a game that has not said.

use heck::ToSnakeCase;

/// The words that name a layer as walls.
const WALL_WORDS: [&str; 18] = [
    "wall",
    "world",
    "obstacle",
    "environment",
    "terrain",
    "scenery",
    "level",
    "geometry",
    "static",
    "solid",
    "building",
    "map",
    "tilemap",
    "env",
    "door",
    "structure",
    "occluder",
    "cover",
];
/// The words that may stand beside those, and leave their meaning as it is.
const PLAIN_WORDS: [&str; 9] =
    ["and", "collision", "collider", "layer", "body", "bodies", "floor", "ground", "tile"];
/// The words that name a layer as stopping only movement.
const UNSEEN_WORDS: [&str; 6] = ["invisible", "clip", "bound", "boundary", "boundaries", "border"];

/// What a project's names for its collision layers say.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LayerNames {
    walls: u32,
    unseen: u32,
}

impl LayerNames {
    /// `names` starts with layer 1's.
    pub fn read(names: impl IntoIterator<Item = String>) -> Self {
        let mut read = Self::default();
        for (layer, name) in (0..u32::BITS).zip(names) {
            let name = name.to_snake_case();
            let words = || name.split('_').map(|it| it.trim_end_matches(char::is_numeric));
            let is_in = |list: &[&str], word: &str| {
                list.contains(&word) || word.strip_suffix('s').is_some_and(|it| list.contains(&it))
            };
            let is_plain = |it: &str| it.is_empty() || is_in(&PLAIN_WORDS, it);
            let is_walls = words().any(|it| is_in(&WALL_WORDS, it))
                && words().all(|it| is_in(&WALL_WORDS, it) || is_plain(it));
            read.walls |= u32::from(is_walls) << layer;
            read.unseen |= u32::from(words().any(|it| is_in(&UNSEEN_WORDS, it))) << layer;
        }
        read
    }
}

/// The collision layers that one world's scenery is on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SceneryLayers {
    /// The layers of floors, walls and tiles.
    pub fixed: u32,
    /// The layers of doors, lifts and moving platforms.
    pub animated: u32,
}

impl SceneryLayers {
    /// Layer 1 if fixed scenery is on it, or else the layers of all scenery that can be seen, and in
    /// either case the layers that are named as walls. One lift that was left on layer 1 does not
    /// make it the walls' layer.
    pub fn walls(self, names: LayerNames) -> u32 {
        let seen = (self.fixed | self.animated) & !names.unseen;
        names.walls | if self.fixed & seen & 1 != 0 || seen == 0 { 1 } else { seen }
    }
}
