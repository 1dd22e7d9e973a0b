//! The long commands as data. The command line parses one, and Python builds one.

// clap shows a doc comment as help, so an item that has no help of its own has none.
#![allow(missing_docs)]

use std::path::PathBuf;

use sandtable_arena::Sprt;
use sandtable_rules::Side;
use sandtable_training::Backend;
use serde::{Deserialize, Serialize};

use crate::agent_spec::BotArgs;
use crate::options;
use crate::scenario_spec::ScenarioArgs;

#[derive(clap::Subcommand)]
pub enum Job {
    /// Train a model by imitation and self-play
    Train(Box<Train>),
    /// Play two agents against each other
    Match(Box<PlayMatch>),
    /// Rate several agents by a match for each pairing
    Tournament(Box<PlayTournament>),
    #[command(skip)]
    Balance(Box<Balance>),
    #[command(skip)]
    Play(Box<Play>),
    #[command(skip)]
    Serve(ServeLent),
}

// Where the games come from.
#[derive(clap::Args)]
pub struct VenueArgs {
    #[command(flatten)]
    pub scenarios: ScenarioArgs,
    /// In place of those, an outside game: a program in any language that keeps its own rules
    #[arg(long, value_name = "cmd:COMMAND", value_parser = |text: &str| Ok::<_, String>(Env::spelled(text)))]
    pub env: Option<Env>,
}

/// An outside game.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Env {
    /// `cmd:COMMAND`, or `python:NAME`.
    pub spelling: String,
    /// What makes a game in Python, in base64.
    pub pickle: Option<String>,
}

impl Env {
    pub(crate) fn spelled(spelling: &str) -> Env {
        Env { spelling: spelling.into(), pickle: None }
    }
}

#[derive(clap::Args)]
pub struct Train {
    #[command(flatten)]
    pub venue: VenueArgs,
    /// Train for this long; with --resume, for this much longer [default: 5]
    #[arg(long, value_name = "M", value_parser = options::duration)]
    pub minutes: Option<f64>,
    /// Train until this many decisions have been learnt from in all, imitation included
    #[arg(long, value_name = "N", value_parser = options::decisions)]
    pub decisions: Option<u64>,
    /// A TOML file of training settings
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// One training setting, in place of that file's; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub changes: Vec<String>,
    /// Start from this model file, or from `neural`, and not from nothing
    #[arg(long, value_name = "MODEL")]
    pub init: Option<PathBuf>,
    /// Begin by imitating the replays in this folder, of people or of bots, in place of scripted
    #[arg(long, value_name = "DIR")]
    pub imitate: Option<PathBuf>,
    /// Whom to imitate in them; may be repeated [default: whoever plays in the most]
    #[arg(long = "imitate-agent", value_name = "NAME")]
    pub imitated: Vec<String>,
    /// Train against this agent alone, in place of self-play
    #[arg(long, value_name = "AGENT")]
    pub opponent: Option<String>,
    /// Decides the weights, the maps, the dice and the choices [default: 0]
    #[arg(long, value_parser = options::seed)]
    pub seed: Option<u64>,
    /// What runs the networks: native, burn or, in a build with that feature, gpu
    #[arg(long, default_value = "native", value_parser = options::backend)]
    pub backend: Backend,
    /// The folder for the model, the checkpoint, the metrics and the report
    #[arg(long, value_name = "DIR", default_value = Train::OUT)]
    pub out: PathBuf,
    /// Go on with the run in that folder
    #[arg(long)]
    pub resume: bool,
    /// Replace the run in that folder
    #[arg(long)]
    pub overwrite: bool,
    /// Keep the model of every N decisions, in models/ of that folder
    #[arg(long, value_name = "N", value_parser = options::decisions)]
    pub keep_every: Option<u64>,
    #[command(flatten)]
    pub bots: BotArgs,
}

#[derive(clap::Args)]
pub struct PlayMatch {
    /// The agent that is scored: a name from `list`, PATH.safetensors with any :STYLE and :LEVEL, or "cmd:COMMAND", after an optional LABEL=
    pub a: String,
    /// Its opponent
    pub b: String,
    #[command(flatten)]
    pub venue: VenueArgs,
    /// How many games: an even number, since each map is played from both seats [default: 200; with --sprt, at most 100000]
    #[arg(long, value_name = "N", value_parser = options::games)]
    pub games: Option<u64>,
    /// Stop as soon as it is clear whether A leads by ELO0 or by ELO1 [default: 0,10]
    #[arg(long, value_name = "ELO0,ELO1", num_args = 0..=1, require_equals = true, default_missing_value = PlayMatch::SPRT)]
    pub sprt: Option<Sprt>,
    /// Play only the game with this number, from 0, as it is in the whole match
    #[arg(long, value_name = "K", value_parser = options::game_number)]
    pub only_game: Option<u64>,
    /// Decides the maps, the dice and the agents' choices [default: 0]
    #[arg(long, value_parser = options::seed)]
    pub seed: Option<u64>,
    /// Save each game in this folder, as game-NUMBER.json
    #[arg(long, value_name = "DIR")]
    pub replays: Option<PathBuf>,
    #[command(flatten)]
    pub bots: BotArgs,
}

#[derive(clap::Args)]
pub struct PlayTournament {
    /// Two or more: names from `list`, PATH.safetensors or "cmd:COMMAND", each after an optional LABEL=
    #[arg(value_name = "AGENT")]
    pub agents: Vec<String>,
    #[command(flatten)]
    pub venue: VenueArgs,
    /// How many games for each pairing: an even number; with --resume, more than before extends it [default: 200]
    #[arg(long, value_name = "N", value_parser = options::games)]
    pub games: Option<u64>,
    /// Play only the first agent against each of the others
    #[arg(long)]
    pub gauntlet: bool,
    /// The agent that is rated 0 [default: the mean is]
    #[arg(long, value_name = "AGENT")]
    pub anchor: Option<String>,
    /// Decides the maps, the dice and the agents' choices [default: 0]
    #[arg(long, value_parser = options::seed)]
    pub seed: Option<u64>,
    /// Keep each game's result in this folder as it ends, and write a page of the standings
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Go on with the tournament in that folder
    #[arg(long)]
    pub resume: bool,
    #[command(flatten)]
    pub bots: BotArgs,
}

#[derive(clap::Args)]
pub struct Balance {
    /// A file or a built-in scenario, of any game
    pub scenario: String,
    /// The game, unless the scenario says
    #[arg(long)]
    pub game: Option<String>,
    /// An agent that plays both sides; may be repeated [default: scripted, normal and hard]
    #[arg(long = "agent", value_name = "AGENT")]
    pub agents: Vec<String>,
    /// How many games for each agent, and for each value that is tried [default: 400]
    #[arg(long, value_name = "N", value_parser = options::games)]
    pub games: Option<u64>,
    /// Add the agent `trained`: neural, trained further on this scenario for so long
    #[arg(long, value_name = "MINUTES", value_parser = options::duration)]
    pub train: Option<f64>,
    /// Play again with each of these values for a key of the file, such as turns=8,10,12; may be repeated
    #[arg(long, value_name = "KEY=V1,V2…")]
    pub vary: Vec<String>,
    /// Seek the value that makes the strongest agent's sides even, such as red.units.2.arrives=1..8
    #[arg(long, value_name = "KEY=LOW..HIGH")]
    pub tune: Vec<String>,
    /// Decides the dice and the agents' choices [default: 0]
    #[arg(long, value_parser = options::seed)]
    pub seed: Option<u64>,
    /// The folder for balance.html, and for tuned.toml and trained.safetensors
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Replace those files, whatever they hold
    #[arg(long)]
    pub overwrite: bool,
    #[command(flatten)]
    pub bots: BotArgs,
}

#[derive(clap::Args)]
pub struct Play {
    #[command(flatten)]
    pub scenarios: ScenarioArgs,
    /// Your opponent: a built-in agent, a model file or cmd:COMMAND
    #[arg(long, value_name = "AGENT", default_value = "normal")]
    pub against: String,
    /// Your side: blue or red
    #[arg(long, default_value = "blue")]
    pub side: Side,
    /// The seed of the map, the dice and the opponent [default: a fresh one]
    #[arg(long, value_parser = options::seed)]
    pub seed: Option<u64>,
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "P")]
    pub port: Option<u16>,
    /// Print the address, and open no browser
    #[arg(long)]
    pub no_open: bool,
    #[command(flatten)]
    pub bots: BotArgs,
}

/// Answers the protocol on standard input and output, for an agent that a host lends.
pub struct ServeLent {
    pub game: Option<String>,
    pub agent: String,
}

impl Train {
    /// The folder of a run that names none.
    pub const OUT: &str = "run";
}

impl PlayMatch {
    /// The leads in Elo of a sequential test that names none.
    pub const SPRT: &str = "0,10";
}
