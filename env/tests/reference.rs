//! `docs/features.md` is made from the comments in each `features!` row.

use std::fs;
use std::path::Path;

use sandtable_env::Playable;
use sandtable_rules::battle::Battle;
use sandtable_rules::campaign::Campaign;
use sandtable_rules::tactical::Tactical;

const INTRODUCTION: &str = "# Features

Every column of an [observation](environment.md), in its order. The page is made from the comments in `env/src/`,
by `UPDATE_DOCS=1 cargo test -p sandtable-env --test reference`. A feature that does not apply is 0.

| scale | the feature is |
|---|---|
| flag | 1 if it is so, and otherwise 0 |
| squash *u* | 2*x* / (*u* + \\|*x*\\|), which lies from −2 to 2, and is 1 at *x* = *u* |
| odds | 2(*a* − *b*) / (*a* + *b*), which lies from −2 to 2, and is 0 if they are equal |
| part | 2*a* / (*a* + *b*), which lies from 0 to 2, and is 1 if they are equal |

In the tactical game, strength is firepower after supply, damage and fatigue. Both are counted in the side's average
unit, and damage is a share of a whole unit. TS is Troop Strength, and DB is Defense Bonus. A campaign's rows hold
its own columns and then the battle game's.

Only the tactical critic has rows of its own. It sees the true state. Its unit rows have each column twice, as
`own_…` and `enemy_…`. They are multiplied by a unit's share of the armies, and an objective's by its share of the points.
";

/// The features that one comment describes.
#[derive(Default)]
struct Group {
    comment: String,
    names: Vec<String>,
}

fn groups(file: &str) -> Vec<Group> {
    let source =
        fs::read_to_string(format!("{}/src/{file}.rs", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let lines = source.lines().map(str::trim).skip_while(|line| *line != "struct Row {").skip(1);
    let mut groups = vec![Group::default()];
    for line in lines.take_while(|line| *line != "}") {
        let comment = line.strip_prefix("///");
        if comment.is_some() && !groups.last().unwrap().names.is_empty() {
            groups.push(Group::default());
        }
        let group = groups.last_mut().unwrap();
        match comment {
            Some(text) => group.comment += text,
            None => group.names.extend(line.split_terminator(',').map(|name| name.trim().into())),
        }
    }
    groups
}

/// The table of the row in `file`, whose features must be the first of `columns`.
fn table(title: &str, file: &str, columns: &[impl AsRef<str>]) -> String {
    let mut columns = columns.iter().map(|column| column.as_ref().trim_start_matches("own_"));
    let mut text = format!("\n## {title}\n\n| features | meaning | scale |\n|---|---|---|\n");
    for Group { comment, names } in groups(file) {
        for name in &names {
            assert_eq!(columns.next(), Some(name.trim_start_matches("own_")), "in {file}");
        }
        let parts = comment.trim().trim_end_matches('.').split_once(". Scale: ");
        let (meaning, scale) = parts.unwrap_or_else(|| panic!("{names:?} needs `. Scale: `"));
        text += &format!("| `{}` | {meaning} | {scale} |\n", names.join("`, `"));
    }
    text
}

fn tables<G: Playable>(title: &str) -> String {
    let schema = G::SCHEMA;
    let rows = [("global", schema.global), ("unit", schema.unit), ("slot", schema.slot)];
    let table = |(row, columns)| {
        table(&format!("{title}: the {row} row"), &format!("{}/features/{row}", G::NAME), columns)
    };
    rows.map(table).concat()
}

#[test]
fn the_reference_page_describes_every_feature_as_the_code_does() {
    let [global, units, objectives] = (Tactical::OVERSIGHT.unwrap().columns)();
    let page = [
        INTRODUCTION.into(),
        tables::<Tactical>("Tactical"),
        tables::<Battle>("Battle"),
        tables::<Campaign>("Campaign"),
        table("The tactical critic: the global row", "tactical/oversight/mod", &global),
        table("The tactical critic: a unit's row", "tactical/oversight/unit", &units),
        table(
            "The tactical critic: an objective's row",
            "tactical/oversight/objective",
            &objectives,
        ),
    ]
    .concat();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/features.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &page).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == page, "run this test with UPDATE_DOCS=1");
}
