//! The numbers that belong to no unit or terrain type. The data file says what each means.

use crate::Ratio;
use crate::file::numbers;

numbers! {
    steps_per_turn: u32, whole(1..=200);
    detour: Ratio = "detour_hexes", ratio(0.0..=100.0);
    disengage_cost: Ratio, ratio(1.0..=100.0);
    bridging_speed: Ratio, ratio(0.01..=100.0);
    demolition_steps: u32, whole(1..=10_000);
    damage: Ratio = "damage_percent", percent();
    min_odds: Ratio, ratio(0.0..=1.0);
    max_odds: Ratio, ratio(1.0..=100.0);
    luck: Ratio = "luck_percent", percent();
    attack_fatigue: Ratio = "attack_fatigue_percent", percent();
    move_fatigue: Ratio = "move_fatigue_percent", percent();
    rest: Ratio = "rest_percent", percent();
    max_fatigue: Ratio = "max_fatigue_percent", percent();
    fortify: Ratio = "fortify_percent", percent();
    max_fortification: Ratio = "max_fortification_percent", percent();
    supply_use: Ratio = "supply_use_percent", percent();
    resupply: Ratio = "resupply_percent", percent();
    supply_range: u32, whole(0..=100);
    unsupplied: Ratio = "unsupplied_percent", percent();
    concealed_sight: Ratio = "concealed_sight_percent", percent();
    revealed_turns: u32, whole(0..=10_000);
}
