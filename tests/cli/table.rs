//! A game master at the table: what is assumed is told, and a printed round adds up.

use crate::Desk;

fn desk() -> Desk {
    Desk::with_copy_of("inputs/table")
}

#[test]
fn advice_knows_of_an_ambush_only_if_it_is_no_secret() {
    let desk = desk();
    let line = "advise ambush.toml --side red --agent solver";
    let warned = desk.notes(line, &["red is taken to know that Ambush arrives in round 2"]);
    assert!(warned["value"].as_f64().unwrap() < 0.0);
    desk.write("ambush.toml", desk.text("ambush.toml") + "secret = true");
    let advice = desk.notes(line, &[]);
    assert!(
        advice["value"].as_f64().unwrap() > 0.0
            && !advice["orders"].to_string().contains("retreat")
    );
}

#[test]
fn an_agents_slow_pick_is_noted_and_another_agent_answers_it() {
    let desk = desk();
    let (relief, slow) = (
        "Relief arrives",
        "Besiegers picks deliberate-attack, which is slow, so Garrison may pick again",
    );
    desk.notes(
        "resolve siege --choose Garrison=defense Besiegers=agent:neural --seed 1",
        &[relief, slow],
    );
    desk.notes(
        "resolve siege --choose Garrison=deliberate-defense Besiegers=agent:neural --seed 1",
        &[relief],
    );
    let garrison = |choose: &str, seed| {
        desk.json(&format!(
            "resolve siege --choose Garrison=agent:neural Besiegers={choose} --seed {seed}"
        ))
    };
    for seed in 0..8 {
        let both = garrison("agent:neural", seed);
        let told = garrison(both["forces"]["Besiegers"]["strategy"].as_str().unwrap(), seed);
        assert_eq!(both["forces"], told["forces"]);
    }
}

#[test]
fn a_pb_does_not_hold_against_an_ally_that_has_just_come() {
    let line = "resolve ally-added-late.toml --choose Ada=defense Bors=attack Cleo=defense";
    let round = desk().notes(line, &["the PB of Bors holds against Ada, and not"]);
    let has_bonus =
        |nth: usize| round["contests"][nth]["red_modifiers"].to_string().contains("position bonus");
    assert!(has_bonus(0) && !has_bonus(1), "{round}");
}

#[test]
fn the_fire_rule_is_named_and_an_assumed_tl_is_noted() {
    let desk = desk();
    let rule = "House rule: fire more than 3 TLs ahead neutralizes armor";
    desk.notes(
        "check no-tl.toml",
        &["giant monster is taken for TL0", "musketeers is taken for TL4"],
    );
    let round = "resolve no-tl.toml --choose A=attack B=attack";
    assert!(desk.run("check no-tl.toml").contains(rule) && desk.run(round).contains(rule));
    desk.write("no-tl.toml", desk.text("no-tl.toml") + "\ntl = 4");
    assert!(!desk.run(round).contains(rule));
    desk.notes(round, &[]);
}

#[test]
fn what_the_rules_allow_and_nobody_means_is_noted() {
    let desk = desk();
    desk.notes(
        "check cavalry-at-sea.toml",
        &["count in full at sea, with their classes: heavy cavalry"],
    );
    desk.notes("check overloaded.toml", &["A has no room for all its cargo"]);
    desk.write(
        "a.toml",
        desk.text("overloaded.toml").replace("\"APC\",count=50", "\"riflemen\",count=4"),
    );
    desk.notes("check a.toml", &[]);
    desk.write("a.toml", desk.text("cavalry-at-sea.toml").replace("\"sea\"", "\"forest\""));
    desk.notes("check a.toml", &["on land, with their classes: brig", "galleon"]);
    desk.write("a.toml", format!("rounds = 1\n{}", desk.text("ambush.toml")));
    desk.notes("check a.toml", &["Ambush never fights"]);

    let moat = "turns = 3\nmap = '. ~ . .'\nobjectives = [{ at = [2, 0], exit = 'blue' }]\n\
                blue.units = [{ type = 'armor', at = [0, 0] }]\nred.units = [{ type = 'infantry', at = [3, 0] }]";
    desk.write("moat.toml", moat);
    desk.notes("check moat.toml", &["no blue unit can get to its exit at [2, 0]"]);
    desk.write("moat.toml", moat.replace("armor", "engineer"));
    desk.notes("check moat.toml", &[]);
    for name in ["waterloo", "haunted-field", "tech-gap", "omaha", "quatre-bras", "narrow-sea"] {
        desk.notes(&format!("check {name}"), &[]);
    }
}

#[test]
fn survivors_show_their_losses_and_the_upkeep_of_what_is_left() {
    let desk = desk();
    desk.write("left.csv", "type,count,lost\nogres,10,100\nbowmen,10,25");
    let left = desk.json("check left.csv")["forces"]["left"].take();
    assert_eq!([&left["maintain"], &left["maintain_left"]], [160.0, 60.0]);
    let text = desk.run("check left.csv");
    assert!(text.contains("100%") && text.contains("maintain left"), "{text}");
}

#[test]
fn advice_shows_the_likeliest_choice_first_and_its_seed() {
    let desk = desk();
    let advise =
        |seed| desk.run(&format!("advise ambush.toml --side red --agent easy --seed {seed}"));
    let texts = Vec::from_iter((0..12).map(advise));
    let first =
        |text: &str| text.lines().find(|line| line.starts_with("Orcs:")).unwrap().to_owned();
    assert!(texts.iter().all(|text| first(text) == first(&texts[0])));
    assert!(
        texts.iter().any(|text| text.contains("This seed draws"))
            && texts[7].contains("The seed was 7")
    );
    assert_eq!(desk.json("advise ambush.toml --side red --seed 7")["seed"], 7);
}
