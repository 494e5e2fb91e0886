//! The engine-free core of APS.
