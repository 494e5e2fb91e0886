//! A query profile's problems, for the configuration warnings of the nodes that use it.

use aps_core::query::{Asker, GeneratorKind, QueryProfile, TestKind};
use godot::prelude::*;

use super::{APSEqsProfile, generators, tests};
use crate::glue::input::one;
use crate::glue::kinds::entries;
use crate::resources::warnings::{gaps, hook, numbered};

impl APSEqsProfile {
    /// A profile and its fallbacks, each once even if they form a loop.
    fn chain(first: Option<&Gd<Self>>) -> Vec<Gd<Self>> {
        let (mut chain, mut next) = (Vec::new(), first.cloned());
        while let Some(profile) = next.filter(|profile| !chain.contains(profile)) {
            next = profile.bind().fallback();
            chain.push(profile);
        }
        chain
    }

    /// The custom generators and tests of a profile and its fallbacks.
    pub fn scripted_parts(profile: Option<&Gd<Self>>) -> Vec<Gd<Resource>> {
        let mut parts = Vec::new();
        for profile in Self::chain(profile) {
            let own = &profile.bind().parts;
            parts.extend(own.generator.clone().into_iter().chain(entries(&own.tests)));
        }
        parts.retain(|part| {
            part.is_class("APSEqsCustomGenerator") || part.is_class("APSEqsCustomTest")
        });
        parts
    }

    pub fn warnings(profile: Option<&Gd<Self>>, asker: Asker) -> Vec<String> {
        if profile.is_none() {
            return vec![
                "There is no query to run. Set Profile to a new APSEqsProfile, or to one from addons/aps/presets/queries.".into(),
            ];
        }
        let mut warnings = Vec::<String>::new();
        for (depth, profile) in Self::chain(profile).iter().enumerate() {
            let own = profile.bind().own_warnings(asker);
            let prefix = "Fallback: ".repeat(depth);
            warnings.extend(own.iter().map(|line| format!("{prefix}{line}")));
        }
        warnings
    }

    fn own_warnings(&self, asker: Asker) -> Vec<String> {
        let (parts, mut warnings) = (&self.parts, Vec::new());
        let generator = parts.generator.clone().and_then(generators::compile);
        match (&parts.generator, &generator) {
            (None, _) => warnings.push(
                "The profile has no generator, so it has no candidates. Set its Generator, such as to an APSEqsRingGenerator.".into(),
            ),
            (Some(misfit), None) => warnings.push(format!(
                "The profile's Generator is {}. Replace it with one of the APSEqs...Generator classes.",
                one(misfit.get_class())
            )),
            (Some(resource), Some(generator)) => {
                warnings.extend(generator.warnings());
                if matches!(generator.kind, GeneratorKind::Custom { .. }) {
                    warnings.extend(hook("The generator", resource, "_generate"));
                }
            }
        }

        let mut tests = Vec::new();
        warnings.extend(gaps("Tests", &parts.tests));
        for (index, resource) in numbered(&parts.tests) {
            let Some(test) = tests::compile(resource.clone()) else {
                let class = one(resource.get_class());
                warnings.push(format!(
                    "Test {index} is {class}. Replace it with one of the APSEqs...Test classes."
                ));
                continue;
            };
            warnings.extend(test.warnings(index, generator.as_ref()));
            if test.kind == TestKind::Custom {
                warnings.extend(hook(&format!("Test {index}"), &resource, "_score"));
            }
            tests.push(test);
        }

        let profile = QueryProfile {
            generator: generator.unwrap_or_default(),
            tests,
            ..self.settings.clone()
        };
        let declared: Vec<_> = numbered(&parts.contexts)
            .map(|(index, context)| (index, context.bind().settings.clone()))
            .collect();
        warnings.extend(gaps("Contexts", &parts.contexts));
        warnings.extend(asker.warnings(&declared, &Vec::from_iter(profile.contexts())));
        warnings.extend(profile.warnings());
        warnings
    }
}
