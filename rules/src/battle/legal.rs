//! What may be picked.

use super::{Kind, Pick, Posture, Situation, Strategy};
use crate::IllegalOrder;

impl Situation {
    /// The picks open to `force`, which must be on the field. There is always one.
    pub fn legal(&self, force: usize) -> impl Iterator<Item = Pick> {
        let desperate = self.may_be_desperate(force);
        Pick::ALL.into_iter().filter(move |pick| {
            (desperate || !pick.desperate) && self.rule_against(force, pick.strategy).is_none()
        })
    }

    /// Refuses a pick with the rule that bars it and the list of legal ones.
    pub fn check(&self, force: usize, pick: Pick) -> Result<(), IllegalOrder> {
        self.check_on_field(force)?;
        let rule = if let Some(rule) = self.rule_against(force, pick.strategy) {
            rule.into()
        } else if pick.desperate && !pick.strategy.can_be_desperate() {
            "skirmish, parley, reorganize and the deliberate strategies are never desperate".into()
        } else if pick.desperate && !self.may_be_desperate(force) {
            let gap = self.setting.rules.numbers.desperate_gap;
            format!("a desperate strategy needs {gap} more casualties than every enemy force has")
        } else {
            return Ok(());
        };
        let legal: Vec<String> = self.legal(force).map(String::from).collect();
        let name = &self[force].name;
        let legal = legal.join(", ");
        Err(IllegalOrder(format!("{name} cannot pick {pick}: {rule}\nlegal strategies: {legal}")))
    }

    /// Says why `force` takes no part in this round, if it does not.
    #[doc(hidden)]
    pub fn check_on_field(&self, force: usize) -> Result<(), IllegalOrder> {
        let absence = match self.forces.get(force) {
            _ if self.over => "the battle is over".into(),
            None => format!("there is no force number {force}"),
            Some(_) if self.is_on_field(force) => return Ok(()),
            Some(own) if own.is_absorbed() => format!("{} has merged into an ally", own.name),
            Some(own) if own.has_left() => format!("{} has left the field", own.name),
            Some(own) if own.can_fight() => {
                format!("{} arrives in round {}", own.name, own.arrives)
            }
            Some(own) => format!("{} is destroyed", own.name),
        };
        Err(IllegalOrder(absence))
    }

    pub(super) fn may_be_desperate(&self, force: usize) -> bool {
        let own = &self[force];
        let gap = self.setting.rules.numbers.desperate_gap;
        self.on_field(own.side.enemy()).all(|enemy| own.casualties >= self[enemy].casualties + gap)
    }

    /// The first rule that bars `strategy` to `force`.
    fn rule_against(&self, force: usize, strategy: Strategy) -> Option<&'static str> {
        use Strategy::{DeliberateDefense, FullRetreat, MobileDefense, Rally, Reorganize};
        let own = &self[force];
        let kind = self.setting.kind;
        let posture = strategy.posture();
        let meeting = kind == Kind::Encounter && self.round == 1 && !own.confused;
        let dug_in = own.defense_bonus > 0 && self.round == 1;
        let defends = posture == Posture::Defense;
        Some(if own.confused && !matches!(strategy, Rally | FullRetreat) {
            "a confused force has only rally and full-retreat"
        } else if strategy == Rally && !own.confused {
            "only a confused force may rally"
        } else if strategy == Reorganize && !self.setting.reorganize {
            "this battle has reorganize = false"
        } else if own.besieged && !defends && !strategy.is_raid() {
            "a besieged force has only defences and raids"
        } else if own.assaulting && defends && !matches!(strategy, Rally | Reorganize) {
            "an assaulting force has no defences but rally and reorganize"
        } else if strategy.is_deliberate() && kind == Kind::Encounter {
            "the deliberate strategies are barred in an encounter battle"
        } else if strategy.is_deliberate() && own.began_confused {
            "the deliberate strategies are barred to a force that began confused"
        } else if strategy == DeliberateDefense && kind != Kind::Siege && !dug_in {
            "outside a siege, deliberate-defense needs a defense bonus and round 1"
        } else if meeting && posture == Posture::Retreat {
            "in round 1 of an encounter battle only a confused force may retreat"
        } else if meeting && defends && strategy != MobileDefense {
            "in round 1 of an encounter battle the only defence is mobile-defense"
        } else {
            return None;
        })
    }
}
