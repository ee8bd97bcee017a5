//! The games of this build.

use quadrille::Control;
use quadrille::family::{Play, PlayReply};
use quadrille::search::Fault;
use quadrille::service::request::{Reader, Request};

use crate::messages;

messages! { Deserialize:
    /// A turn in any game.
    pub struct Turn {
        play: Play,
    }
}

impl Request for Turn {
    type Reply = PlayReply;

    fn answer(self, _: Reader, control: &Control) -> Result<PlayReply, Fault> {
        crate::play(&self.play, control)
    }
}
