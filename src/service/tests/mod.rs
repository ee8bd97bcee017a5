mod checkpoints;
mod families;
pub mod resuming;
