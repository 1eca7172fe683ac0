//! Answering npiet's flags with ours. Most instructions for running a Piet program use npiet.

use std::ffi::OsString;

/// Each flag of npiet, and what to do in its place. `{}` stands for the flag's value.
const EQUIVALENTS: [(&str, &str); 15] = [
    ("-q", "leave it out, as gridfall never prints a prompt"),
    ("-e", "use --max-steps {}"),
    ("-cs", "use --codel-size {}"),
    ("-ub", "use --unknown-color black"),
    ("-uu", "use --unknown-color error"),
    ("-t", "use --trace"),
    ("-d", "use --trace"),
    ("-v", "use --trace, or `gridfall piet check`"),
    ("-tpic", "use --render FILE.png"),
    ("-tps", "use --render FILE.png"),
    ("-tpf", "use --render FILE.svg, which can be shown at any size"),
    ("-ts", "use --render FILE.gif or --watch, which show every step"),
    ("-te", "use --max-steps {} with --render FILE.png"),
    ("-dpbug", "use --dpbug"),
    ("-v11", "leave it out, as that rule for white is gridfall's default"),
];

/// The message for a command line that failed to parse, if it gives npiet's flags to `piet run` or
/// `piet check`.
pub fn npiet_flag_message(arguments: impl Iterator<Item = OsString>) -> Option<String> {
    let words: Vec<_> = arguments.map(|word| word.to_string_lossy().into_owned()).collect();
    let [_, group, command, words @ ..] = words.as_slice() else { return None };
    if group != "piet" || !["run", "check"].contains(&command.as_str()) {
        return None;
    }
    let advice = words.iter().enumerate().filter_map(|(index, word)| {
        let (flag, advice) = EQUIVALENTS.iter().find(|(flag, _)| flag == word)?;
        let value = words.get(index + 1).filter(|value| value.parse::<u64>().is_ok());
        let advice = advice.replace("{}", value.map_or("N", String::as_str));
        Some(format!("{flag} is a flag of npiet: {advice}"))
    });
    advice.reduce(|message, line| message + "\n" + &line)
}
