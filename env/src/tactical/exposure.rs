//! How a unit would stand on each hex that it might end the turn on, worked out eight at a time.

use fearless_simd::{Level, dispatch, f32x8, prelude::*};
use sandtable_rules::Ratio;
use sandtable_rules::tactical::{Domain, Hex};

use super::Fighter;
use super::analysis::Room;
use super::choice::Surroundings;
use super::fighter::{FEEBLE, Gunnery};
use super::reach::LANES;

/// How a unit would stand on a hex.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Exposure {
    /// What terrain and fortification would multiply its firepower by as a target.
    pub cover: f32,
    /// A turn's damage from all the enemies that have it in range already.
    pub fire: f32,
    /// A turn's damage from those that could close in, by how soon they could.
    pub threat: f32,
    /// The part of `fire` to which it could not fire back.
    pub outranged: f32,
    /// Its best exchange in a turn of fire from there, in firepower destroyed less firepower lost.
    pub opening: f32,
    /// The same after a further turn's march.
    pub(super) prospect: f32,
    /// The firepower that it would destroy by firing back at the enemies that could attack it.
    pub(super) riposte: f32,
    /// The strength of the friends close by.
    pub support: f32,
    /// A turn's damage from the enemies that could attack it, if each shares its fire among all
    /// that it could.
    pub(super) brunt: f32,
    /// The part of the brunt that comes from enemies that would have to leave a dug-in post.
    pub(super) unlikely_brunt: f32,
    /// The damage that friends could do to those enemies in the next turn.
    pub(super) backing: f32,
    /// The most that it and its friends could do to one enemy in the next turn, over what that
    /// enemy can still take.
    pub(super) quarry: f32,
    /// The enemy's strength next to it, and that within a few hexes.
    pub(super) contact: f32,
    pub(super) pressure: f32,
    /// How close the nearest enemy gun or supply unit is.
    pub(super) soft_target: f32,
    /// The enemies out of sight whose last known hexes it would see.
    pub(super) scouting: f32,
    /// The strength of the friends next to it, and of the guns whose range covers it.
    pub(super) flanks: f32,
    pub(super) gun_cover: f32,
    /// How sure it is to be seen by a known enemy.
    pub(super) watched: f32,
    /// How close the nearest known enemy is: 1 next to it, a half 2 hexes away, 0 if there is none.
    pub closeness: f32,
    /// Whether it would be resupplied.
    pub supplied: bool,
    /// Whether a friend has the hex now, or has been sent there.
    pub crowded: bool,
}

/// What the sums over nearby units need to know of each hex.
#[derive(Default)]
struct Ground {
    /// Two cube coordinates of the way there.
    q: [f32; LANES],
    r: [f32; LANES],
    cover: [f32; LANES],
    /// 1 in a town, and 0 elsewhere.
    town: [f32; LANES],
    /// The share of an enemy's sight within which it would be seen.
    plain: [f32; LANES],
}

/// Declares the parts of an [`Exposure`] that other units add to.
macro_rules! sums {
    ($($part:ident),*) => {
        struct Sums<S: Simd> {
            $($part: f32x8<S>,)*
        }

        impl<S: Simd> Sums<S> {
            #[inline(always)]
            fn new(simd: S) -> Self {
                Sums { $($part: f32x8::splat(simd, 0.0),)* }
            }

            #[inline(always)]
            fn write(&self, lane: usize, exposure: &mut Exposure) {
                $(exposure.$part = self.$part[lane];)*
            }
        }
    };
}

sums! {
    fire, threat, outranged, opening, prospect, riposte, support, brunt, backing, quarry, contact,
    pressure, soft_target, scouting, flanks, gun_cover, watched, closeness, unlikely_brunt
}

impl Surroundings<'_> {
    /// Fills in the exposure of each of at most [`LANES`] `hexes`.
    pub(super) fn expose(self, hexes: &[Hex], exposures: &mut [Exposure]) {
        let Surroundings { analysis, me, .. } = self;
        let domain = me.unit.domain();
        let mut ground = Ground::default();
        for (lane, (&hex, exposure)) in hexes.iter().zip(&mut *exposures).take(LANES).enumerate() {
            let stays = hex == me.unit.at;
            let terrain = &analysis.view.map[hex];
            let room = analysis.room(hex, domain);
            exposure.cover = if stays { me.cover } else { terrain.cover_for(domain).to_f32() };
            exposure.supplied = analysis.is_supplied(hex);
            exposure.crowded = room == Room::Claimed || (room == Room::Undecided && !stays);
            let [q, r, _] = me.unit.at.offset_to(hex);
            (ground.q[lane], ground.r[lane]) = (q as f32, r as f32);
            (ground.cover[lane], ground.town[lane]) = (exposure.cover, terrain.is_urban().into());
            ground.plain[lane] = if terrain.conceals && domain == Domain::Land { 0.5 } else { 1.0 };
        }
        dispatch!(Level::new(), simd => {
            let mut sums = Sums::new(simd);
            for enemy in self.enemies() {
                self.face(simd, enemy, &ground, &mut sums);
            }
            for friend in self.friends() {
                let distance = ground.distance_to(simd, me.unit.at.offset_to(friend.post));
                let strength = f32x8::splat(simd, friend.strength);
                let zero = f32x8::splat(simd, 0.0);
                sums.support += (distance * -0.25 + 1.25).max(0.0).min(1.0) * friend.strength;
                sums.flanks += distance.simd_le(1.0).select(strength, zero);
                if friend.unit.stats.range > 1 {
                    sums.gun_cover += (-distance + (friend.unit.stats.range as f32 + 0.5)).max(0.0).min(1.0) * strength;
                }
            }
            for (lane, exposure) in exposures.iter_mut().take(LANES).enumerate() {
                sums.write(lane, exposure);
            }
        });
    }

    /// Adds what one enemy means to a unit on each hex of the `ground`.
    #[inline(always)]
    fn face<S: Simd>(self, simd: S, enemy: &Fighter, ground: &Ground, sums: &mut Sums<S>) {
        let Surroundings { analysis, me, .. } = self;
        let rules = analysis.view.map.rules();
        let gunnery = analysis.gunnery;
        let [zero, one, certainty] = [0.0, 1.0, enemy.certainty].map(
            #[inline(always)]
            |x| f32x8::splat(simd, x),
        );
        let distance = ground.distance_to(simd, me.unit.at.offset_to(enemy.unit.at));
        let my_range = me.unit.stats.range as f32;
        let its_range = enemy.unit.stats.range as f32;
        let in_my_range = distance.simd_le(my_range);
        let in_its_range = distance.simd_le(its_range);
        let sight = f32x8::from_slice(simd, &ground.plain) * enemy.unit.stats.sight as f32 + 0.5;
        sums.closeness = sums.closeness.max(certainty / distance.max(1.0));
        sums.watched = sums.watched.max(distance.simd_le(sight).select(certainty, zero));
        sums.contact += distance.simd_le(1.0).select(certainty * enemy.strength, zero);
        sums.pressure +=
            (distance * -0.15 + 1.15).max(0.0).min(1.0) * (enemy.certainty * enemy.strength);
        if enemy.supplier || enemy.unit.stats.range > 1 {
            sums.soft_target = sums.soft_target.max(certainty / distance.max(1.0));
        }
        if !enemy.in_sight() {
            sums.scouting += distance.simd_le(me.unit.stats.sight as f32).select(certainty, zero);
        }

        let in_town =
            (f32x8::from_slice(simd, &ground.town) + f32::from(enemy.in_town)).simd_gt(0.0);
        let ours = rules.matchup(me.unit.kind, enemy.unit.kind);
        let theirs = rules.matchup(enemy.unit.kind, me.unit.kind);
        if let Some(attack) = theirs.attack {
            let attack =
                in_town.select(one * enemy.urban_attack, one) * (enemy.strength * attack.to_f32());
            let defense =
                f32x8::from_slice(simd, &ground.cover) * (me.strength * ours.defense.to_f32());
            let odds = attack.max(FEEBLE) / defense.max(FEEBLE);
            let soon = (one - (distance - its_range).max(0.0) / enemy.speed / 1.5).max(0.0);
            let harm = damage(gunnery, odds) * certainty;
            let answer = damage(gunnery, one / odds);
            sums.fire += in_its_range.select(harm, zero);
            sums.outranged += (in_its_range & !in_my_range).select(harm, zero);
            sums.threat += in_its_range.select(zero, harm * soon);
            let brunt = harm * soon * soon / (soon + (enemy.targets.max(0.0) + FEEBLE));
            sums.brunt += brunt;
            if enemy.unit.fortification > Ratio::ZERO {
                sums.unlikely_brunt += in_its_range.select(zero, brunt);
            }
            sums.backing += soon * (enemy.certainty * enemy.besieged);
            let answers = distance.min(its_range).simd_le(my_range);
            sums.riposte +=
                answers.select(answer * soon * (enemy.certainty * enemy.firepower), zero);
        }
        if let Some(attack) = ours.attack {
            let attack =
                in_town.select(one * me.urban_attack, one) * (me.strength * attack.to_f32());
            let odds = attack.max(FEEBLE)
                / (enemy.strength * theirs.defense.to_f32() * enemy.cover).max(FEEBLE);
            let answered = distance.min(my_range).simd_le(its_range);
            let taken = answered.select(damage(gunnery, one / odds), zero);
            let exchange =
                (damage(gunnery, odds) * enemy.firepower - taken * me.firepower) * certainty;
            let firing = (one - (distance - my_range).max(0.0) * (0.8 / me.speed)).max(0.0);
            let together =
                damage(gunnery, odds) * firing + firing.min(0.25) * (4.0 * enemy.besieged);
            sums.quarry = sums.quarry.max(together * (enemy.certainty / enemy.health()));
            sums.opening = sums.opening.max(in_my_range.select(exchange, zero));
            sums.prospect =
                sums.prospect.max((exchange + taken * certainty * (0.5 * me.firepower)) * firing);
        }
    }
}

impl Ground {
    #[inline(always)]
    fn distance_to<S: Simd>(&self, simd: S, [q, r, _]: [i32; 3]) -> f32x8<S> {
        let q = f32x8::from_slice(simd, &self.q) - q as f32;
        let r = f32x8::from_slice(simd, &self.r) - r as f32;
        q.abs().max(r.abs()).max((q + r).abs())
    }
}

/// [`Gunnery::damage`], for each lane.
#[inline(always)]
fn damage<S: Simd>(gunnery: Gunnery, odds: f32x8<S>) -> f32x8<S> {
    (odds.max(gunnery.least_odds).min(gunnery.most_odds) * gunnery.per_turn).min(1.0)
}
