//! Reading many games from a sheet, one to a row.

mod layout;
mod reader;
mod records;
mod warning;

pub use self::reader::{SheetReader, SheetRow};
pub use self::warning::SheetWarning;
