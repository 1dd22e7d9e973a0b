//! The numbers that belong to no table. The data file says what each means.

use crate::file::numbers;

numbers! {
    superiority_floor_percent: i32, signed(0..=100);
    encounter_penalty: i32, signed(0..=20);
    support_percent: i32, signed(0..=100);
    casualties_per_penalty: i32, signed(1..=100);
    fire_tl_gap: i32, signed(0..=12);
    allies_modifier: i32, signed(-20..=20);
    suited_modifier: i32, signed(-20..=20);
    all_out_casualties_percent: i32, signed(0..=1000);
    all_out_attack_casualties: i32, signed(0..=100);
    all_out_defense_shift: i32, signed(0..=10);
    deliberate_attack_db_percent: i32, signed(0..=100);
    deliberate_defense_casualties: i32, signed(0..=100);
    first_indirect_percent: i32, signed(100..=1000);
    later_indirect_percent: i32, signed(100..=1000);
    repeated_indirect_modifier: i32, signed(-20..=20);
    skirmish_margin_percent: i32, signed(10..=100);
    skirmish_saving: i32, signed(0..=100);
    mobile_defense_saving: i32, signed(0..=100);
    yielded_shift: i32, signed(0..=10);
    rally_leadership: i32, signed(-20..=20);
    fighting_retreat_percent: i32, signed(0..=100);
    full_retreat_saving: i32, signed(0..=100);
    confused_retreat_modifier: i32, signed(-20..=20);
    desperate_gap: i32, signed(1..=100);
    desperate_modifier: i32, signed(-20..=20);
    desperate_casualties: i32, signed(0..=100);
    reorganize_position: i32, signed(0..=10);
    pursuit_casualties: i32, signed(0..=100);
    pursuit_superiority_casualties: i32, signed(0..=100);
    pursuit_logistics: i32, signed(0..=100);
    hold_saving: i32, signed(0..=100);
    recovery_percent: i32, signed(0..=100);
    rounding: i32, signed(1..=100);
    fanatic_percent: i32, signed(0..=100);
}
