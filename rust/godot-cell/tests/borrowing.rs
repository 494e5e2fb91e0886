//! The cell's rules, on one thread and on several.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

use godot_cell::blocking::GdCell;

#[test]
fn readers_share_and_a_writer_does_not() {
    let cell = GdCell::new(1);
    let readers = [cell.borrow().unwrap(), cell.borrow().unwrap()];
    assert!(cell.is_currently_bound() && cell.borrow_mut().is_err());
    drop(readers);
    let mut writer = cell.borrow_mut().unwrap();
    *writer = 2;
    assert!(cell.borrow().is_err() && cell.borrow_mut().is_err());
    drop(writer);
    assert!(!cell.is_currently_bound());
    assert_eq!(*cell.borrow().unwrap(), 2);
}

#[test]
fn a_lent_value_can_be_borrowed_and_lent_again() {
    fn add(cell: &GdCell<u32>, depth: u32) {
        let mut writer = cell.borrow_mut().unwrap();
        *writer += 1;
        let loan = cell.make_inaccessible(&mut writer).unwrap();
        if depth > 0 {
            add(cell, depth - 1);
        }
        assert!(cell.borrow().is_ok());
        drop(loan);
        assert!(cell.borrow().is_err());
        *writer += 10;
    }
    let cell = GdCell::new(0);
    add(&cell, 2);
    assert_eq!(*cell.borrow().unwrap(), 33);
}

#[test]
fn only_the_cells_own_value_can_be_lent() {
    let cell = GdCell::new(0);
    let _writer = cell.borrow_mut().unwrap();
    assert!(cell.make_inaccessible(&mut 0).is_err());
}

#[test]
fn a_borrow_that_outlives_its_loan_breaks_the_cell() {
    let cell = GdCell::new(0);
    let mut writer = cell.borrow_mut().unwrap();
    let loan = cell.make_inaccessible(&mut writer).unwrap();
    let reader = cell.borrow().unwrap();
    assert!(catch_unwind(AssertUnwindSafe(|| drop(loan))).is_err());
    drop((reader, writer));
    assert!(cell.borrow().is_err() && cell.borrow_mut().is_err());
}

#[test]
fn threads_wait_for_each_other_even_during_a_loan() {
    let cell = GdCell::new((0, 0));
    let work = || {
        for _ in 0..500 {
            let mut writer = cell.borrow_mut().unwrap();
            writer.0 += 1;
            let loan = cell.make_inaccessible(&mut writer).unwrap();
            thread::yield_now();
            cell.borrow_mut().unwrap().1 += 1;
            drop(loan);
            drop(writer);
            let reader = cell.borrow().unwrap();
            thread::yield_now();
            assert_eq!(reader.0, reader.1);
        }
    };
    thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(work))));
    assert_eq!(*cell.borrow().unwrap(), (2000, 2000));
}
