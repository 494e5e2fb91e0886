//! Which collision layers count as walls in a game that has not said.

use crate::sim::*;

fn walls(fixed: u32, animated: u32, names: &[&str]) -> u32 {
    let names = LayerNames::read(names.iter().map(|it| it.to_string()));
    SceneryLayers { fixed, animated }.walls(names)
}

#[test]
fn layer_1_is_the_walls_if_scenery_is_on_it_or_there_is_none() {
    assert_eq!(walls(0b10001, 0b100, &[]), 1);
    assert_eq!(walls(0, 0, &[]), 1);
}

#[test]
fn otherwise_the_walls_are_every_layer_with_scenery() {
    assert_eq!(walls(0b10000, 0b1000, &[]), 0b11000);
    assert_eq!(
        walls(0b10000, 1, &[]),
        0b10001,
        "a lift on layer 1 does not hide the ground's layer"
    );
    assert_eq!(walls(0b10100, 0, &["player", "", "Invisible Walls"]), 0b10000);
}

#[test]
fn a_layer_that_is_plainly_named_as_walls_always_counts() {
    for name in
        ["wall", "Walls", "WORLD", "obstacles", "Static Geometry", "levelCollision", "walls_2"]
    {
        assert_eq!(walls(1, 0, &["", name]), 0b11, "{name}");
    }
    for name in
        ["invisible_walls", "WallJump", "world_boundary", "player", "enemy_walls", "ground", ""]
    {
        assert_eq!(walls(0b11, 0, &["", name]), 1, "{name}");
    }
}
