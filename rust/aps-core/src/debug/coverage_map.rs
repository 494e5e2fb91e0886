//! A recording's heat map as a picture from above, which needs no renderer.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::coverage::{DEAD_END, ROUTE, heat_of, long_waits};
use crate::base::Bounds;
use crate::base::sketch::Tint;
use crate::coverage::{Attempt, FloorPlan, Posture, Recording};

const BACKGROUND: Tint = Tint::hex(0x171a22);
/// In pixels.
const LONGEST_SIDE: f32 = 1600.0;
const LARGEST_CELL: f32 = 12.0;
const MARGIN: i32 = 12;
const LEGEND: IVec2 = IVec2::new(200, 12);
/// A cell is a storey above another if it is this many metres higher.
const STOREY: f32 = 1.5;
const MOST_STOREYS: usize = 8;

/// Rows of red, green and blue bytes, from the top.
pub struct Picture {
    /// The width and the height.
    pub size: IVec2,
    /// Three for each pixel.
    pub bytes: Vec<u8>,
}

impl Picture {
    fn fill(&mut self, [low, high]: [IVec2; 2], Tint(color): Tint) {
        let (low, high) = (low.max(IVec2::ZERO), high.min(self.size));
        let color = [0, 1, 2].map(|it| (color[it] * 255.0).round() as u8);
        for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
            self.bytes.as_chunks_mut().0[(y * self.size.x + x) as usize] = color;
        }
    }

    fn square(&mut self, middle: Vec2, width: f32, tint: Tint) {
        let [low, high] = [-0.5, 0.5].map(|it| (middle + it * width).round().as_ivec2());
        self.fill([low, high.max(low + 1)], tint);
    }
}

impl Recording {
    /// The storeys side by side, the lowest on the left, with -Z up. Under them is the legend, from never
    /// watched to always.
    pub fn picture(&self, posture: Posture, attempt: Option<&Attempt>) -> Picture {
        let floor = &self.floor;
        let storeys: Vec<_> = (0..floor.len()).map(|cell| storey_of(floor, cell)).collect();
        // The top of a wall or a crate is no storey.
        let is_large =
            |storey: usize| storeys.iter().filter(|&&it| it == storey).count() > floor.len() / 50;
        let top = (0..MOST_STOREYS).rfind(|&it| is_large(it)).unwrap_or_default();
        let panels = (top + 1) as f32;
        let bounds =
            Bounds::around(floor.points.iter().copied()).unwrap_or(Bounds::centered(Vec3::ZERO));
        let bounds = bounds.grown(floor.cell_size);
        let extent = bounds.size().xz() * Vec2::new(panels, 1.0);
        let scale = (LONGEST_SIDE / extent.max_element()).min(LARGEST_CELL / floor.cell_size);
        let panel = (bounds.size().xz() * scale).ceil().as_ivec2() + MARGIN;
        let pixel_of = |point: Vec2, storey: usize| {
            (point - bounds.min.xz()) * scale
                + (IVec2::X * panel.x * storey as i32 + MARGIN).as_vec2()
        };

        let width = (panel.x * panels as i32).max(LEGEND.x + MARGIN) + MARGIN;
        let size = IVec2::new(width, panel.y + LEGEND.y + 2 * MARGIN);
        let mut picture = Picture { size, bytes: vec![0; 3 * size.element_product() as usize] };
        picture.fill([IVec2::ZERO, size], BACKGROUND);
        for (cell, &storey) in storeys.iter().enumerate().filter(|it| *it.1 <= top) {
            let tint = heat_of(self.share_of_cell(cell, posture));
            picture.fill(
                floor.rectangle(cell).map(|it| pixel_of(it, storey).round().as_ivec2()),
                tint,
            );
        }
        for x in 0..LEGEND.x {
            let (corner, share) =
                (IVec2::new(MARGIN + x, panel.y + MARGIN), x as f32 / LEGEND.x as f32);
            picture.fill([corner, corner + LEGEND.with_x(1)], heat_of((share - 0.1) / 0.9));
        }

        let Some(Attempt { is_complete, route, .. }) = attempt else { return picture };
        let tint = if *is_complete { ROUTE } else { DEAD_END };
        let mut mark = |point: Vec3, width: f32, tint| {
            let storey = floor.cell_at(point).map_or(0, |cell| storeys[cell].min(top));
            picture.square(pixel_of(point.xz(), storey), width, tint);
        };
        for leg in route.0.windows(2) {
            let pixels = (leg[0].0.distance(leg[1].0) * scale).ceil().min(2.0 * LONGEST_SIDE);
            (0..pixels as u32)
                .for_each(|it| mark(leg[0].0.lerp(leg[1].0, it as f32 / pixels), 3.0, tint));
        }
        long_waits(route).into_iter().for_each(|it| mark(it.0, 9.0, tint));
        [0.0, f32::MAX].into_iter().for_each(|time| mark(route.position_at(time), 15.0, tint));
        mark(route.position_at(0.0), 9.0, BACKGROUND);
        picture
    }
}

/// How many floors lie under a cell.
fn storey_of(floor: &FloorPlan, cell: usize) -> usize {
    let is_under = |&height: &f32| height < floor.points[cell].y - STOREY;
    let mut heights: Vec<_> = floor.heights_at(cell).filter(is_under).collect();
    heights.sort_by(f32::total_cmp);
    heights.dedup_by(|a, b| *a - *b < STOREY);
    heights.len().min(MOST_STOREYS - 1)
}
