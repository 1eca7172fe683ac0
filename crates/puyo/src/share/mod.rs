//! Share links. Nothing is fetched: a link holds the whole game.

mod cells;
mod ishikawa;
mod nexus;
mod pon2;
mod puyop;

use std::fmt;

use gridfall_grid::text::{ReadError, is_blank};
use percent_encoding::percent_decode_str;

use crate::Game;
use crate::text::{SyntaxResult, locate, syntax_error};

/// A simulator whose links can be read and written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Site {
    /// puyop.com: a field and pairs.
    Puyop,
    /// ishikawapuyo.net and ips.karou.jp: a field, steps and most goals.
    Ishikawa,
    /// Puyo Nexus: a field alone.
    Nexus,
    /// pon2: everything.
    Pon2,
}

impl Site {
    /// Every site.
    pub const ALL: &[Self] = &[Self::Puyop, Self::Ishikawa, Self::Nexus, Self::Pon2];

    /// `puyop`, `ishikawa`, `nexus` or `pon2`.
    pub const fn name(self) -> &'static str {
        ["puyop", "ishikawa", "nexus", "pon2"][self as usize]
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

const HOSTS: [(&str, Site); 5] = [
    ("puyop.com", Site::Puyop),
    ("ishikawapuyo.net", Site::Ishikawa),
    ("ips.karou.jp", Site::Ishikawa),
    ("puyonexus.com", Site::Nexus),
    ("24ik.github.io", Site::Pon2),
];

/// A game has something that a site's links have no way to say.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{site} links cannot hold {what}")]
#[non_exhaustive]
pub struct ShareError {
    /// The site.
    pub site: Site,
    /// The first thing that would be lost.
    pub what: String,
}

/// A link, or what it cannot hold.
type Writing = Result<String, String>;

impl Game {
    /// Whether `text` is meant as a link, though perhaps a damaged one or one to another site.
    pub fn is_share_url(text: &str) -> bool {
        let text = decode(text);
        let (has_scheme, host, _) = split_address(unwrap(&text));
        has_scheme || site_of(host).is_some()
    }

    /// A link to this game on `site`.
    pub fn to_share_url(&self, site: Site) -> Result<String, ShareError> {
        let link = match site {
            Site::Puyop => puyop::write(self),
            Site::Ishikawa => ishikawa::write(self),
            Site::Nexus => nexus::write(self),
            Site::Pon2 => Ok(pon2::write(self)),
        };
        link.map_err(|what| ShareError { site, what })
    }

    /// A link that loses nothing: to ishikawapuyo.net, where most puzzles are, or else to pon2.
    pub fn to_any_share_url(&self) -> String {
        ishikawa::write(self).unwrap_or_else(|_| pon2::write(self))
    }
}

pub(crate) fn read(text: &str) -> Result<Game, ReadError> {
    locate(&decode(text), |text| {
        let link = unwrap(text);
        let (_, host, path) = split_address(link.split('#').next().unwrap_or(link));
        match site_of(host) {
            Some(Site::Puyop) => puyop::read(path),
            Some(Site::Ishikawa) => ishikawa::read(path),
            Some(Site::Nexus) => nexus::read(path),
            Some(Site::Pon2) => pon2::read(path),
            None => {
                let hosts = HOSTS.map(|(host, _)| host).join(", ");
                Err(syntax_error(
                    host,
                    format!("this site is not supported: links are read from {hosts}"),
                ))
            }
        }
    })
}

/// No format uses `%`, so a link that was encoded twice on its way can be decoded twice.
fn decode(text: &str) -> String {
    let once = percent_decode_str(text).decode_utf8_lossy();
    percent_decode_str(&once).decode_utf8_lossy().into_owned()
}

/// Takes off the brackets, quotes or Markdown that a link is pasted in.
fn unwrap(text: &str) -> &str {
    let mut text = text.trim_matches(is_blank);
    if let Some((_, target)) = text.strip_prefix('[').and_then(|text| text.split_once("](")) {
        text = target.strip_suffix(')').unwrap_or(target);
    }
    for (open, close) in [('"', '"'), ('\'', '\''), ('`', '`'), ('(', ')'), ('<', '>')] {
        text = text.strip_prefix(open).and_then(|inner| inner.strip_suffix(close)).unwrap_or(text);
    }
    text.trim_matches(is_blank)
}

/// Whether there is a scheme, the host, and all that follows it.
fn split_address(link: &str) -> (bool, &str, &str) {
    let after_scheme = strip_any_case(link, "https://").or_else(|| strip_any_case(link, "http://"));
    let rest = after_scheme.or_else(|| link.strip_prefix("//")).unwrap_or(link);
    let (host, path) = rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len()));
    (after_scheme.is_some(), host, path)
}

fn site_of(host: &str) -> Option<Site> {
    let host = strip_any_case(host, "www.").unwrap_or(host);
    HOSTS.iter().find(|(known, _)| known.eq_ignore_ascii_case(host)).map(|&(_, site)| site)
}

fn strip_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// `text` before and after its first `separator`. Without one, the second part is empty.
fn cut(text: &str, separator: char) -> (&str, &str) {
    text.split_once(separator).unwrap_or((text, &text[text.len()..]))
}

/// The value of each of `keys` in a query. Those that social sites add are passed over.
fn parameters<'a, const N: usize>(
    query: &'a str,
    keys: [&str; N],
) -> SyntaxResult<'a, [Option<&'a str>; N]> {
    const TRACKERS: [&str; 5] = ["utm_", "fbclid", "gclid", "igsh", "ref"];
    let mut values = [None; N];
    for parameter in query.split('&').filter(|parameter| !parameter.is_empty()) {
        let (key, value) = cut(parameter.strip_prefix("amp;").unwrap_or(parameter), '=');
        match keys.iter().position(|&known| known == key) {
            Some(index) if values[index].replace(value).is_none() => {}
            Some(_) => return Err(syntax_error(key, "this parameter comes twice")),
            None if TRACKERS.iter().any(|tracker| key.starts_with(tracker)) => {}
            None => return Err(syntax_error(key, "this parameter is not supported")),
        }
    }
    Ok(values)
}
