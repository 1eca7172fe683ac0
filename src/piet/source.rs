//! Reading and compiling a Python or assembly file.

use std::io::Read;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use gridfall_grid::text::Location;
use gridfall_piet::{EofRule, RunSettings, RunStep, WhiteRule};
use gridfall_piet_compile::{
    CompileError, CompileErrorKind, CompiledPicture, CompiledProgram, Language, LayoutOptions,
    SourceMap,
};

use crate::error::{CliError, CliResult};
use crate::input::Input;
use crate::terminal_text;

/// The most bytes that are read. The compiler has a lower limit on the decoded text.
const MAX_FILE_BYTES: u64 = 64 << 20;

/// The most characters of a source line that the trace shows.
const MAX_TRACED_CHARACTERS: usize = 100;

/// The language of a file, if its extension names one.
pub fn language_of(path: &Path) -> Option<Language> {
    Language::from_extension(path.extension()?.to_str()?)
}

/// A compiled source file.
pub struct SourceFile {
    name: String,
    pub program: CompiledProgram,
}

impl SourceFile {
    pub fn compile(path: &Path, language: Language) -> CliResult<Self> {
        let mut input = Input::open(Some(path))?;
        let text = decode(&Input::bytes(&mut input, MAX_FILE_BYTES)?, &input.name)?;
        let program = CompiledProgram::compile(&text, language)
            .map_err(|error| compile_error(&input.name, error))?;
        Ok(Self { name: input.name, program })
    }

    pub fn draw(&self, options: &LayoutOptions) -> CliResult<CompiledPicture> {
        self.program.draw(options).map_err(|error| compile_error(&self.name, error))
    }
}

/// Refuses the rules of older interpreters that a compiled picture does not work under.
pub fn check_rules(settings: &RunSettings, language: Language) -> CliResult {
    let flag = match (settings.white, settings.dp_bug, settings.eof) {
        (WhiteRule::Block, ..) => "--white block",
        (_, true, _) => "--dpbug",
        (.., EofRule::MinusOne) if language == Language::Python => "--eof minus-one",
        _ => return Ok(()),
    };
    Err(CliError::usage(format!("a compiled program does not work with {flag}: leave it out")))
}

/// What a line of the trace says about the source of `step`, if it has any.
pub fn trace_suffix(map: &SourceMap, step: &RunStep) -> Option<String> {
    let line = map.range_of_step(step)?.line;
    let text: String =
        map.line_text(line)?.trim_start().chars().take(MAX_TRACED_CHARACTERS).collect();
    Some(format!("  line {line}: {}", terminal_text::sanitize(&text)))
}

/// Decodes UTF-8, or UTF-16 with a byte order mark.
fn decode(file: &[u8], name: &str) -> CliResult<String> {
    let mut bytes = Vec::new();
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(file)
        .read_to_end(&mut bytes)?;
    String::from_utf8(bytes).map_err(|error| {
        let text = String::from_utf8_lossy(error.as_bytes());
        let location = Location::in_text(&text, error.utf8_error().valid_up_to());
        CliError::usage("this is not UTF-8: save the file as UTF-8").at(name, location)
    })
}

fn compile_error(name: &str, error: CompileError) -> CliError {
    match (error.location, &error.kind) {
        (Some(location), kind) => CliError::usage(kind).at(name, location),
        (None, kind @ CompileErrorKind::TooNarrow { sufficient, .. }) => {
            CliError::usage(format!("{name}: {kind}: use --width {sufficient}, or leave it out"))
        }
        (None, kind) => CliError::usage(format!("{name}: {kind}")),
    }
}
