//! Who has borrowed a cell, and who must wait.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// Tells live threads apart, and is quicker to get than a `ThreadId`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Thread(usize);

impl Thread {
    fn current() -> Self {
        thread_local!(static MARK: u8 = const { 0 });
        MARK.with(|mark| Self(std::ptr::from_ref(mark).addr()))
    }
}

#[derive(Debug, Default)]
struct State {
    /// The thread of each shared borrow.
    readers: Vec<Thread>,
    /// How many exclusive borrows there are, all on the thread `writer`.
    writers: usize,
    writer: Thread,
    /// How many of those have been lent back. All but the newest always have.
    lent: usize,
    waiting: usize,
    /// A loan has ended too early, so the counts no longer say who can reach the value.
    is_broken: bool,
}

pub type Outcome = Result<(), &'static str>;

impl State {
    fn check_no_writer(&self) -> Outcome {
        match self {
            Self { is_broken: true, .. } => Err("an earlier borrow outlived its loan"),
            _ if self.writers > self.lent => Err("the object is already borrowed for changing"),
            _ => Ok(()),
        }
    }
}

#[derive(Debug, Default)]
pub struct Borrows {
    state: Mutex<State>,
    released: Condvar,
}

impl Borrows {
    pub fn is_any(&self) -> bool {
        let state = self.lock();
        state.writers > 0 || !state.readers.is_empty()
    }

    #[inline]
    pub fn begin_read(&self) -> Outcome {
        let me = Thread::current();
        let mut state = self.lock_when(|it| it.writers == 0 || it.writer == me);
        state.check_no_writer()?;
        state.readers.push(me);
        Ok(())
    }

    #[inline]
    pub fn end_read(&self) {
        let (me, mut state) = (Thread::current(), self.lock());
        if let Some(index) = state.readers.iter().rposition(|&reader| reader == me) {
            state.readers.swap_remove(index);
        }
        self.release(&state);
    }

    #[inline]
    pub fn begin_write(&self) -> Outcome {
        let me = Thread::current();
        // A thread that has a borrow itself would wait for good.
        let mut state = self.lock_when(|it| match it.writers {
            0 => it.readers.is_empty() || it.readers.contains(&me),
            _ => it.writer == me,
        });
        state.check_no_writer()?;
        if !state.readers.is_empty() {
            return Err("the object is already borrowed for reading");
        }
        (state.writers, state.writer) = (state.writers + 1, me);
        Ok(())
    }

    #[inline]
    pub fn end_write(&self) {
        let mut state = self.lock();
        state.writers -= 1;
        self.release(&state);
    }

    /// Lends the newest exclusive borrow back, and returns how many loans there now are.
    pub fn begin_loan(&self) -> Result<usize, &'static str> {
        let mut state = self.lock();
        if state.writers != state.lent + 1 || state.writer != Thread::current() {
            return Err("the object is not borrowed for changing");
        }
        state.lent += 1;
        Ok(state.lent)
    }

    /// Returns whether the loan could end. If not, every later borrow fails.
    pub fn end_loan(&self, depth: usize) -> bool {
        let mut state = self.lock();
        state.is_broken |=
            (state.writers, state.lent) != (depth, depth) || !state.readers.is_empty();
        state.lent -= 1;
        !state.is_broken
    }

    #[inline]
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    fn lock_when(&self, is_ready: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let mut state = self.lock();
        while !is_ready(&state) {
            state.waiting += 1;
            state = self.released.wait(state).unwrap_or_else(PoisonError::into_inner);
            state.waiting -= 1;
        }
        state
    }

    #[inline]
    fn release(&self, state: &State) {
        if state.waiting > 0 {
            self.released.notify_all();
        }
    }
}
