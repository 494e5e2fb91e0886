//! A map from each key to a few values.

use std::hash::Hash;

use aps_core::base::Name;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub struct MultiMap<K, V>(FxHashMap<K, SmallVec<[V; 1]>>);

impl<K, V> Default for MultiMap<K, V> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<K: Hash + Eq, V: PartialEq> MultiMap<K, V> {
    pub fn add(&mut self, key: K, value: V) {
        self.0.entry(key).or_default().push(value);
    }

    pub fn remove(&mut self, key: &K, value: &V) {
        let Some(values) = self.0.get_mut(key) else { return };
        values.retain(|other| other != value);
        if values.is_empty() {
            self.0.remove(key);
        }
    }

    /// A key's values, in the order that they were added.
    pub fn get(&self, key: &K) -> &[V] {
        self.0.get(key).map_or(&[], |values| values)
    }

    pub fn keys(&self) -> impl Iterator<Item = &K> {
        self.0.keys()
    }
}

impl<V: PartialEq> MultiMap<Name, V> {
    /// Moves a value from one name to another. A value with an empty name is not kept.
    pub fn rename(&mut self, value: V, old: &Name, new: &Name) {
        if old != new {
            self.remove(old, &value);
            if !new.is_empty() {
                self.add(new.clone(), value);
            }
        }
    }
}
