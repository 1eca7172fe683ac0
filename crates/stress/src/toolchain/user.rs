//! Finding the user's table of languages and cache of builds.

use std::fmt::Display;
use std::path::PathBuf;
use std::{env, fs};

use etcetera::BaseStrategy;

use super::build::Toolchain;
use crate::error::{Result, StressError};

impl Toolchain {
    /// A toolchain with the user's table of languages and cache of builds.
    ///
    /// The variables `GRIDFALL_LANGUAGES` and `GRIDFALL_CACHE` say where they are. By default they
    /// are under `gridfall` in the user's folders for configuration and for caches.
    pub fn for_user() -> Result<Self> {
        let home = etcetera::choose_base_strategy().ok();
        let variable = |name| env::var_os(name).filter(|it| !it.is_empty()).map(PathBuf::from);
        let mut toolchain = Self::new()?;

        let usual_cache = home.as_ref().map(|home| home.cache_dir().join("gridfall"));
        if let Some(cache) = variable("GRIDFALL_CACHE").or(usual_cache) {
            toolchain = toolchain.with_cache(cache.join("builds"));
        }
        let usual_table = home.map(|home| home.config_dir().join("gridfall/languages.toml"));
        let table = variable("GRIDFALL_LANGUAGES").or(usual_table.filter(|path| path.exists()));
        let Some(path) = table else { return Ok(toolchain) };
        let invalid = |error: &dyn Display| {
            let reason = error.to_string();
            StressError::Config(format!("cannot use {}: {}", path.display(), reason.trim_end()))
        };
        let config = fs::read_to_string(&path).map_err(|error| invalid(&error))?;
        toolchain.with_config(&config).map_err(|error| invalid(&error))
    }
}
