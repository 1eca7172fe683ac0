mod files;
mod run;
mod walk;
