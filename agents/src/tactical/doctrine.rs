//! The weights by which a commander judges. Once released they never change, so that scores
//! against `scripted` stay comparable; a better doctrine gets a new name.

/// How a commander fights.
#[derive(Clone, Copy, Debug)]
pub(super) struct Doctrine {
    /// While it holds more than half of the points.
    pub(super) holding: Stance,
    /// While it does not.
    pub(super) taking: Stance,
}

/// What a commander cares about, and how much.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stance {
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
    /// The main effort, to every unit.
    pub(super) mass: f32,
    /// An objective of its own, to the nearest unit, and more as the enemy nears.
    pub(super) garrison: f32,
    pub(super) garrison_menaced: f32,
    /// An objective of its own under pressure, to every unit: by the odds, and by the enemy's size.
    pub(super) reinforce: f32,
    pub(super) meet: f32,
    /// An objective of its own, to every unit, by the strength already there.
    pub(super) rally: f32,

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
    /// What its own losses count for.
    pub(super) caution: f32,
    /// How far it counts on friends to share the return fire.
    pub(super) gang_up: f32,
}

/// `scripted`.
pub(super) const BALANCED: Doctrine = Doctrine {
    holding: Stance {
        points: 0.78,
        distance: 0.17,
        resolve: 0.16,
        seize_theirs: 6.59,
        shun_garrison: 0.80,
        shun_enemies: 0.27,
        raid: 0.02,
        mass: 0.20,
        garrison: 0.28,
        garrison_menaced: 0.50,
        reinforce: 3.26,
        meet: 0.08,
        rally: 0.06,
        advance: 0.52,
        race: 0.72,
        deadline: 4.73,
        march: 0.08,
        capture: 0.78,
        guard: 1.35,
        endgame: 1.86,
        fire: 5.82,
        threat: 0.65,
        outranged: 0.35,
        cover: 1.13,
        company: 0.14,
        opening: 2.27,
        crowding: 0.35,
        shield_guns: 1.41,
        safety_in_numbers: 0.17,
        dig_in: 0.03,
        rest: 1.74,
        supply: 0.23,
        follow: 0.90,
        attack: 14.79,
        fatigue: 0.09,
        focus: 0.10,
        storm: 0.96,
        hunt_guns: 0.49,
        caution: 6.22,
        gang_up: 0.56,
    },
    taking: Stance {
        points: 0.99,
        distance: 0.04,
        resolve: 0.09,
        seize_theirs: 4.31,
        shun_garrison: 2.83,
        shun_enemies: 0.19,
        raid: 0.03,
        mass: 1.37,
        garrison: 0.08,
        garrison_menaced: 0.72,
        reinforce: 0.64,
        meet: 0.02,
        rally: 0.03,
        advance: 0.51,
        race: 0.67,
        deadline: 3.12,
        march: 0.66,
        capture: 7.05,
        guard: 0.50,
        endgame: 1.44,
        fire: 3.94,
        threat: 0.80,
        outranged: 1.04,
        cover: 0.61,
        company: 0.06,
        opening: 3.02,
        crowding: 0.25,
        shield_guns: 2.27,
        safety_in_numbers: 0.17,
        dig_in: 0.06,
        rest: 2.32,
        supply: 0.34,
        follow: 1.81,
        attack: 42.03,
        fatigue: 0.06,
        focus: 0.45,
        storm: 0.33,
        hunt_guns: 0.28,
        caution: 1.27,
        gang_up: 0.96,
    },
};

/// `scripted:flank`: it spreads out, sends fast units wherever the enemy is not, keeps clear of
/// threats on the way, and goes for guns and supply.
pub(super) const FLANKING: Doctrine = Doctrine {
    holding: Stance { raid: 0.1, hunt_guns: 1.5, company: 0.05, ..BALANCED.holding },
    taking: Stance {
        raid: 0.8,
        mass: 0.1,
        distance: 0.01,
        shun_enemies: 1.2,
        shun_garrison: 4.0,
        threat: 1.5,
        company: 0.0,
        hunt_guns: 1.5,
        ..BALANCED.taking
    },
};
