//! A navigation map of either dimension, and the questions that its server answers.

use aps_core::base::{Bounds, ObjectId};
use aps_core::glam::{Affine3A, Vec3};
use aps_core::nav::{Costs, Link, MapSettings};
use godot::classes::{
    NavigationPathQueryParameters2D, NavigationPathQueryParameters3D, NavigationPathQueryResult2D,
    NavigationPathQueryResult3D, NavigationServer2D, NavigationServer3D,
};
use godot::prelude::*;

use crate::glue::convert::{ToCore, ToEngine};
use crate::glue::dimension::Dimension;
use crate::glue::pixels;

/// The path segment type of a link, in both dimensions.
const LINK: i32 = 1;

#[derive(Clone, Copy, PartialEq)]
pub struct Map {
    pub rid: Rid,
    pub dimension: Dimension,
}

/// Evaluates one expression with the map's own server. `vector` converts a position for that server.
macro_rules! ask {
    ($map:expr, |$server:ident $(, $vector:ident)?| $body:expr) => {
        match $map.dimension {
            Dimension::Two => {
                let $server = NavigationServer2D::singleton();
                $(let $vector = pixels::from_metres;)?
                $body
            }
            Dimension::Three => {
                let $server = NavigationServer3D::singleton();
                $(let $vector = |position: Vec3| position.to_engine();)?
                $body
            }
        }
    };
}

impl Map {
    /// The server logs an error for any question about a map that has been freed.
    pub fn is_alive(self) -> bool {
        ask!(self, |server| server.get_maps().contains(self.rid))
    }

    pub(super) fn has_polygons(self) -> bool {
        ask!(self, |server, vector| server
            .map_get_closest_point_owner(self.rid, vector(Vec3::ZERO))
            .is_valid())
    }

    /// The server counts each build of a map, from 1.
    pub(super) fn iteration(self) -> u32 {
        ask!(self, |server| server.map_get_iteration_id(self.rid))
    }

    /// The map's settings, and whether it uses edge connections.
    pub(super) fn settings(self) -> (MapSettings, bool) {
        let metres = self.dimension.length(1.0).recip();
        let cell_height = match self.dimension {
            Dimension::Two => 1.0,
            Dimension::Three => NavigationServer3D::singleton().map_get_cell_height(self.rid),
        };
        ask!(self, |server| {
            let scale = server.map_get_merge_rasterizer_cell_scale(self.rid);
            let settings = MapSettings {
                is_grid: false,
                cell_size: server.map_get_cell_size(self.rid) * scale * metres,
                cell_height: cell_height * scale,
                edge_connection_margin: server.map_get_edge_connection_margin(self.rid) * metres,
                link_connection_radius: server.map_get_link_connection_radius(self.rid) * metres,
            };
            (settings, server.map_get_use_edge_connections(self.rid))
        })
    }

    pub(super) fn regions(self) -> Array<Rid> {
        ask!(self, |server| server.map_get_regions(self.rid))
    }

    pub(super) fn links(self) -> Array<Rid> {
        ask!(self, |server| server.map_get_links(self.rid))
    }

    /// The server counts each build of a region, from 1.
    pub(super) fn region_iteration(self, region: Rid) -> u32 {
        ask!(self, |server| server.region_get_iteration_id(region))
    }

    pub(super) fn owner_of(self, region: Rid) -> ObjectId {
        ObjectId(ask!(self, |server| server.region_get_owner_id(region)))
    }

    pub(super) fn transform_of(self, region: Rid) -> Affine3A {
        ask!(self, |server| server.region_get_transform(region).to_core())
    }

    pub(super) fn is_enabled(self, region: Rid) -> bool {
        ask!(self, |server| server.region_get_enabled(region))
    }

    pub(super) fn layers_of(self, region: Rid) -> u32 {
        ask!(self, |server| server.region_get_navigation_layers(region))
    }

    pub(super) fn joins_edges_of(self, region: Rid) -> bool {
        ask!(self, |server| server.map_get_use_edge_connections(self.rid)
            && server.region_get_use_edge_connections(region))
    }

    pub(super) fn costs_of(self, region: Rid) -> Costs {
        let (travel, enter) = ask!(self, |server| (
            server.region_get_travel_cost(region),
            server.region_get_enter_cost(region)
        ));
        self.costs(travel, enter)
    }

    /// The bounding box of a region as the server last built it, unless the region had no polygons.
    pub(super) fn bounds_of(self, region: Rid) -> Option<Bounds> {
        let bounds = self
            .is_enabled(region)
            .then(|| ask!(self, |server| server.region_get_bounds(region).to_core()));
        bounds.filter(|bounds| bounds.size() != Vec3::ZERO)
    }

    pub(super) fn link_iteration(self, link: Rid) -> u32 {
        ask!(self, |server| server.link_get_iteration_id(link))
    }

    /// A link, if it is enabled.
    pub(super) fn link(self, link: Rid) -> Option<(Link, Costs)> {
        ask!(self, |server| server.link_get_enabled(link).then(|| {
            let ends = [server.link_get_start_position(link), server.link_get_end_position(link)]
                .map(|it| it.to_core());
            let (is_two_way, layers) =
                (server.link_is_bidirectional(link), server.link_get_navigation_layers(link));
            (
                Link { ends, is_two_way, layers },
                self.costs(server.link_get_travel_cost(link), server.link_get_enter_cost(link)),
            )
        }))
    }

    pub(super) fn closest_point(self, point: Vec3) -> Vec3 {
        ask!(self, |server, vector| server.map_get_closest_point(self.rid, vector(point)).to_core())
    }

    /// The server's path, which may end before it reaches `to`, and whether it takes a link.
    pub(super) fn path(self, from: Vec3, to: Vec3, layers: u32) -> (Vec<Vec3>, bool) {
        macro_rules! query {
            ($server:ty, $question:ty, $answer:ty, $vector:expr) => {{
                let (mut question, answer) = (<$question>::new_gd(), <$answer>::new_gd());
                question.set_map(self.rid);
                question.set_start_position($vector(from));
                question.set_target_position($vector(to));
                question.set_navigation_layers(layers);
                // By default the server gives up on a long search, so a far point would seem unreachable.
                question.set_path_search_max_polygons(0);
                <$server>::singleton().query_path(&question, &answer);
                let points = answer.get_path().as_slice().iter().map(ToCore::to_core).collect();
                (points, answer.get_path_types().as_slice().contains(&LINK))
            }};
        }
        match self.dimension {
            Dimension::Two => query!(
                NavigationServer2D,
                NavigationPathQueryParameters2D,
                NavigationPathQueryResult2D,
                pixels::from_metres
            ),
            Dimension::Three => query!(
                NavigationServer3D,
                NavigationPathQueryParameters3D,
                NavigationPathQueryResult3D,
                |it: Vec3| it.to_engine()
            ),
        }
    }

    fn costs(self, travel: f32, enter: f32) -> Costs {
        Costs { travel, enter: enter / self.dimension.length(1.0) }
    }
}
