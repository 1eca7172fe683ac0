//! `gridfall-bindgen MODULE.wasm FOLDER NAME` does the work of `wasm-bindgen --target web`.
//!
//! That program comes with a test runner, an HTTP server and a TLS library, which take four times
//! as many crates to build as the library that is used here.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder, name] = &args[..] else {
        return Err("usage: gridfall-bindgen MODULE.wasm FOLDER NAME".into());
    };
    Bindgen::new()
        .input_path(module)
        .out_name(&name.to_string_lossy())
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .omit_default_module_path(true)
        .generate(folder)?;
    Ok(())
}
