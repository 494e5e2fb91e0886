//! The named positions that a query is relative to.

use crate::Name;

/// Where a context's positions come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the `APS.CONTEXT_*` constants document each")]
pub enum ContextKind {
    Querier,
    #[default]
    PerceivedTarget,
    BlackboardVector,
    BlackboardObject,
    ExplicitPosition,
    Group,
    KnownTargets,
}

impl ContextKind {
    /// Whether it reads the blackboard entry or group that a key names.
    pub fn has_key(self) -> bool {
        matches!(self, Self::BlackboardVector | Self::BlackboardObject | Self::Group)
    }
}

/// `APSEqsContext` documents each field.
#[derive(Clone, Debug, Default)]
#[expect(missing_docs)]
pub struct ContextSettings {
    pub name: Name,
    pub kind: ContextKind,
    pub key: Name,
}
