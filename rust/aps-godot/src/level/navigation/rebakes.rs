//! Hears of a region's new mesh as its node does, some ticks before the server has built it.

use std::sync::{Arc, Mutex, PoisonError};

use godot::classes::NavigationRegion3D;
use godot::prelude::*;

use crate::glue::signals::connect;

const SIGNAL: &str = "navigation_mesh_changed";

#[derive(Default)]
pub struct Rebakes {
    regions: Arc<Mutex<Vec<Rid>>>,
    /// Made on first use, since the engine's classes come later than our runtime.
    listener: Option<Callable>,
}

impl Rebakes {
    pub fn listen_to(&mut self, node: &Gd<NavigationRegion3D>) {
        let listener = self.listener.get_or_insert_with(|| {
            let regions = self.regions.clone();
            Callable::from_sync_fn("APS rebake", move |arguments| {
                let region = arguments.first().and_then(|region| region.try_to::<Rid>().ok());
                regions.lock().unwrap_or_else(PoisonError::into_inner).extend(region);
            })
        });
        let listener = listener.bind(vslice![node.get_rid()]);
        if !node.is_connected(SIGNAL, &listener) {
            connect(node, SIGNAL, &listener);
        }
    }

    /// The regions that have been given a mesh since the last call.
    pub fn take(&self) -> Vec<Rid> {
        std::mem::take(&mut self.regions.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
