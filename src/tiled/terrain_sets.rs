//! The terrains with which Tiled's terrain brush paints each tile.

use std::collections::BTreeMap;

use super::element::Element;
use super::project::Project;

/// The name of the terrain that covers most of a tile.
pub(super) struct Paint {
    pub(super) name: String,
    /// Whether another covers as much.
    pub(super) is_tied: bool,
}

/// By tile ID, from the first of the terrain sets of a `tileset` that has the tile.
pub(super) fn read(tileset: Element, project: &Project) -> BTreeMap<u32, Paint> {
    let name = |color: Element| {
        let properties = project.properties_of(color, "wangcolor");
        properties.get("terrain").unwrap_or(color.text_of("name")).to_owned()
    };
    let mut paints = BTreeMap::new();
    let mut add = |id: &str, colors: &str, first: usize, names: &[String]| {
        let colors = colors
            .split(',')
            .take(8)
            .filter_map(|it| it.trim().parse::<usize>().ok()?.checked_sub(first));
        if let Some((id, paint)) = id.parse().ok().zip(most_of(&Vec::from_iter(colors), names)) {
            paints.entry(id).or_insert(paint);
        }
    };
    for set in tileset.all("wangsets").flat_map(|sets| sets.all("wangset")) {
        let names = Vec::from_iter(set.all("wangcolor").map(name));
        set.all("wangtile")
            .for_each(|tile| add(tile.text_of("tileid"), tile.text_of("wangid"), 1, &names));
    }
    // Before version 1.5 a tile listed the terrains of its corners.
    let names =
        Vec::from_iter(tileset.all("terraintypes").flat_map(|all| all.all("terrain")).map(name));
    tileset
        .all("tile")
        .for_each(|tile| add(tile.text_of("id"), tile.text_of("terrain"), 0, &names));
    paints
}

fn most_of(colors: &[usize], names: &[String]) -> Option<Paint> {
    let share = |color: &&usize| colors.iter().filter(|other| other == color).count();
    let most = colors.iter().max_by_key(|color| (share(color), **color))?;
    let is_tied = colors.iter().any(|other| other != most && share(&other) == share(&most));
    Some(Paint { name: names.get(*most).filter(|name| !name.is_empty())?.clone(), is_tied })
}
