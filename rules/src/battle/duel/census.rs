//! Counting the states that a duel can reach, before any of them is solved.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::payoffs::cell;
use super::state::mark;
use super::{Duel, DuelState};
use crate::Side;
use crate::battle::Strategy::{Attack, RaidLogistics};

/// A run of positions costs as much to solve as this many more states would.
const RUN_OVERHEAD: usize = 8;
/// The most blocks in a census, which bounds its own time.
const MAX_BLOCKS: usize = 50_000;

/// Which of the states with one round and one pair of casualties are meant. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct Extent {
    /// The lowest and the highest.
    positions: [i16; 2],
    /// For each force, a bit for each set of marks.
    marks: [u8; 2],
}

/// States that differ only in their position and their marks.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Block {
    /// What they share, as a state with no position and no marks.
    pub key: DuelState,
    /// Which they are.
    pub extent: Extent,
}

/// The number of each result that a round can have, with the least and the most lead that can give it.
type Results = Vec<(usize, [i32; 2])>;

impl Extent {
    fn is_empty(self) -> bool {
        self.marks[0] == 0
    }

    /// The least extent that holds both.
    #[inline]
    fn and(self, other: Extent) -> Extent {
        if self.is_empty() {
            return other;
        }
        let ([low, high], [other_low, other_high]) = (self.positions, other.positions);
        let marks = [0, 1].map(|seat| self.marks[seat] | other.marks[seat]);
        Extent { positions: [low.min(other_low), high.max(other_high)], marks }
    }

    fn each_marks(self) -> impl Iterator<Item = [u8; 2]> {
        let each = move |seat: usize| {
            (0..mark::SETS as u8).filter(move |marks| self.marks[seat] >> marks & 1 == 1)
        };
        each(0).flat_map(move |blue| each(1).map(move |red| [blue, red]))
    }
}

impl Block {
    /// The state at the lowest position for each of its marks, and how many positions there are.
    pub fn runs(self) -> impl Iterator<Item = (DuelState, usize)> {
        let [position, high] = self.extent.positions;
        let length = (high - position) as usize + 1;
        self.extent
            .each_marks()
            .map(move |marks| (DuelState { position, marks, ..self.key }, length))
    }

    /// The work of solving it, and the room for its values, in states.
    pub fn cost(self) -> usize {
        self.runs().map(|(_, length)| length + RUN_OVERHEAD).sum()
    }
}

/// The blocks that are still to be counted.
#[derive(Default)]
struct Frontier {
    /// By round and blue's casualties, and then by red's.
    extents: Vec<Vec<Extent>>,
    /// How many have been found, whether they have been counted or not.
    found: usize,
    /// Casualties never fall, and where they stay the round rises. So a block follows all that lead to it.
    order: BinaryHeap<Reverse<(u8, u16, [u8; 2])>>,
}

impl Frontier {
    #[inline]
    fn extent(&mut self, round: u16, [blue, red]: [u8; 2]) -> &mut Extent {
        let row = 100 * usize::from(round) + usize::from(blue);
        if self.extents.len() <= row {
            self.extents.resize(row + 1, Vec::new());
        }
        if self.extents[row].is_empty() {
            self.extents[row].resize(100, Extent::default());
        }
        &mut self.extents[row][usize::from(red)]
    }

    #[inline]
    fn add(&mut self, DuelState { round, casualties, .. }: DuelState, extent: Extent) {
        let known = self.extent(round, casualties);
        if std::mem::replace(known, known.and(extent)).is_empty() {
            self.found += 1;
            self.order.push(Reverse((casualties[0] + casualties[1], round, casualties)));
        }
    }

    fn pop(&mut self) -> Option<Block> {
        let Reverse((_, round, casualties)) = self.order.pop()?;
        let key = DuelState { round, position: 0, casualties, marks: [0; 2] };
        Some(Block { key, extent: *self.extent(round, casualties) })
    }
}

impl Duel {
    /// The blocks that have to be solved for the values of the `roots`, each after all that it leads to.
    /// There are none if they would [cost](Block::cost) more than the `most`.
    ///
    /// `solved` gives what is known of a key already. Each root takes in `spare` more positions either way.
    pub fn census(
        &self,
        roots: &[DuelState],
        spare: i16,
        solved: impl Fn(DuelState) -> Extent,
        most: usize,
    ) -> Option<Vec<Block>> {
        let mut frontier = Frontier::default();
        for &root in roots {
            let positions = [root.position - spare, root.position + spare];
            frontier.add(
                self.timeless(root),
                Extent { positions, marks: root.marks.map(|marks| 1 << marks) },
            );
        }
        let clashes = &self.blank.setting.rules.odds().clashes;
        let mut results = BTreeMap::new();
        let (mut blocks, mut room) = (Vec::new(), most);
        while let Some(Block { key, extent }) = frontier.pop() {
            let known = solved(key);
            let block = Block { key, extent: known.and(extent) };
            if block.extent == known {
                continue;
            }
            room = room.checked_sub(block.cost()).filter(|_| frontier.found <= MAX_BLOCKS)?;
            blocks.push(block);

            let Extent { positions, marks } = block.extent;
            let desperate = Side::BOTH.map(|side| self.may_be_desperate(key, side));
            let results = results
                .entry((key.round == 1, desperate, marks))
                .or_insert_with(|| self.results(block));
            let [least, most] =
                positions.map(|position| self.lead_in(DuelState { position, ..key }));
            let marks = marks.map(|set| self.marks_after(set));
            for &(clash, _) in
                results.iter().filter(|(_, [from, to])| *from <= most && least <= *to)
            {
                let next = self.next(key, [Attack; 2], &clashes[clash]);
                if !next.is_over() {
                    let positions =
                        positions.map(|position| self.position_after(position, &clashes[clash]));
                    frontier.add(self.timeless(next), Extent { positions, marks });
                }
            }
        }
        blocks.reverse();
        Some(blocks)
    }

    /// What can come of any picks in the states of `block`, if nobody raids logistics.
    fn results(&self, block: Block) -> Results {
        let odds = self.blank.setting.rules.odds();
        let mut leads = vec![[i32::MAX, i32::MIN]; odds.clashes.len()];
        for (state, _) in block.runs() {
            let engagements = self.engagements(state);
            let picks =
                |side| self.legal(state, side).iter().filter(|pick| pick.strategy != RaidLogistics);
            for pair in
                picks(Side::Blue).flat_map(|&blue| picks(Side::Red).map(move |&red| [blue, red]))
            {
                for (clash, [from, to]) in odds.possible(engagements[cell(pair)]) {
                    leads[clash] = [leads[clash][0].min(from), leads[clash][1].max(to)];
                }
            }
        }
        leads.into_iter().enumerate().filter(|(_, [from, to])| from <= to).collect()
    }

    /// The marks that a force can have after a round, if it has one of this `set` before.
    fn marks_after(&self, set: u8) -> u8 {
        let after = |marks: u8| {
            let kept = if self.forgetful {
                marks & mark::CONFUSED | mark::TRIED_INDIRECT
            } else {
                marks & !mark::JUST_INDIRECT
            };
            let other = match marks & mark::CONFUSED {
                0 if !self.forgetful => mark::TRIED_INDIRECT | mark::JUST_INDIRECT,
                _ => kept & !mark::CONFUSED,
            };
            1 << kept | 1 << other
        };
        (0..mark::SETS as u8)
            .filter(|marks| set >> marks & 1 == 1)
            .fold(0, |all, marks| all | after(marks))
    }
}
