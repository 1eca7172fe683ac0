//! Why a text could not be read as a field or a game.

use std::fmt;

use gridfall_grid::text::{Location, ReadError, ReadErrorKind};
use gridfall_grid::{Diagnostic, Severity, ToDiagnostic};
use serde::{Serialize, Serializer};

use super::digits::DigitCode;
use crate::chain::NO_GARBAGE;

/// Why a text could not be read. It serialises as a [`Diagnostic`], with `choices` added if it is
/// ambiguous.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GameReadError {
    /// The text is in none of the forms.
    #[error(transparent)]
    Invalid(#[from] ReadError),
    /// The text can mean several fields.
    #[error("{}: {}", .0.location, .0)]
    Ambiguous(Box<AmbiguousField>),
    /// A field for [`chain`](crate::chain) has garbage, which only the rules of Tsu have.
    #[error("{0}: {NO_GARBAGE}")]
    Garbage(Location),
}

/// A text that can mean several fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AmbiguousField {
    /// The first row that is in doubt.
    pub location: Location,
    /// The possible meanings. There are at least two.
    pub choices: Vec<FieldChoice>,
    pub(super) message: String,
}

/// One meaning of an [`AmbiguousField`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FieldChoice {
    /// A few words that tell this meaning from the others, such as `4 is red (nexus)`.
    pub label: String,
    /// The field in letters, with `/` between its rows. It can be read in place of the text.
    pub field: String,
    /// The setting of [`GameReader::with_digits`](crate::GameReader::with_digits) that picks this
    /// meaning, if the doubt is about digits.
    pub digits: Option<DigitCode>,
}

impl fmt::Display for AmbiguousField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl GameReadError {
    /// The place in the text that the error is about.
    pub fn location(&self) -> &Location {
        match self {
            Self::Invalid(error) => &error.location,
            Self::Ambiguous(field) => &field.location,
            Self::Garbage(location) => location,
        }
    }

    /// The same error at another place.
    pub(crate) fn moved_to(mut self, location: Location) -> Self {
        match &mut self {
            Self::Invalid(error) => error.location = location,
            Self::Ambiguous(field) => field.location = location,
            Self::Garbage(old) => *old = location,
        }
        self
    }
}

impl From<GameReadError> for ReadError {
    fn from(error: GameReadError) -> Self {
        match error {
            GameReadError::Invalid(error) => error,
            GameReadError::Ambiguous(field) => {
                ReadErrorKind::Rule(field.message).at(field.location)
            }
            GameReadError::Garbage(location) => ReadErrorKind::Rule(NO_GARBAGE.into()).at(location),
        }
    }
}

impl ToDiagnostic for GameReadError {
    fn to_diagnostic(&self) -> Diagnostic {
        let (code, message) = match self {
            Self::Invalid(error) => return error.to_diagnostic(),
            Self::Ambiguous(field) => ("ambiguous-field", field.message.as_str()),
            Self::Garbage(_) => ("garbage-cell", NO_GARBAGE),
        };
        Diagnostic::new(Severity::Error, code, message).with_location(self.location().clone())
    }
}

impl Serialize for GameReadError {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct WithChoices<'a> {
            #[serde(flatten)]
            diagnostic: Diagnostic,
            #[serde(skip_serializing_if = "Option::is_none")]
            choices: Option<&'a [FieldChoice]>,
        }
        let choices =
            if let Self::Ambiguous(field) = self { Some(&field.choices[..]) } else { None };
        WithChoices { diagnostic: self.to_diagnostic(), choices }.serialize(serializer)
    }
}
