//! Share URLs. Nothing is fetched, because the URL itself holds the whole game.

mod cells;
mod ishikawa;
mod nexus;
mod pndsng;
mod pon2;
mod puyop;
mod site;
mod url;

pub(crate) use self::cells::{ISHIKAWA_DIGITS, NEXUS_DIGITS, PUYOP_DIGITS};
pub(crate) use self::site::read;
pub use self::site::{ShareError, Site};
