//! The weights by which a commander judges. Once released they never change, so that scores
//! against `scripted` stay comparable; a better doctrine gets a new name.

/// What a commander cares about, and how much.
#[derive(Clone, Copy, Debug)]
pub(super) struct Doctrine {
    // How loudly an objective calls a unit. An unclaimed one calls its nearest unit with 1.
    /// How much its points matter.
    pub(super) points: f32,
    /// How fast the call fades with each turn of marching.
    pub(super) distance: f32,
    /// How much louder it is once the unit is on its way.
    pub(super) resolve: f32,
    /// An enemy's objective, to its nearest unit.
    pub(super) seize_theirs: f32,
    /// How much a garrison, and enemies nearby, mute the call to a single unit.
    pub(super) shun_garrison: f32,
    pub(super) shun_enemies: f32,
    /// A weakly held objective, to any unit, by its speed.
    pub(super) raid: f32,
    /// The main effort, to every unit, when ahead on points and when not.
    pub(super) mass_ahead: f32,
    pub(super) mass_behind: f32,
    /// An objective of its own, to the nearest unit, and more as the enemy nears.
    pub(super) garrison_ahead: f32,
    pub(super) garrison_behind: f32,
    pub(super) garrison_menaced: f32,
    /// An objective of its own under pressure, to every unit: by the odds, and by the enemy's size.
    pub(super) reinforce: f32,
    pub(super) meet: f32,

    // What a turn's march is worth: always, to an empty objective, and as time runs out.
    pub(super) advance: f32,
    pub(super) race: f32,
    pub(super) deadline: f32,
    /// The preference for marching straight on the objective, in turns.
    pub(super) march: f32,

    // What standing on an objective is worth: to take it, to keep it, and more near the end.
    pub(super) capture: f32,
    pub(super) guard: f32,
    pub(super) endgame: f32,

    // What each part of a hex's exposure counts for.
    pub(super) fire: f32,
    pub(super) threat: f32,
    pub(super) outranged: f32,
    pub(super) cover: f32,
    pub(super) company: f32,
    pub(super) opening: f32,
    pub(super) crowding: f32,
    /// How much more harm matters to guns and supply units.
    pub(super) shield_guns: f32,
    /// How much less it matters among friends.
    pub(super) safety_in_numbers: f32,

    // What upkeep is worth.
    pub(super) dig_in: f32,
    pub(super) rest: f32,
    pub(super) supply: f32,
    /// A supply unit keeping up with the army.
    pub(super) follow: f32,

    // What an attack is worth, for each unit of firepower destroyed, and what it must pay for.
    pub(super) attack: f32,
    pub(super) fatigue: f32,
    /// What adds to a target's worth: damage, standing on the mission, being a gun or supply.
    pub(super) focus: f32,
    pub(super) storm: f32,
    pub(super) hunt_guns: f32,
    /// What its own losses count for, when ahead on points and when not.
    pub(super) caution_ahead: f32,
    pub(super) caution_behind: f32,
    /// How far it counts on friends to share the return fire.
    pub(super) gang_up: f32,
}

/// `scripted`.
pub(super) const BALANCED: Doctrine = Doctrine {
    points: 1.14,
    distance: 0.11,
    resolve: 0.28,
    seize_theirs: 2.57,
    shun_garrison: 1.09,
    shun_enemies: 0.33,
    raid: 0.00,
    mass_ahead: 0.72,
    mass_behind: 1.56,
    garrison_ahead: 0.28,
    garrison_behind: 0.09,
    garrison_menaced: 0.50,
    reinforce: 1.62,
    meet: 0.05,
    advance: 0.65,
    race: 0.76,
    deadline: 2.50,
    march: 0.23,
    capture: 3.27,
    guard: 0.51,
    endgame: 1.30,
    fire: 3.20,
    threat: 0.36,
    outranged: 0.99,
    cover: 0.62,
    company: 0.10,
    opening: 1.59,
    crowding: 0.26,
    shield_guns: 1.27,
    safety_in_numbers: 0.25,
    dig_in: 0.07,
    rest: 1.81,
    supply: 0.25,
    follow: 1.01,
    attack: 19.92,
    fatigue: 0.11,
    focus: 0.39,
    storm: 0.64,
    hunt_guns: 0.21,
    caution_ahead: 7.51,
    caution_behind: 1.22,
    gang_up: 0.84,
};

/// `scripted:flank`.
pub(super) const FLANKING: Doctrine = Doctrine { raid: 0.3, ..BALANCED };
