//! The values that a game gives for a context.

use aps_core::base::{ActorId, Name, ObjectId, SpaceId, limits};
use aps_core::glam::Vec3;
use aps_core::query::ContextPoint;
use godot::builtin::AnyArray;
use godot::prelude::*;

use crate::glue::convert::{ToCore, ToEngine};
use crate::glue::dimension::Dimension;
use crate::glue::input;
use crate::glue::input::Checked;
use crate::glue::origin::Pinned;
use crate::level::nodes::SceneNode;
use crate::resources::blackboard;

/// Positions and nodes that a game has given for a context.
#[derive(Clone, Default)]
pub struct ContextValue {
    points: Vec<Pinned>,
    nodes: Vec<ObjectId>,
}

impl ContextValue {
    /// Takes a position or a node of this dimension, or an array of them.
    pub fn parse(what: &str, value: &Variant, dimension: Dimension) -> Checked<Self> {
        Self::from_entries(what, &entries_of(value), dimension)
    }

    fn from_entries(what: &str, entries: &[Variant], dimension: Dimension) -> Checked<Self> {
        if entries.len() > limits::CANDIDATES {
            return Err(format!("{what} holds at most {} entries", limits::CANDIDATES));
        }
        let mut given = Self::default();
        entries.iter().try_for_each(|entry| match dimension {
            Dimension::Two => given.add::<Vector2, Node2D>(what, entry, "Vector2"),
            Dimension::Three => given.add::<Vector3, Node3D>(what, entry, "Vector3"),
        })?;
        Ok(given)
    }

    fn add<V, N>(&mut self, what: &str, entry: &Variant, vector_name: &str) -> Checked<()>
    where
        V: FromGodot + ToCore<Core = Vec3> + std::fmt::Display,
        N: GodotClass,
    {
        match entry.try_to::<V>() {
            Ok(point) => self.points.push(Pinned::at(input::vector(what, point)?)),
            Err(_) => {
                let node = input::object::<N>(what, entry)
                    .map_err(|problem| format!("{problem}; a {vector_name} will also do"))?;
                self.nodes.push(node.to_core());
            }
        }
        Ok(())
    }

    /// Reads a blackboard entry. Unusable values, such as freed nodes, are left out.
    pub fn on_blackboard(
        board: &Variant,
        actor: ActorId,
        key: &Name,
        dimension: Dimension,
    ) -> Self {
        let mut entries = entries_of(&blackboard::read(board, actor, &key.to_engine()));
        entries
            .retain(|entry| Self::from_entries("", std::slice::from_ref(entry), dimension).is_ok());
        Self::from_entries("", &entries, dimension).unwrap_or_default()
    }

    /// The current positions, each with its node if it has one. Nodes outside the tree are left
    /// out.
    pub fn points(&self, space: SpaceId) -> Vec<ContextPoint> {
        let of_node = |&node: &ObjectId| {
            Some(ContextPoint::of(node, SceneNode::present(node)?.position("").ok()?, None))
        };
        let of_nodes = self.nodes.iter().filter_map(of_node);
        self.points.iter().map(|point| ContextPoint::at(point.get(space))).chain(of_nodes).collect()
    }
}

fn entries_of(value: &Variant) -> Vec<Variant> {
    match value.get_type() {
        VariantType::ARRAY => value.to::<AnyArray>().iter_shared().collect(),
        VariantType::PACKED_VECTOR2_ARRAY => {
            value.to::<PackedVector2Array>().as_slice().iter().map(ToGodot::to_variant).collect()
        }
        VariantType::PACKED_VECTOR3_ARRAY => {
            value.to::<PackedVector3Array>().as_slice().iter().map(ToGodot::to_variant).collect()
        }
        _ => vec![value.clone()],
    }
}
