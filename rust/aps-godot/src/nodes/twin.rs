//! Declares a class once for both dimensions.
//!
//! `two_d` and `three_d` each compile the files in `twins` with their own `dim` module, which has that
//! dimension's types, conversions and macros. So a member cannot reach one dimension and miss the other.
//!
//! For example, this:
//!
//! ```text
//! twin_class! {
//!     pub struct APSTrail: Spatial { trail: TrailNode, }
//!     settings { lifetime: Seconds => trail.settings.lifetime; }
//! }
//! ```
//!
//! becomes roughly this in 2D, and the same in 3D with `Node3D` and no `rename`:
//!
//! ```text
//! #[derive(GodotClass)]
//! #[class(init, base = Node2D, tool, rename = APSTrail2D)]
//! pub struct APSTrail {
//!     #[export] #[var(get, set)] lifetime: PhantomVar<Seconds>,
//!     trail: TrailNode,
//!     base: Base<Node2D>,
//! }
//!
//! #[godot_api]
//! impl APSTrail {
//!     #[func]
//!     fn get_lifetime(&self) -> Seconds { Kind::show(&self.trail.settings.lifetime) }
//!
//!     #[func]
//!     fn set_lifetime(&mut self, value: Seconds) {
//!         match Kind::accept(value, "the value") {
//!             Ok(value) => { self.trail.settings.lifetime = value; self.changed() }
//!             Err(problem) => print_error("APSTrail2D.lifetime", &problem),
//!         }
//!     }
//! }
//!
//! #[godot_api]
//! impl INode2D for APSTrail { /* notifications, properties and warnings go to its `Twin` */ }
//! ```

use godot::classes::notify::NodeNotification;
use godot::register::info::PropertyInfo;

/// `NOTIFICATION_TRANSFORM_CHANGED`, which has one value for `Node3D` and `CanvasItem`.
pub const TRANSFORM_CHANGED: NodeNotification = NodeNotification::Unknown(2000);

/// What a node does when Godot calls it.
pub trait Twin {
    /// Notifications arrive even when a script on the node has its own `_ready` or `_physics_process`.
    fn notified(&mut self, what: NodeNotification);

    /// A setting has changed.
    fn changed(&mut self) {}

    /// Changes how the inspector shows a property.
    fn describe(&self, _property: &mut PropertyInfo) {}

    fn own_warnings(&self) -> Vec<String> {
        Vec::new()
    }
}

/// Declares a node with `class!`, and passes Godot's calls on to its [`Twin`]. The first group has one
/// dimension's classes. The base is `Spatial`, `MeshInstance` or `Node`.
macro_rules! node_class {
    (($spatial:ident $mesh:ident $notification:ident) Spatial $($rest:tt)*) => {
        $crate::nodes::twin::node_class!(@on $spatial $notification $($rest)*);
    };
    (($spatial:ident $mesh:ident $notification:ident) MeshInstance $($rest:tt)*) => {
        $crate::nodes::twin::node_class!(@on $mesh $notification $($rest)*);
    };
    (($spatial:ident $mesh:ident $notification:ident) Node $($rest:tt)*) => {
        $crate::nodes::twin::node_class!(@on Node NodeNotification $($rest)*);
    };
    (@on $base:ident $notification:ident { $($attributes:tt)* } $class:ident $($rest:tt)*) => { pastey::paste! {
        #[allow(unused_imports, reason = "the prelude has some bases")]
        use godot::classes::{$base, [<I $base>]};

        $crate::glue::class::class! { $($attributes)* pub struct $class: $base, tool $($rest)* }

        #[godot_api]
        impl [<I $base>] for $class {
            fn on_notification(&mut self, what: godot::classes::notify::$notification) {
                let what = godot::classes::notify::NodeNotification::from(i32::from(what));
                if what == godot::classes::notify::NodeNotification::ENTER_TREE {
                    $crate::editor::checks::log_wrong_dimension(&self.to_gd().upcast());
                }
                Twin::notified(self, what);
            }

            fn on_validate_property(&self, property: &mut godot::register::info::PropertyInfo) {
                $crate::glue::class::Conditional::hide_unused(self, property);
                Twin::describe(self, property);
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                $crate::editor::warnings::watch(self)
            }
        }

        $crate::editor::warnings::has_warnings!($class, |it| {
            let wrong = $crate::editor::checks::dimension_warning(&it.to_gd().upcast());
            wrong.map_or_else(|| Twin::own_warnings(it), |warning| vec![warning])
        });
    }};
}

/// Declares a read-only class that only APS makes.
macro_rules! snapshot_class {
    ($suffix:tt $(#[$($attribute:tt)*])* pub struct $class:ident { $($fields:tt)* }) => { pastey::paste! {
        #[derive(GodotClass)]
        $(#[$($attribute)*])*
        #[class(no_init, rename = [<$class $suffix>])]
        pub struct $class { $($fields)* }
    }};
}

/// Adds methods to `APS`, with a suffix on each name.
macro_rules! singleton_methods {
    ($suffix:tt $($(#[$($attribute:tt)*])* fn $name:ident $arguments:tt $(-> $result:ty)? { $($body:tt)* })*) => { pastey::paste! {
        #[godot_api(secondary)]
        impl APS {
            $($(#[$($attribute)*])* #[func] fn [<$name $suffix>] $arguments $(-> $result)? { $($body)* })*
        }
    }};
}

pub(super) use {node_class, singleton_methods, snapshot_class};
