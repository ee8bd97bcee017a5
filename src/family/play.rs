//! A turn in one of the page's games.

use serde::{Deserialize, Serialize};

use super::game::{Action, Fields, Flaw, Game, Stage};
use crate::grid::Notes;
use crate::search::{Control, Fault};

/// Open a game from the fields of its link, and perhaps make a move or ask for a hint.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Play {
    family: String,
    fields: Fields,
    #[cfg_attr(feature = "typescript", ts(optional))]
    action: Option<Action>,
    /// Asks for a hint, and says whether that gives the move away.
    #[cfg_attr(feature = "typescript", ts(optional))]
    reveals: Option<bool>,
}

/// The reply to [`Play`]. It has a stage, or else a flaw.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PlayReply {
    fields: Fields,
    stage: Option<Stage>,
    flaw: Option<Flaw>,
}

impl Play {
    /// The name of the family whose [`play`](super::Family::play) answers it.
    pub fn family(&self) -> &str {
        &self.family
    }

    pub(crate) fn answer<G: Game>(&self, control: &Control) -> Result<PlayReply, Fault> {
        let (mut fields, mut notes) = (self.fields.clone(), Notes::default());
        let mut game = match G::open(&fields, control, &mut notes) {
            Ok(game) => game,
            Err(flaw) => return Ok(PlayReply { fields, stage: None, flaw: Some(flaw) }),
        };
        if let Some(action) = self.action {
            game.act(action, &mut fields)?;
            notes = Notes::default();
            game = G::open(&fields, control, &mut notes)
                .map_err(|flaw| Fault::refused(flaw.message))?;
        }
        let mut stage = self.reveals.map_or_else(|| game.stage(), |all| game.hint(all, control))?;
        stage.alerts.append(&mut notes.warnings);
        Ok(PlayReply { fields, stage: Some(stage), flaw: None })
    }
}
