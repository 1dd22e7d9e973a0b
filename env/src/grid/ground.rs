//! The planes of the terrain, which change only with a bridge.

use std::sync::Arc;

use sandtable_rules::tactical::{Domain, Hex, Map, Mobility, Place};

use super::moves::Moves;
use super::shape::GridShape;

pub(super) const PLANES: [&str; 9] = [
    "on_map",
    "is_shifted",
    "land_cost",
    "is_water",
    "is_bridge",
    "is_urban",
    "cover",
    "conceals",
    "height",
];

pub(super) struct Ground {
    pub(super) map: Arc<Map>,
    pub(super) planes: Vec<u8>,
    pub(super) moves: Moves,
    pub(super) bridges: Vec<Hex>,
}

impl Ground {
    pub(super) fn of(map: &Arc<Map>, shape: GridShape) -> Ground {
        let frame = map.frame();
        let cells = shape.cells();
        let mut planes = vec![0; PLANES.len() * cells];
        let mut bridges = Vec::new();
        for hex in frame.hexes() {
            let place = frame.place(hex);
            let cell = shape.cell(place);
            let terrain = &map[hex];
            // A hex that is shifted right or down touches the one in the next row and the next column.
            let is_shifted = hex
                .neighbors()
                .iter()
                .any(|&it| frame.place(it) == Place(place.0 + 1, place.1 + 1));
            let values: [u8; PLANES.len()] = [
                1,
                is_shifted.into(),
                map.entry_cost(hex, Mobility::Land).map_or(0, |cost| (16.0 * cost).ceil() as u8),
                terrain.is_water().into(),
                terrain.bridge.into(),
                terrain.is_urban().into(),
                (16.0 * terrain.cover_for(Domain::Land).to_f32()) as u8,
                terrain.conceals.into(),
                terrain.sight.min(255) as u8,
            ];
            for (plane, value) in values.into_iter().enumerate() {
                planes[plane * cells + cell] = value;
            }
            bridges.extend(terrain.bridge.then_some(hex));
        }
        Ground { map: Arc::clone(map), planes, moves: Moves::on(map, shape), bridges }
    }
}
