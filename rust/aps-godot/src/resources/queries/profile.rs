//! `APSEqsProfile`.

use aps_core::base::limits;
use aps_core::query;
use aps_core::query::{ContextSettings, QueryProfile};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::context::APSEqsContext;
use super::{generators, tests};
use crate::glue::class::resource;
use crate::glue::input::Checked;
use crate::glue::kinds::{Entries, List, Listed, Slot, check_length, entries};
use crate::glue::numbers::{CandidateCount, Metres, NavigationLayers, Percent, Share};
use crate::resources::enums::RunMode;

#[derive(Default)]
pub(super) struct Parts {
    pub generator: Option<Gd<Resource>>,
    pub contexts: Entries<APSEqsContext>,
    pub tests: Entries<Resource>,
    fallback: Option<Gd<APSEqsProfile>>,
}

resource! {
    /// A question about the level, such as "where is the nearest cover from the threat?".
    ///
    /// A generator makes candidate positions, and tests discard and score them. Run it with an
    /// `APSEqsQuery`. There are presets in `addons/aps/presets/queries`.
    pub struct APSEqsProfile, describe_property = describe {
        pub(super) parts: Parts,
        pub(super) settings: QueryProfile,
    }

    settings {
        /// What makes the candidates: one of the `APSEqs...Generator` classes.
        generator: Slot<Resource> => parts.generator;
        /// Up to 64 named positions for the generator and the tests to refer to.
        contexts: List<APSEqsContext> => parts.contexts;
        /// Up to 64 of the `APSEqs...Test` classes. Their order does not matter.
        tests: List<Resource> => parts.tests;

        /// Which of the candidates that pass the tests are returned.
        #[export_group(name = "Results")]
        run_mode: RunMode => settings.run_mode;
        /// For `APS.RUN_RANDOM_OF_TOP_PERCENT`, the percent of the best candidates to choose from,
        /// from 0 to 100.
        top_percent: Percent => settings.top_percent, if |it| it.settings.run_mode == query::RunMode::RandomOfTopPercent;
        /// The most candidates that the generator makes, from 1 to 65536.
        candidates: CandidateCount => settings.candidates;
        /// For `APS.RUN_ALL_MATCHING`, the most results, from 1 to 65536.
        max_results: CandidateCount => settings.max_results, if |it| it.settings.run_mode == query::RunMode::AllMatching;
        /// Added to the score of an `APSEqsQuery`'s last winner, if this profile found it, so that the
        /// result does not flip between positions with almost equal scores. From 0 to 1.
        keep_current_bonus: Share => settings.keep_current_bonus;
        /// Metres to keep from squad or team mates and their claims, 0 or more. A candidate with this
        /// much room beats any with less, whatever their scores.
        ally_spacing: Metres => settings.ally_spacing;
        /// Another profile to run when this profile finds nothing.
        fallback: Slot<APSEqsProfile> => parts.fallback;

        /// The navigation layers that count as ground.
        #[export_group(name = "Navigation")]
        navigation_layers: NavigationLayers => settings.navigation_layers;
        /// The longest path at which a candidate still counts as reachable, in metres, 0 or more.
        max_path_length: Metres => settings.max_path_length;
    }
}

/// Tests are the only list of plain resources.
impl Listed for Resource {
    const LIMIT: usize = limits::TESTS;
}

/// Our classes cannot share a base class, so the inspector hint lists them by name.
fn describe(property: &mut PropertyInfo) {
    let hint = &mut property.hint_info.hint_string;
    if property.property_name == "generator" {
        *hint = generators::CLASSES.join(",").as_str().into();
    } else if property.property_name == "tests" {
        *hint = hint.replace("Resource", tests::CLASSES.join(",").as_str());
    }
}

/// A copy of a profile, taken when a query starts.
pub struct CompiledQuery {
    pub profile: QueryProfile,
    pub contexts: Vec<ContextSettings>,
    /// The resources that were compiled, kept to run their scripts.
    pub generator: Gd<Resource>,
    pub tests: Vec<Gd<Resource>>,
}

impl APSEqsProfile {
    pub fn fallback(&self) -> Option<Gd<Self>> {
        self.parts.fallback.clone()
    }

    pub fn compile(&self) -> Checked<CompiledQuery> {
        check_length::<Resource>(self.parts.tests.len())?;
        check_length::<APSEqsContext>(self.parts.contexts.len())?;
        let generator =
            self.parts.generator.clone().ok_or("the profile has no generator; give it one")?;
        let tests: Vec<_> = entries(&self.parts.tests).collect();
        let misfit = |resource: &Gd<Resource>, role| {
            format!("the profile's {} is not an APSEqs...{role}", resource.get_class())
        };
        let profile = QueryProfile {
            generator: generators::compile(generator.clone())
                .ok_or_else(|| misfit(&generator, "Generator"))?,
            tests: tests
                .iter()
                .map(|test| tests::compile(test.clone()).ok_or_else(|| misfit(test, "Test")))
                .collect::<Checked<_>>()?,
            ..self.settings.clone()
        };
        let contexts =
            entries(&self.parts.contexts).map(|context| context.bind().settings.clone()).collect();
        Ok(CompiledQuery { profile, contexts, generator, tests })
    }
}
