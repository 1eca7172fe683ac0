mod conduct;
mod inputs;
mod slips;
mod verdicts;
