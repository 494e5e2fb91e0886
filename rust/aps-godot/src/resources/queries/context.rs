//! `APSEqsContext`, and the values that a game gives for a context.

use aps_core::base::{Name, limits};
use aps_core::query::{ContextPoint, ContextSettings};
use godot::builtin::AnyArray;
use godot::prelude::*;

use crate::glue::class::resource;
use crate::glue::convert::{ToCore, ToEngine};
use crate::glue::input;
use crate::glue::input::Checked;
use crate::glue::kinds::{Listed, NodeSlot};
use crate::glue::origin::Pinned;
use crate::glue::presence::present;
use crate::resources::{blackboard, enums};

resource! {
    /// A name for the position, or positions, that a query's generator and tests are relative to.
    ///
    /// The context `Querier` always exists. `APSEqsQuery.set_context` overrides any context, or
    /// adds a new context.
    pub struct APSEqsContext {
        pub settings: ContextSettings,
    }

    settings {
        /// The name that generators and tests use for this context, such as `Threat`.
        context_name: StringName => settings.name;
        /// Where this context's positions come from.
        kind: enums::ContextKind => settings.kind;
        /// The blackboard entry or the group to read.
        key: StringName => settings.key, if |it| it.settings.kind.has_key();
    }
}

impl Listed for APSEqsContext {
    const LIMIT: usize = limits::CONTEXTS;
}

/// Positions and nodes that a game has given for a context.
#[derive(Clone, Default)]
pub struct ContextValue {
    points: Vec<Pinned>,
    nodes: Vec<NodeSlot>,
}

impl ContextValue {
    /// Takes a `Vector3`, a `Node3D`, or an array of them.
    pub fn parse(what: &str, value: &Variant) -> Checked<Self> {
        Self::from_entries(what, entries_of(value))
    }

    fn from_entries(what: &str, entries: Vec<Variant>) -> Checked<Self> {
        if entries.len() > limits::CANDIDATES {
            return Err(format!("{what} holds at most {} entries", limits::CANDIDATES));
        }
        let mut given = Self::default();
        for entry in entries {
            match entry.try_to() {
                Ok(point) => given.points.push(Pinned::at(input::vector(what, point)?)),
                Err(_) => {
                    let node = input::object::<Node3D>(what, &entry)
                        .map_err(|problem| format!("{problem}; a Vector3 will also do"))?;
                    given.nodes.push(NodeSlot::of(Some(node.to_core())));
                }
            }
        }
        Ok(given)
    }

    /// Reads a blackboard entry. Unusable values, such as freed nodes, are left out.
    pub fn on_blackboard(board: &Variant, key: &Name) -> Self {
        let mut entries = entries_of(&blackboard::read(board, &key.to_engine()));
        entries.retain(|entry| Self::from_entries("", vec![entry.clone()]).is_ok());
        Self::from_entries("", entries).unwrap_or_default()
    }

    /// The current positions, each with its node if it has one. Nodes outside the tree are left
    /// out.
    pub fn points(&self) -> Vec<ContextPoint> {
        let of_node = |node: &NodeSlot| {
            Some(ContextPoint::of(node.0?, input::position_of("", &present(node.0?)?).ok()?, None))
        };
        let of_nodes = self.nodes.iter().filter_map(of_node);
        self.points.iter().map(|point| ContextPoint::at(point.get())).chain(of_nodes).collect()
    }
}

fn entries_of(value: &Variant) -> Vec<Variant> {
    match value.get_type() {
        VariantType::ARRAY => value.to::<AnyArray>().iter_shared().collect(),
        VariantType::PACKED_VECTOR3_ARRAY => {
            value.to::<PackedVector3Array>().as_slice().iter().map(ToGodot::to_variant).collect()
        }
        _ => vec![value.clone()],
    }
}
