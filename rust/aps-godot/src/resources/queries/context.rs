//! `APSEqsContext`.

use aps_core::base::limits;
use aps_core::query::ContextSettings;
use godot::prelude::*;

use crate::glue::class::resource;
use crate::glue::kinds::Listed;
use crate::resources::enums;

resource! {
    /// A name for the position, or positions, that a query's generator and tests are relative to.
    ///
    /// The context `Querier` always exists. `APSEqsQuery.set_context` overrides any context, or
    /// adds a new context.
    pub struct APSEqsContext {
        pub settings: ContextSettings,
    }

    settings {
        /// The name that generators and tests use for this context, such as `Threat`. Contexts with the same
        /// name pool their positions.
        context_name: StringName => settings.name;
        /// Where this context's positions come from.
        kind: enums::ContextKind => settings.kind;
        /// The blackboard entry or the group to read, or the tag of the places.
        key: StringName => settings.key, if |it| it.settings.kind.has_key();
    }
}

impl Listed for APSEqsContext {
    const LIMIT: usize = limits::CONTEXTS;
}
