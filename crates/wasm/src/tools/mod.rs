//! The playground's tools, one for each simulation.

mod chain;
mod meteor;
mod program;
mod tsu;
mod walk;

pub use self::chain::Chain;
pub use self::meteor::Meteor;
pub use self::program::Program;
pub use self::tsu::Tsu;
pub use self::walk::Walk;
