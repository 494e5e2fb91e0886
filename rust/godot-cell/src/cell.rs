//! The cell and its guards. The names and signatures are those that gdext uses.

use std::cell::{Cell, UnsafeCell};
use std::error::Error;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use crate::borrows::Borrows;

type Borrowed<Guard> = Result<Guard, Box<dyn Error>>;

/// A value whose borrows are checked as the program runs.
#[derive(Debug)]
pub struct GdCell<T> {
    borrows: Borrows,
    /// The newest loan, from which new borrows must derive. Only the writer's thread sets it.
    loan: Cell<Option<NonNull<T>>>,
    value: UnsafeCell<T>,
}

// SAFETY: `borrows` lets one thread at a time change the value or `loan`, and none read meanwhile.
unsafe impl<T: Send + Sync> Sync for GdCell<T> {}

impl<T> GdCell<T> {
    /// A cell that nothing has borrowed.
    pub fn new(value: T) -> Self {
        Self { borrows: Borrows::default(), loan: Cell::new(None), value: UnsafeCell::new(value) }
    }

    /// Waits while another thread changes the value. Fails if this thread is changing it.
    pub fn borrow(&self) -> Borrowed<RefGuard<'_, T>> {
        self.borrows.begin_read()?;
        Ok(RefGuard { borrows: &self.borrows, value: self.pointer() })
    }

    /// Waits while another thread has the value. Fails if this thread has it.
    pub fn borrow_mut(&self) -> Borrowed<MutGuard<'_, T>> {
        self.borrows.begin_write()?;
        Ok(MutGuard { borrows: &self.borrows, value: self.pointer(), access: PhantomData })
    }

    /// Lends the exclusive borrow `value` back, so that this thread can borrow the cell again.
    pub fn make_inaccessible<'cell: 'value, 'value>(
        &'cell self,
        value: &'value mut T,
    ) -> Borrowed<InaccessibleGuard<'value, T>> {
        let value = NonNull::from(value);
        if value.as_ptr() != self.value.get() {
            return Err("the reference is not to this cell's value".into());
        }
        let depth = self.borrows.begin_loan()?;
        Ok(InaccessibleGuard { cell: self, depth, outer: self.loan.replace(Some(value)) })
    }

    /// Whether any thread has borrowed the value.
    pub fn is_currently_bound(&self) -> bool {
        self.borrows.is_any()
    }

    /// The caller must have begun a borrow.
    fn pointer(&self) -> NonNull<T> {
        self.loan.get().unwrap_or(NonNull::from(&self.value).cast())
    }
}

/// A shared borrow. Like the other guards, it stays on its thread.
#[derive(Debug)]
pub struct RefGuard<'a, T> {
    borrows: &'a Borrows,
    value: NonNull<T>,
}

impl<T> Deref for RefGuard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: while this guard lives, every exclusive borrow is lent, and none can begin.
        unsafe { self.value.as_ref() }
    }
}

impl<T> Drop for RefGuard<'_, T> {
    fn drop(&mut self) {
        self.borrows.end_read();
    }
}

/// An exclusive borrow.
#[derive(Debug)]
pub struct MutGuard<'a, T> {
    borrows: &'a Borrows,
    value: NonNull<T>,
    access: PhantomData<&'a mut T>,
}

impl<T> Deref for MutGuard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: as for `deref_mut`.
        unsafe { self.value.as_ref() }
    }
}

impl<T> DerefMut for MutGuard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: other borrows begin only during a loan, which keeps this guard borrowed.
        unsafe { self.value.as_mut() }
    }
}

impl<T> Drop for MutGuard<'_, T> {
    fn drop(&mut self) {
        self.borrows.end_write();
    }
}

/// The loan of an exclusive borrow. It must be dropped, after every borrow that it allowed.
#[derive(Debug)]
pub struct InaccessibleGuard<'a, T> {
    cell: &'a GdCell<T>,
    depth: usize,
    outer: Option<NonNull<T>>,
}

impl<T> Drop for InaccessibleGuard<'_, T> {
    /// Panics if a borrow still depends on the loan, so that the lender cannot carry on.
    fn drop(&mut self) {
        self.cell.loan.set(self.outer);
        let has_ended = self.cell.borrows.end_loan(self.depth);
        assert!(has_ended || std::thread::panicking(), "a borrow has outlived its loan");
    }
}
