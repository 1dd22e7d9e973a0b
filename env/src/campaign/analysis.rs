//! A side's analysis of the campaign at dawn, which each of its orders brings up to date.

use sandtable_rules::campaign::{Army, Pace, View};
use sandtable_rules::tactical::{Domain, Grid, Hex, Objective, UnitId};

/// The Strategy that is supposed of a commander who has not been fought.
const USUAL_STRATEGY: f32 = 12.5;
/// The hexes a day that are supposed of an enemy.
pub(super) const ENEMY_SPEED: f32 = 3.0;

/// What a side makes of its view. Strengths are in TS.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// Its armies, from the strongest, which is the order in which they are decided.
    pub friends: Vec<Friend>,
    /// The enemies that it sees or remembers.
    pub foes: Vec<Foe>,
    /// The objectives.
    pub sites: Vec<Site>,
    /// Today and the days after it.
    pub days_left: f32,
    /// The share of the points that it holds, less the enemy's.
    pub lead: f32,
}

/// One of the side's armies.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Friend {
    /// Its number.
    pub id: UnitId,
    /// Where it stands.
    pub at: Hex,
    /// The TS with which it would fight.
    pub strength: f32,
    /// Its commander's Strategy.
    pub strategy: f32,
    /// How it moves.
    pub pace: Pace,
    /// Whether it is a fleet with troops aboard.
    pub is_laden: bool,
    /// Whether there are objectives to take, and it can reach none of them.
    pub is_stranded: bool,
    /// Where it has been sent today, and where that leaves it tonight.
    pub bound: Option<(Hex, Hex)>,
    /// The objective that its order for today would take it to in time, by land or by sea.
    pub(super) errand: Option<usize>,
    /// Whether the order of another army has settled what it does today.
    pub(super) is_spoken_for: bool,
    /// The days to each hex that it can reach.
    pub(super) days: Grid<Option<f32>>,
}

/// An enemy army, where it was last seen.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Foe {
    /// Its number.
    pub id: UnitId,
    /// Where.
    pub at: Hex,
    /// Its size, or its TS when it was last fought if that still fits.
    pub strength: f32,
    /// Its commander's Strategy, known or supposed.
    pub strategy: f32,
    /// 1 if it is in sight, and less with each day since.
    pub freshness: f32,
    /// Whether it is on water.
    pub is_afloat: bool,
    /// The DB of its hex.
    pub defense_bonus: f32,
    /// Whether it would have to be besieged.
    pub is_walled: bool,
}

/// An objective.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Site {
    /// Where it is.
    pub at: Hex,
    /// Its points, beside those of the average objective.
    pub value: f32,
    /// Whether the side holds it.
    pub ours: bool,
    /// Whether the enemy does.
    pub theirs: bool,
    /// The DB of its hex.
    pub defense_bonus: f32,
}

impl Analysis {
    pub(super) fn of(view: &View) -> Analysis {
        let board = &view.board;
        let rules = &*view.rules;
        let average =
            Objective::total_points(&board.objectives) as f32 / board.objectives.len() as f32;
        let site = |objective: &Objective| Site {
            at: objective.at,
            value: objective.points as f32 / average,
            ours: objective.held_by == Some(board.side),
            theirs: objective.held_by == Some(board.side.enemy()),
            defense_bonus: rules.ground(&board.map, objective.at).defense_bonus as f32,
        };
        let sites: Vec<Site> = board.objectives.iter().map(site).collect();
        let foes = board.contacts.iter().map(|contact| {
            let unit = &contact.unit;
            let ground = rules.ground(&board.map, contact.unit.at);
            let known = view.fought.iter().find(|&&(id, _)| id == unit.id).map(|(_, force)| force);
            let size = unit.stats.firepower.to_f32();
            let fits = |strength: &f32| (0.75 * size..1.5 * size).contains(strength);
            Foe {
                id: unit.id,
                at: unit.at,
                strength: known
                    .map(|force| force.troop_strength().to_f64() as f32)
                    .filter(fits)
                    .unwrap_or(size),
                strategy: known.map_or(USUAL_STRATEGY, |force| force.strategy as f32),
                freshness: if contact.in_sight {
                    1.0
                } else {
                    0.7 / board.turn.saturating_sub(contact.turn).max(1) as f32
                },
                is_afloat: board.map[unit.at].is_water(),
                defense_bonus: ground.defense_bonus as f32,
                is_walled: ground.siege,
            }
        });
        // A battle needs no routes.
        let armies = view.camp.armies.iter().filter(|_| view.battle.is_none());
        let mut friends = Vec::from_iter(armies.filter_map(|army| Friend::of(army, view, &sites)));
        friends.sort_by(|a, b| b.strength.total_cmp(&a.strength));
        Analysis {
            friends,
            foes: foes.collect(),
            sites,
            days_left: (board.turns + 1 - board.turn) as f32,
            lead: crate::tactical::lead(board.side, &board.objectives),
        }
    }

    /// The enemy TS that could be at `hex` within `days`, the less the staler its sighting is.
    pub fn threat(&self, hex: Hex, days: f32) -> f32 {
        let near =
            self.foes.iter().filter(|foe| foe.at.distance(hex) as f32 <= ENEMY_SPEED * days + 1.0);
        near.map(|foe| foe.strength * foe.freshness).sum()
    }

    /// The days that the nearest known enemy needs to get to `hex`, if there is one.
    pub fn warning(&self, hex: Hex) -> Option<f32> {
        self.foes
            .iter()
            .map(|foe| foe.at.distance(hex))
            .min()
            .map(|hexes| hexes as f32 / ENEMY_SPEED)
    }
}

impl Friend {
    fn of(army: &Army, view: &View, sites: &[Site]) -> Option<Friend> {
        let at = view.post(army.id)?;
        let days = army.pace.days_from(at, &view.board.map, &view.rules);
        let force = army.arrayed(view.rules.battle());
        let mut wanted = sites.iter().filter(|site| !site.ours).peekable();
        Some(Friend {
            id: army.id,
            at,
            strength: (force.troop_strength().to_f64() as f32).max(1e-3),
            strategy: force.strategy as f32,
            pace: army.pace,
            is_laden: force.elements().iter().any(|element| element.cargo),
            is_stranded: wanted.peek().is_some() && wanted.all(|site| days[site.at].is_none()),
            bound: None,
            errand: None,
            is_spoken_for: false,
            days,
        })
    }

    /// Whether it has ships.
    pub fn is_fleet(&self) -> bool {
        self.pace.domain == Domain::Naval
    }

    /// Where it will be tonight, as far as is decided.
    pub fn tonight(&self) -> Hex {
        self.bound.map_or(self.at, |(_, tonight)| tonight)
    }

    /// A rule of thumb for its lead in skill over `foe`, on open ground and with no allies.
    pub fn lead_over(&self, foe: &Foe) -> f32 {
        self.strategy - foe.strategy + 3.5 * (self.strength / foe.strength).log2().clamp(-4.0, 4.0)
    }
}
