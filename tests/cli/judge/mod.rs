#[cfg(unix)]
mod conduct;
#[cfg(unix)]
mod explanations;
#[cfg(unix)]
mod folders;
mod formats;
#[cfg_attr(not(unix), allow(dead_code))]
mod harness;
mod inputs;
#[cfg(unix)]
mod languages;
mod portable;
#[cfg(unix)]
mod slips;
#[cfg(unix)]
mod stress;
#[cfg(unix)]
mod verdicts;
