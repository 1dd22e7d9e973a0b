//! The weights by which a commander judges. Once released they never change, so that scores
//! against `scripted` stay comparable; a better doctrine gets a new name.

/// How a commander fights.
#[derive(Clone, Copy, Debug)]
pub(super) struct Doctrine {
    /// While it holds enough to win on points.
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
    pub(super) garrison_penalty: f32,
    pub(super) enemies_penalty: f32,
    /// A weakly held objective, to any unit, by its speed.
    pub(super) raid: f32,
    /// How much louder that is away from the obvious line of attack.
    pub(super) go_round: f32,
    /// The main effort, to every unit.
    pub(super) mass: f32,
    /// An objective of its own, to the nearest unit, and more as the enemy nears.
    pub(super) garrison: f32,
    pub(super) garrison_menaced: f32,
    /// How much more as the end nears, and for its cover.
    pub(super) garrison_late: f32,
    pub(super) walls: f32,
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
    pub(super) keep_away: f32,
    /// What harm counts for again when it comes from many enemies at once.
    pub(super) overmatch: f32,
    /// How much more harm matters to a damaged unit.
    pub(super) spare_wounded: f32,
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
        points: 0.55,
        distance: 0.12,
        resolve: 0.35,
        seize_theirs: 14.03,
        garrison_penalty: 0.57,
        enemies_penalty: 0.20,
        raid: 0.03,
        go_round: 0.0,
        mass: 1.57,
        garrison: 0.05,
        garrison_menaced: 1.71,
        garrison_late: 0.37,
        walls: 0.86,
        reinforce: 4.28,
        meet: 0.43,
        rally: 0.04,
        advance: 0.86,
        race: 1.17,
        deadline: 10.26,
        march: 0.04,
        capture: 0.81,
        guard: 0.91,
        endgame: 6.47,
        fire: 6.89,
        threat: 0.32,
        outranged: 0.19,
        cover: 2.78,
        company: 0.18,
        opening: 2.76,
        crowding: 0.61,
        keep_away: 0.09,
        overmatch: 11.33,
        spare_wounded: 0.40,
        shield_guns: 1.06,
        safety_in_numbers: 0.53,
        dig_in: 0.19,
        rest: 2.94,
        supply: 0.36,
        follow: 1.32,
        attack: 20.92,
        fatigue: 0.11,
        focus: 0.20,
        storm: 1.12,
        hunt_guns: 0.81,
        caution: 6.79,
        gang_up: 0.23,
    },
    taking: Stance {
        points: 0.93,
        distance: 0.04,
        resolve: 0.15,
        seize_theirs: 10.67,
        garrison_penalty: 2.05,
        enemies_penalty: 0.19,
        raid: 0.06,
        go_round: 0.0,
        mass: 2.19,
        garrison: 0.11,
        garrison_menaced: 0.88,
        garrison_late: 0.04,
        walls: 0.23,
        reinforce: 0.38,
        meet: 0.01,
        rally: 0.02,
        advance: 0.75,
        race: 0.87,
        deadline: 5.47,
        march: 1.15,
        capture: 5.00,
        guard: 1.04,
        endgame: 1.89,
        fire: 6.09,
        threat: 0.89,
        outranged: 0.55,
        cover: 0.82,
        company: 0.03,
        opening: 3.17,
        crowding: 0.21,
        keep_away: 0.21,
        overmatch: 1.37,
        spare_wounded: 3.38,
        shield_guns: 2.63,
        safety_in_numbers: 0.22,
        dig_in: 0.06,
        rest: 1.84,
        supply: 0.21,
        follow: 2.41,
        attack: 62.18,
        fatigue: 0.09,
        focus: 0.55,
        storm: 0.14,
        hunt_guns: 0.26,
        caution: 1.29,
        gang_up: 0.59,
    },
};

/// `scripted:flank`: it spreads out, sends fast units wherever the enemy is not, keeps clear of
/// threats on the way, and goes for guns and supply.
pub(super) const FLANKING: Doctrine = Doctrine {
    holding: Stance { raid: 0.1, hunt_guns: 1.5, company: 0.05, ..BALANCED.holding },
    taking: Stance {
        raid: 0.8,
        go_round: 1.5,
        mass: 0.1,
        distance: 0.01,
        enemies_penalty: 1.2,
        garrison_penalty: 4.0,
        threat: 1.5,
        company: 0.0,
        hunt_guns: 1.5,
        ..BALANCED.taking
    },
};
