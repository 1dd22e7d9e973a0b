//! A scenario as it is spelled on the command line: a file, a built-in one, or `generated`.

use std::path::Path;

use sandtable_env::{Generator, Origin, Scenarios};
use sandtable_rules::file::{Document, Source};
use sandtable_rules::{Game, RULES_VERSION, Scenario, name};

use crate::failure::{Failure, Result};
use crate::files;
use crate::games::GameName;

// A doc comment would be the help of every command that has these.
#[allow(missing_docs)]
#[derive(Default, clap::Args)]
pub struct ScenarioArgs {
    /// A file, a built-in scenario, or generated[:small|:medium|:large|:varied|:situations]; may be repeated [default: generated]
    #[arg(long = "scenario", value_name = "SCENARIO")]
    pub spellings: Vec<String>,
    /// The game, unless the scenario says [default: tactical]
    #[arg(long)]
    pub game: Option<String>,
}

impl ScenarioArgs {
    pub(crate) fn load<G: Game>(&self) -> Result<Scenarios<G>> {
        let playable = |spelling: &String| match origin(spelling)? {
            Origin::Fixed(scenario) if G::start(&scenario, 0).outcome().is_some() => {
                Err(Failure::input(format!("{spelling} is over, so there is nothing to play")))
            }
            origin => Ok(origin),
        };
        Ok(Scenarios::new(self.spellings.iter().map(playable).collect::<Result<_>>()?))
    }
}

/// The game that the first file states, or else the one `asked` for, or else the first that has
/// all the built-in scenarios named.
pub(crate) fn game_of(spellings: &[String], asked: Option<GameName>) -> Result<GameName> {
    let file = spellings.iter().map(Path::new).find(|path| path.is_file());
    let stated = file.map(|path| stated_game(&files::text(path)?)).transpose()?;
    let games = GameName::ALL.map(|(_, game)| game);
    let has = |game: GameName, spelling: &str| {
        game.built_in().iter().any(|(name, _)| name::nearest(spelling, &[name]).is_some())
    };
    let named =
        || spellings.iter().filter(|spelling| games.iter().any(|&game| has(game, spelling)));
    let implied = || games.into_iter().find(|&game| named().all(|spelling| has(game, spelling)));
    Ok(stated.flatten().or(asked).or_else(implied).unwrap_or_default())
}

/// The game that a file says it is for. Only a battle has forces, so it need not say.
pub(crate) fn stated_game(source: &Source) -> Result<Option<GameName>> {
    let document = Document::parse(source)?;
    let table = document.root().any_table()?;
    let game = table.get("game").map(|game| game.one_of("game", GameName::ALL)).transpose()?;
    Ok(game.or(table.get("force").map(|_| GameName::Battle)))
}

/// What `spelling` stands for. A file of that name comes before a built-in scenario.
pub(crate) fn origin<S: Scenario>(spelling: &str) -> Result<Origin<S>> {
    if !is_path(spelling) {
        let generated = Generator::ALL.iter().map(|&(name, generator, _)| (name, Some(generator)));
        let built_in = S::BUILT_IN.iter().map(|&(name, _)| (name, None));
        if let Some(generator) = find(spelling, generated.chain(built_in))? {
            return Ok(Origin::Generated(generator));
        }
    }
    Ok(Origin::Fixed(files::scenario(&source::<S>(spelling)?)?))
}

pub(crate) fn is_path(spelling: &str) -> bool {
    Path::new(spelling).is_file() || spelling.contains(['/', '\\', '.'])
}

fn find<'a, T>(spelling: &str, known: impl Iterator<Item = (&'a str, T)> + Clone) -> Result<T> {
    let file = format!("{spelling}.toml");
    name::find("scenario", spelling, known).map_err(|unknown| match Path::new(&file).is_file() {
        true => Failure::advising(unknown.cause, format!("did you mean \"{file}\"?")),
        false => unknown.into(),
    })
}

/// The text of a file or a built-in scenario, for a command that takes one position.
pub(crate) fn source<S: Scenario>(spelling: &str) -> Result<Source> {
    if is_path(spelling) {
        return files::text(Path::new(spelling));
    }
    built_in(S::BUILT_IN, spelling)
}

/// The text of the one of the `known` scenarios that `spelling` names.
pub(crate) fn built_in(known: &[(&str, &str)], spelling: &str) -> Result<Source> {
    find(spelling, known.iter().map(|&(name, text)| (name, Source::new(name, text))))
}

/// A generator's name, or what `fixed` makes of a scenario.
pub(crate) fn describe<G: Game>(
    scenarios: &Scenarios<G>,
    fixed: fn(&G::Scenario) -> String,
) -> Vec<String> {
    let describe = |origin: &Origin<G::Scenario>| match origin {
        Origin::Fixed(scenario) => fixed(scenario),
        Origin::Generated(generator) => Generator::ALL
            .iter()
            .filter(|known| known.1 == *generator)
            .map(|known| known.0)
            .collect(),
    };
    scenarios.origins().iter().map(describe).collect()
}

/// The scenarios that [`describe`] wrote out with [`Scenario::write`], from the file `name`, under
/// the version of the rules that they were played by.
pub(crate) fn restore<G: Game>(
    name: &str,
    texts: &[String],
    rules_version: u32,
) -> Result<Scenarios<G>> {
    if rules_version > RULES_VERSION {
        let cause =
            format!("{name} is of rules version {rules_version}, and this is {RULES_VERSION}");
        return Err(Failure::advising(cause, "finish it with the sandtable that began it"));
    }
    let origin = |text: &String| match Generator::ALL.iter().find(|known| known.0 == text) {
        Some(&(_, generator, _)) => Ok(Origin::Generated(generator)),
        None => Ok(Origin::Fixed(G::Scenario::read(&Source::new(name, text))?)),
    };
    Ok(Scenarios::new(texts.iter().map(origin).collect::<Result<_>>()?).under(rules_version))
}
