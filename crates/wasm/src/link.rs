//! A project as text for a URL. docs/playground.md gives the format, which is kept for ever.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use miniz_oxide::{deflate, inflate};
use tsify::Ts;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::fault::{Fallible, Fault};
use crate::project::{MOST_CELLS, Project};
use crate::send;

/// Browsers stop at about a million characters.
const LONGEST_DATA: usize = 500_000;
const LONGEST_JSON: usize = 2 * MOST_CELLS;

/// The data of a link to `project`, unless it is too large for one.
#[wasm_bindgen]
pub fn pack(project: Ts<Project>) -> Fallible<Option<String>> {
    Ok(packed(&project.to_rust()?))
}

/// The project in the data of a link.
#[wasm_bindgen]
pub fn unpack(data: &str) -> Fallible<Ts<Project>> {
    send(unpacked(data)?)
}

fn packed(project: &Project) -> Option<String> {
    let json = serde_json::to_vec(project).ok().filter(|json| json.len() <= LONGEST_JSON)?;
    let data = BASE64.encode(deflate::compress_to_vec_zlib(&json, 6));
    (data.len() <= LONGEST_DATA).then_some(data)
}

fn unpacked(data: &str) -> Fallible<Project> {
    let json = (BASE64.decode(data).ok())
        .and_then(|zlib| inflate::decompress_to_vec_zlib_with_limit(&zlib, LONGEST_JSON).ok())
        .ok_or_else(|| Fault::new("part of it is missing or has been changed"))?;
    let project: Project = serde_json::from_slice(&json).map_err(Fault::new)?;
    project.grid().map(|_| project)
}

#[cfg(test)]
mod tests {
    use super::*;

    const CHAIN: &str = r#"{"tool":"chain","rows":["R.","RG"],"minGroup":2,"settle":true}"#;

    fn data(json: &str) -> String {
        BASE64.encode(deflate::compress_to_vec_zlib(json.as_bytes(), 1))
    }

    #[test]
    fn a_project_comes_back() {
        let project = unpacked(&data(CHAIN)).unwrap();
        assert_eq!(serde_json::to_string(&project).unwrap(), CHAIN);
        assert_eq!(unpacked(&packed(&project).unwrap()).unwrap(), project);
    }

    #[test]
    fn damage_never_gives_another_project() {
        let whole = data(CHAIN);
        let project = unpacked(&whole).unwrap();
        for place in 0..whole.len() {
            assert!(unpacked(&whole[..place]).is_err(), "cut at {place}");
            for wrong in ["A", "x", "7", "%", "é", ""] {
                let changed = [&whole[..place], wrong, &whole[place + 1..]].concat();
                assert!(!unpacked(&changed).is_ok_and(|other| other != project), "{changed}");
            }
        }
    }

    #[test]
    fn the_contents_are_checked() {
        for (json, message) in [
            (r#"{"tool":"meteor","rows":[]}"#, "rectangle"),
            (r#"{"tool":"meteor","rows":["X.","X"]}"#, "rectangle"),
            (r#"{"tool":"meteor","rows":["X<"]}"#, "not one of this tool's"),
            (r#"{"tool":"chain","rows":["R"],"minGroup":0,"settle":true}"#, "nonzero"),
            (r#"{"tool":"chess","rows":["R"]}"#, "unknown variant"),
        ] {
            let fault = unpacked(&data(json)).unwrap_err();
            assert!(fault.message.contains(message), "{json}: {fault:?}");
        }
    }
}
