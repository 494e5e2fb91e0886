//! Numbers that are gathered into groups.

/// A union-find forest.
pub(super) struct Sets(Vec<usize>);

impl Sets {
    pub fn of(count: usize) -> Self {
        Self((0..count).collect())
    }

    /// The lowest member of the group.
    pub fn first(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    pub fn unite(&mut self, a: usize, b: usize) {
        let (a, b) = (self.first(a), self.first(b));
        self.0[a.max(b)] = a.min(b);
    }
}
