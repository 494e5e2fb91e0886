//! A property that names a node, and reads null once that node is freed.

use aps_core::ObjectId;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::{Export, Var};

use super::convert::{ToCore, object};
use super::input::{self, Checked};

/// Its getter is typed, but its setter takes a `Variant`, for the reason given at [`input::object`].
#[derive(Clone, Copy, Default)]
pub struct NodeSlot(pub Option<ObjectId>);

impl NodeSlot {
    pub fn get(self) -> Option<Gd<Node3D>> {
        self.0.and_then(object)
    }

    /// Stores the value if it is a live node or null and `thread` allows it, and says whether it did.
    pub fn assign(&mut self, call: &str, thread: Checked<()>, value: &Variant) -> bool {
        input::answer(call, || {
            thread?;
            self.0 =
                input::optional_object::<Node3D>("the value", value)?.map(|node| node.to_core());
            Ok(true)
        })
    }
}

impl GodotConvert for NodeSlot {
    type Via = Option<Gd<Node3D>>;

    fn godot_shape() -> GodotShape {
        Self::Via::godot_shape()
    }
}

impl Var for NodeSlot {
    type PubType = Variant;

    fn var_get(field: &Self) -> Self::Via {
        field.get()
    }

    fn var_set(field: &mut Self, value: Self::Via) {
        field.0 = value.map(|node| node.to_core());
    }

    fn var_pub_get(field: &Self) -> Variant {
        field.get().to_variant()
    }

    fn var_pub_set(field: &mut Self, value: Variant) {
        Self::var_set(field, value.try_to().ok());
    }
}

impl Export for NodeSlot {}
