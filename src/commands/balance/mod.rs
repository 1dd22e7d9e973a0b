//! `sandtable balance`: agents play a scenario against themselves, to tell its author whether it is fair.

mod draft;
mod findings;
mod folder;
mod game;
mod key;
mod panel;
mod players;
mod playtest;
mod result;
mod share;
mod sheet;
mod tally;
mod text;
mod tune;
mod vary;

use std::path::{Path, PathBuf};

use indicatif::ProgressFinish;
use sandtable_rules::battle::Battle;
use sandtable_rules::campaign::Campaign;
use sandtable_rules::tactical::Tactical;
use serde::Serialize;

use self::draft::Draft;
use self::findings::Findings;
use self::folder::Folder;
use self::game::Playtested;
use self::panel::Panel;
use self::players::Player;
use self::playtest::Playtest;
use self::result::{Study, Tuned};
use self::tune::{Number, Range};
use crate::agent_spec::AgentSpec;
use crate::failure::{Failure, Result};
use crate::games::GameName;
use crate::host::Host;
use crate::job::Balance;
use crate::output::{self, Answer};
use crate::overwrite::Overwrite;
use crate::scenario_spec;

/// They give an interval of about 5 points on either side.
const DEFAULT_GAMES: u64 = 400;
const MOST_GAMES: u64 = 100_000;

impl Balance {
    pub(super) fn run(self, host: &Host) -> Result<Answer> {
        let asked = self.game.as_deref().map(GameName::parse).transpose()?;
        match scenario_spec::game_of(std::slice::from_ref(&self.scenario), asked)? {
            GameName::Tactical => self.study::<Tactical>(host),
            GameName::Battle => self.study::<Battle>(host),
            GameName::Campaign => self.study::<Campaign>(host),
        }
    }

    fn study<G: Playtested>(&self, host: &Host) -> Result<Answer> {
        let games = self.games.unwrap_or(DEFAULT_GAMES);
        if games > MOST_GAMES {
            return Err(Failure::input(format!(
                "{} may be at most {MOST_GAMES}",
                host.dialect.option("games")
            )));
        }
        let draft = Draft::<G>::read(scenario_spec::source::<G::Scenario>(&self.scenario)?)?;
        let combinations = vary::combinations(&self.vary, host.dialect)?;
        combinations.first().map_or(Ok(()), |changes| draft.check_distinct(changes))?;
        let range = self.range(host)?;
        let ends =
            range.iter().flat_map(|it| it.ends.map(|end| vec![(it.key, Number(end).to_toml())]));
        combinations
            .iter()
            .cloned()
            .chain(ends)
            .try_for_each(|changes| draft.changed(&changes).map(drop))?;
        let mut players = self.players::<G>(host)?;
        let folder = self.out.as_deref().map(|path| self.claim(path, &draft, host)).transpose()?;

        let mut files = Vec::new();
        if let Some(minutes) = self.train {
            let model = self.train::<G>(minutes, host)?;
            players.push(Player::trained(&model, host)?);
            files.extend(
                folder.as_ref().map(|it| it.write(folder::MODEL, &model.to_bytes())).transpose()?,
            );
        }
        let rounds = players.len() * (1 + combinations.len());
        let tries = range.as_ref().map_or(0, |_| tune::USUAL_TRIES);
        let bar = &output::progress_bar(games * (rounds as u64 + tries))
            .with_finish(ProgressFinish::AndClear);
        let seed = self.seed.unwrap_or(0);
        let playtests = players.iter().map(|Player { label, agent, .. }| Playtest {
            label,
            agent: &**agent,
            games,
            seed,
            bar,
            host,
        });
        let panel = Panel {
            draft: &draft,
            playtests: playtests.collect(),
            strongest: players::strongest(&players),
        };
        let tallies = panel.tallies()?;
        let variants =
            combinations.iter().map(|changes| panel.variant(changes)).collect::<Result<_>>()?;
        let tuning = range.map(|range| panel.tune(&range)).transpose()?;
        bar.finish_and_clear();

        let study = &panel.study(&tallies, variants, tuning);
        let findings = &Findings::of(study);
        if let Some(folder) = folder {
            match &study.tuned {
                Some(Tuned { key, point }) => files.push(
                    folder.write(folder::SCENARIO, &draft.tuned((key, point.value.to_toml()))?)?,
                ),
                None if study.tuning.is_some() => folder.note_stale(folder::SCENARIO),
                None => {}
            }
            files.push(folder.write(
                folder::PAGE,
                panel.page(Fields { study, findings, files: &[] }, &tallies).as_bytes(),
            )?);
        }
        let mut text = text::summary(study, findings) + "\n";
        text.extend(files.iter().map(|file| format!("Wrote {}\n", file.display())));
        if files.is_empty() {
            text += "For a page with maps, curves and games to watch, add --out DIR.";
        }
        Ok(Answer::new(Fields { study, findings, files: &files }, &text))
    }

    fn range(&self, host: &Host) -> Result<Option<Range<'_>>> {
        match &self.tune[..] {
            [] => Ok(None),
            [range] => Range::parse(range, host.dialect).map(Some),
            _ => Err(Failure::advising(
                format!("{} takes one key at a time", host.dialect.option("tune")),
                "one key is enough to even the sides; if it is not, tune the next on the result",
            )),
        }
    }

    fn claim<'a, G: Playtested>(
        &self,
        path: &'a Path,
        draft: &Draft<G>,
        host: &Host,
    ) -> Result<Folder<'a>> {
        let names = [
            Some(folder::PAGE),
            self.tune.first().map(|_| folder::SCENARIO),
            self.train.map(|_| folder::MODEL),
        ];
        let models = self.agents.iter().filter_map(|agent| AgentSpec::new(agent).path());
        let inputs = Vec::from_iter(
            draft.parts.iter().map(PathBuf::as_path).chain([draft.path()]).chain(models),
        );
        Folder::claim(
            path,
            &Vec::from_iter(names.into_iter().flatten()),
            &inputs,
            Overwrite::from(self.overwrite),
            host.dialect,
        )
    }
}

#[derive(Serialize)]
struct Fields<'a> {
    #[serde(flatten)]
    study: &'a Study,
    #[serde(flatten)]
    findings: &'a Findings,
    files: &'a [PathBuf],
}
