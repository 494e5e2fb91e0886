//! A list of limited length that keeps the loudest items.

use glam::Vec3;

use super::shift::Shift;

#[derive(Clone, Debug)]
pub(crate) struct Loudest<T, const LIMIT: usize> {
    /// Each item with its loudness, in order of arrival.
    pub items: Vec<(f32, T)>,
}

impl<T, const LIMIT: usize> Default for Loudest<T, LIMIT> {
    fn default() -> Self {
        Self { items: Vec::new() }
    }
}

impl<T, const LIMIT: usize> Loudest<T, LIMIT> {
    pub fn push(&mut self, loudness: f32, item: T) {
        self.items.push((loudness, item));
        // Trimming in batches keeps the cost of each push constant.
        if self.items.len() >= 2 * LIMIT {
            self.thin();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Empties the list, and returns the items in order of arrival.
    pub fn take(&mut self) -> impl Iterator<Item = T> + use<T, LIMIT> {
        self.thin();
        std::mem::take(&mut self.items).into_iter().map(|(_, item)| item)
    }

    fn thin(&mut self) {
        if self.items.len() <= LIMIT {
            return;
        }
        let mut levels: Vec<f32> = self.items.iter().map(|item| item.0).collect();
        let faintest_kept = *levels.select_nth_unstable_by(LIMIT - 1, |a, b| b.total_cmp(a)).1;
        let mut room_for_ties =
            LIMIT - levels.iter().filter(|&&level| level > faintest_kept).count();
        self.items.retain(|&(level, _)| {
            let is_kept_tie = level == faintest_kept && room_for_ties > 0;
            room_for_ties -= usize::from(is_kept_tie);
            level > faintest_kept || is_kept_tie
        });
    }
}

impl<T: Shift, const LIMIT: usize> Shift for Loudest<T, LIMIT> {
    fn shift(&mut self, offset: Vec3) {
        self.items.iter_mut().for_each(|(_, item)| item.shift(offset));
    }
}
