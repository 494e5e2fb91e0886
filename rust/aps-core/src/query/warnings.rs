//! What is wrong with a query, and how to fix it. Entries are numbered from 0, as in the inspector.

use glam::Vec3Swizzles;

use super::*;
use crate::base::{Name, warnings_where};

/// Who runs a query, which decides the contexts that are available.
#[derive(Clone, Copy, Debug)]
pub enum Asker<'a> {
    /// A game, which may set any context at runtime.
    Game {
        /// The contexts that the game has set so far.
        given: &'a [Name],
    },
    /// A tester node, which has no beliefs or blackboard, and sets one context.
    Tester {
        /// The name of the context that the tester sets.
        threat_slot: &'a Name,
        /// Whether the tester has a node for that context.
        has_threat: bool,
    },
}

impl Asker<'_> {
    /// What is wrong with the contexts that a profile declares, and with the names that it uses.
    pub fn warnings(self, declared: &[(usize, ContextSettings)], used: &[&Name]) -> Vec<String> {
        let mut warnings = Vec::new();
        for (place, (index, context)) in declared.iter().enumerate() {
            let name = &context.name;
            if name.is_empty() {
                warnings.push(format!(
                    "Context {index} has no name. Set its Context Name, such as \"Threat\"."
                ));
            } else if declared[..place].iter().any(|earlier| earlier.1 == *context) {
                warnings.push(format!("Two contexts are called \"{name}\", and read the same thing. Rename or remove context {index}."));
            } else if context.kind.has_key() && context.key.is_empty() {
                warnings.push(format!("The context \"{name}\" has nothing to read. Set its Key to the name of a group or blackboard entry, or to the tag of places."));
            }
        }
        let distinct =
            used.iter().enumerate().filter(|(place, name)| !used[..*place].contains(name));
        warnings.extend(distinct.filter_map(|(_, name)| self.lack_of(name, declared)));
        warnings
    }

    fn lack_of(self, name: &Name, declared: &[(usize, ContextSettings)]) -> Option<String> {
        let contexts = || declared.iter().map(|entry| &entry.1);
        let kind = contexts().find(|context| context.name == *name).map(|context| context.kind);
        let kind = kind.or((name == QUERIER).then_some(ContextKind::Querier));
        let unknown = |cure: &str| {
            let names = contexts().map(|context| context.name.as_str());
            let known: Vec<_> =
                std::iter::once(QUERIER).chain(names).filter(|name| !name.is_empty()).collect();
            format!(
                "The profile uses a context \"{name}\", but has only {}. Correct the name, {cure}.",
                known.join(", ")
            )
        };
        match (self, kind) {
            (Self::Game { given }, None) if !given.contains(name) => Some(unknown(
                "or add it to Contexts. If a script gives it with set_context(), add it with the kind Explicit Position",
            )),
            (Self::Game { .. }, _) | (_, Some(ContextKind::Querier | ContextKind::Group)) => None,
            (Self::Tester { threat_slot, has_threat }, _) if threat_slot == name => (!has_threat).then(|| {
                format!("The query needs a position for \"{name}\". Set Threat Object to any node with a position, such as a marker.")
            }),
            (Self::Tester { .. }, None) => Some(unknown("add it to Contexts, or set Threat Slot to it")),
            (Self::Tester { .. }, Some(kind)) if kind.may_be_empty() => None,
            (Self::Tester { .. }, Some(_)) => Some(format!(
                "A tester has no position for the context \"{name}\". Set Threat Slot to that name, or give the context the kind Group."
            )),
        }
    }
}

impl Generator {
    /// What is wrong with the generator.
    pub fn warnings(&self) -> Vec<String> {
        let is_scripted = matches!(self.kind, GeneratorKind::Custom { .. });
        warnings_where([
            (
                self.radius_min > self.radius_max && !is_scripted,
                "The generator's Radius Min is above its Radius Max, which leaves no room for candidates. Swap them.",
            ),
            (
                matches!(&self.kind, GeneratorKind::Group { group } if group.is_empty()),
                "The generator names no group, so it finds nothing. Set its Group.",
            ),
            (
                self.kind == GeneratorKind::CoverPoints { use_generated: true, occlusion_mask: 0 },
                "The generator's Occlusion Mask is empty, so no wall counts as cover. Tick the layers that your walls are on, or turn off Use Generated.",
            ),
        ])
    }
}

impl Test {
    /// What is wrong with the test, given its index and the query's generator.
    pub fn warnings(&self, index: usize, generator: Option<&Generator>) -> Option<String> {
        let lacks_cover = generator
            .is_some_and(|generator| !matches!(generator.kind, GeneratorKind::CoverPoints { .. }));
        let problem = match self.kind {
            TestKind::Distance(band) | TestKind::PathLength(band)
                if band.band_min > band.band_max =>
            {
                "has its Band Min above its Band Max. Swap them"
            }
            TestKind::LineOfSight(sight)
            | TestKind::Peek(Peek { sight, .. })
            | TestKind::PathExposure(PathExposure { sight, .. })
                if sight.occlusion_mask == 0 =>
            {
                "has an empty Occlusion Mask, so nothing blocks the line. Tick the layers that your walls are on"
            }
            TestKind::Direction { .. } if self.context == QUERIER => {
                "measures its angle at the querier, where it is always 0. Set its Context to another, such as \"Threat\""
            }
            TestKind::SafePath { .. } if self.context == QUERIER => {
                "keeps the querier away from itself, so every walk is safe. Set its Context to another, such as \"Threat\""
            }
            TestKind::Peek(_) | TestKind::PathExposure(_) | TestKind::LineOfFire { .. }
                if self.context == QUERIER =>
            {
                "takes the querier for its own enemy. Set its Context to another, such as \"Threat\""
            }
            TestKind::CoverQuality { .. } | TestKind::CoverFacing if lacks_cover => {
                "scores 0 for all but cover, and the generator makes none. Use an APSEqsCoverPointsGenerator, or remove the test"
            }
            _ => return None,
        };
        Some(format!("Test {index} ({}) {problem}.", self.kind.name()))
    }
}

impl QueryProfile {
    /// What is wrong with the profile's own settings.
    pub fn warnings(&self) -> Vec<String> {
        let finds_cover =
            matches!(self.generator.kind, GeneratorKind::CoverPoints { use_generated: true, .. });
        warnings_where([(
            self.navigation_layers == 0 && (self.needs_ground() || finds_cover),
            "The profile's Navigation Layers are empty, so nothing counts as ground. Tick the layers that your navmesh is on.",
        )])
    }
}

impl Cover {
    /// What is wrong with authored cover, whose direction has not been made horizontal yet.
    pub fn warnings(&self) -> Vec<String> {
        warnings_where([(
            self.toward_wall.normalize_or_zero().xz().length() < 0.01,
            "This cover point faces straight up or down, so it has no wall. Turn it until its -Z points at the wall.",
        )])
    }
}
