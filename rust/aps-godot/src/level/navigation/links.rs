//! Copies a map's links.

use aps_core::nav::{Costs, Link, MapCopy};
use godot::classes::NavigationServer3D;
use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::glue::convert::ToCore;

/// The server's count of changes to each link, when it was last copied.
#[derive(Default)]
pub struct Links(IndexMap<Rid, u32, FxBuildHasher>);

impl Links {
    pub fn update(&mut self, map: Rid, copy: &mut MapCopy) {
        let (server, mut old) = (NavigationServer3D::singleton(), std::mem::take(&mut self.0));
        for link in server.map_get_links(map).iter_shared() {
            let iteration = server.link_get_iteration_id(link);
            if old.swap_remove(&link) != Some(iteration) {
                copy.set_link(link.to_u64(), server.link_get_enabled(link).then(|| read(link)));
            }
            self.0.insert(link, iteration);
        }
        old.keys().for_each(|link| copy.set_link(link.to_u64(), None));
    }
}

fn read(link: Rid) -> (Link, Costs) {
    let server = NavigationServer3D::singleton();
    let ends = [server.link_get_start_position(link), server.link_get_end_position(link)];
    let costs = Costs {
        travel: server.link_get_travel_cost(link),
        enter: server.link_get_enter_cost(link),
    };
    let (is_two_way, layers) =
        (server.link_is_bidirectional(link), server.link_get_navigation_layers(link));
    (Link { ends: ends.map(|end| end.to_core()), is_two_way, layers }, costs)
}
