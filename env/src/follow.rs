//! Recorded orders as the decisions of a menu.

use crate::{Menu, Playable, WideMask};

/// Goes through a `menu` as nearly as it can to giving these `orders`. Each decision is shown to `learn`
/// with the slots that [are like them](Menu::slots_like), and those that have none are counted.
#[doc(hidden)]
pub fn follow<G: Playable>(
    mut menu: G::Menu,
    orders: &[G::Order],
    mut learn: impl FnMut(&G::Menu, WideMask),
) -> usize {
    let mut passed_over = 0;
    while !menu.is_done() {
        let like = menu.slots_like(orders);
        match like.is_empty() {
            true => passed_over += 1,
            false => learn(&menu, like),
        }
        menu.choose(like.slots().next().unwrap_or(menu.wide_mask().slot_of(0)));
    }
    passed_over
}
