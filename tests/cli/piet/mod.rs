mod compile;
mod files;
mod memory;
mod rules;
mod run;
mod walk;
