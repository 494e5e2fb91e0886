//! Saving and loading.
//!
//! A load checks and converts the whole save first, so a failed load changes nothing.

mod coverage;
mod envelope;
mod format;

use envelope::{open, seal};
pub(crate) use format::SavedAi;
use format::{Contents, Save, SavedWorld};
use rustc_hash::FxHashMap;

use crate::ai::AiSnapshot;
use crate::base::{AiKey, Name, limits};
use crate::model::saved::{Fault, Field, Loading, ObjectNames, Saving};
use crate::search::Search;
use crate::squad::Squad;
use crate::world::World;

/// How the host gives objects and AIs names that stay valid from one run of the game to the next.
pub trait Names: ObjectNames {
    /// The AIs that a save of the whole world covers, each with a unique persistent name.
    fn ais(&self) -> Vec<(AiKey, String)>;

    /// A load first passes every name in the save. From then on, `ais` gives each AI the saved name
    /// that stands for it.
    fn expect(&self, _objects: &[String], _ais: &[&str]) {}
}

/// Why a save was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum SaveError {
    #[error("the save is empty")]
    Empty,
    #[error("this is not an APS save")]
    NotASave,
    #[error("the save is cut off")]
    CutOff,
    #[error("the save is corrupted ({0})")]
    Corrupted(String),
    #[error("the save is too large; the limit is {} MiB", limits::SAVE_BYTES >> 20)]
    TooLarge,
    #[error("the save is of the newer format version {0}; update APS to read it")]
    Newer(u32),
    #[error("the save is of one AI; load it with APSPerception.load_state")]
    OfOneAi,
    #[error("the save is of every AI; load it with APS.load_state")]
    OfEverything,
}

/// What a load did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Loaded {
    /// The AIs that the load changed.
    pub ais: Vec<AiKey>,
    /// The names in the save that match nothing now. Their saved data was skipped.
    pub missing: Vec<String>,
}

impl World {
    /// Saves every AI, the conditions, relations, claims, searches, squads and trails, who is hiding,
    /// and the undelivered noises.
    pub fn save(&mut self, names: &dyn Names) -> Result<Vec<u8>, SaveError> {
        self.follow_place_tags();
        let mut saving = Saving::new(names);
        let world = SavedWorld::capture(self, names.ais(), &mut saving);
        seal(&Save { contents: Contents::Everything(Box::new(world)), names: saving.finish() })
    }

    /// Saves one AI.
    pub fn save_ai(&mut self, key: AiKey, names: &dyn Names) -> Result<Vec<u8>, SaveError> {
        let mut saving = Saving::new(names);
        let ai =
            SavedAi::capture(&self.ai_mut(key).ok_or(SaveError::Empty)?.snapshot(), &mut saving);
        seal(&Save { contents: Contents::OneAi(Box::new(ai)), names: saving.finish() })
    }

    /// Loads what [`save`](Self::save) wrote. An AI that is not in the save is reset.
    pub fn load(&mut self, bytes: &[u8], names: &dyn Names) -> Result<Loaded, SaveError> {
        let save = open::<Save>(bytes)?;
        let Contents::Everything(world) = save.contents else { return Err(SaveError::OfOneAi) };
        names.expect(&save.names, &world.ai_names());
        let mut loading = Loading::new(&save.names, names, self.next_era());
        let mut restored = world.restore(&mut loading)?;

        self.registry.trails = restored.trails;
        if let Some(relations) = restored.relations {
            self.registry.relations = relations;
        }
        let ais = names.ais();
        let saved =
            ais.iter().filter(|ai| restored.ais.contains_key(&ai.1)).map(|ai| ai.0).collect();
        let name_of: FxHashMap<_, _> = ais.iter().map(|(key, name)| (*key, name)).collect();
        let everyone = self.ais.keys_in_order();
        for &key in &everyone {
            self.put_back(key, name_of.get(&key).and_then(|&name| restored.ais.swap_remove(name)));
        }
        self.atmosphere.conditions = restored.conditions;
        self.noises = restored.noises;
        self.claims = restored.claims;
        self.registry.hiding.restore(restored.hidden);
        self.registry.hiding.leaving = restored.leaving_spots;
        let keys: FxHashMap<_, _> = ais.iter().map(|(key, name)| (name.as_str(), *key)).collect();
        for (sound, listeners) in restored.travelling {
            let found =
                |(name, loudness): &(Name, f32)| Some((*keys.get(name.as_str())?, *loudness));
            self.travelling.add(
                &sound,
                listeners.iter().filter_map(found).collect(),
                &mut self.ais,
            );
        }
        self.squads.values_mut().for_each(Squad::reset);
        for snapshot in restored.squads {
            if let Some(squad) = self.squads.get_mut(&snapshot.squad) {
                snapshot.put_back(squad, &keys, &saved);
            }
        }
        self.seed = restored.seed.unwrap_or(self.seed);
        self.guards.events.clear();
        let mut states: FxHashMap<_, _> = restored.guards.into_iter().collect();
        for guard in self.guards.all.values_mut() {
            guard.restore(name_of.get(&guard.ai).and_then(|it| states.remove(it.as_str())));
        }
        self.searches.values_mut().for_each(Search::stop);
        for snapshot in restored.searches {
            let own = self.guards.all.values().find_map(|guard| {
                let ai = self.ais.get(guard.ai).filter(|it| it.actor() == snapshot.search)?;
                Some(Search::for_guard(ai.space().is_flat(), guard.settings.navigation_layers))
            });
            self.searches.extend(own.map(|it| (snapshot.search, it)));
            if let Some(search) = self.searches.get_mut(&snapshot.search) {
                snapshot.put_back(search, &ais);
            }
        }
        for target in self.registry.targets_mut() {
            // The game is about to restore its own state, which is no death or revival.
            target.was_place = None;
            target.motion.expect_jump();
            target.footing.resume(restored.rides.remove(&target.actor));
        }
        for (actor, mut motion) in restored.motions {
            motion.expect_jump();
            if let Some(target) = self.registry.target_mut(actor) {
                target.motion = motion;
            }
        }
        let missing = restored.ais.into_keys().chain(loading.missing()).collect();
        self.resume_overlaps(&everyone);
        Ok(Loaded { ais: everyone, missing })
    }

    /// Loads what [`save_ai`](Self::save_ai) wrote, into any AI.
    pub fn load_ai(
        &mut self,
        key: AiKey,
        bytes: &[u8],
        names: &dyn Names,
    ) -> Result<Loaded, SaveError> {
        let save = open::<Save>(bytes)?;
        let Contents::OneAi(ai) = save.contents else { return Err(SaveError::OfEverything) };
        names.expect(&save.names, &[]);
        let mut loading = Loading::new(&save.names, names, self.next_era());
        let restored = ai.restore(&mut loading)?;
        self.put_back(key, Some(restored));
        self.registry.targets_mut().for_each(|target| target.motion.expect_jump());
        self.resume_overlaps(&[key]);
        Ok(Loaded { ais: vec![key], missing: loading.missing().collect() })
    }

    fn put_back(&mut self, key: AiKey, restored: Option<AiSnapshot>) {
        self.outbox.retain(|(waiting, _)| *waiting != key);
        self.travelling.forget(key);
        if let Some(ai) = self.ais.get_mut(key) {
            ai.restore(restored, &self.registry);
            (ai.level_began, ai.last_noise) = (self.era, self.era);
        }
    }
}

impl From<Fault> for SaveError {
    fn from(fault: Fault) -> Self {
        Self::Corrupted(match fault {
            Fault::Missing(_) => "it depends on an object that it does not name".into(),
            Fault::Invalid(what) => format!("it holds an impossible {what}"),
        })
    }
}
