//! Where an imagined state puts the enemies that a side has never seen.

use sandtable_rules::tactical::{Place, Tactical};
use sandtable_rules::{Game, Side};

use crate::case::*;

#[test]
fn a_garrison_is_supposed_in_a_rich_fortress_more_often_than_in_a_poor_town() {
    let town = "{at=[8,0], points=1, held_by='red'}";
    let fortress = "{at=[12,0], points=2, held_by='red'}";
    for objectives in [[town, fortress], [fortress, town]] {
        let case =
            Case::on("........u...@....").key(&format!("objectives = [{}]", objectives.join(",")));
        let view =
            case.blue("armor", [0, 0]).red("infantry", [16, 0]).start().game.view(Side::Blue);
        let garrisons = |column: i32| {
            let is_there = |&seed: &u64| {
                let units = Tactical::imagine(&view, seed).view(Side::Red).units;
                view.map.frame().place(units[0].at) == Place(column, 0)
            };
            (0..200).filter(is_there).count()
        };
        assert!(garrisons(12) > 3 * garrisons(8), "{} and {}", garrisons(12), garrisons(8));
    }
}
