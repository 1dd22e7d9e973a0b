//! A trained network, with what it was trained for.

use crate::card::{Card, Names};
use crate::network::{ModelError, Network};

/// A network and its card.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    card: Card,
    network: Network,
    critic: Option<Critic>,
}

/// The network that judged true states while a model was trained.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub struct Critic {
    /// The columns that it reads.
    pub names: Names,
    /// Its weights.
    pub network: Network,
}

impl Model {
    /// Puts a card on a network, which must read the rows that the card names.
    #[doc(hidden)]
    pub fn new(card: Card, network: Network) -> Model {
        assert_eq!(card.names.inputs(), network.shape().inputs, "the card is for another network");
        Model { card, network, critic: None }
    }

    /// The same model, carrying `critic`.
    #[doc(hidden)]
    pub fn with_critic(self, critic: Option<Critic>) -> Model {
        Model { critic, ..self }
    }

    /// What it says about itself.
    pub fn card(&self) -> &Card {
        &self.card
    }

    /// The name of its network's architecture.
    pub fn architecture(&self) -> &str {
        self.network.architecture()
    }

    /// Its network, which reads the columns of its own card.
    #[doc(hidden)]
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// Its critic, if it carries one.
    #[doc(hidden)]
    pub fn critic(&self) -> Option<&Critic> {
        self.critic.as_ref()
    }

    /// Its network, [rearranged](Network::rearranged) to read the columns of `names`.
    #[doc(hidden)]
    pub fn network_for(&self, game: &str, names: &Names) -> Result<Network, ModelError> {
        if self.card.game != game {
            let own = &self.card.game;
            return Err(ModelError(format!(
                "this model plays the {own} game, not the {game} game"
            )));
        }
        self.network.rearranged(&self.card.names, names)
    }
}
