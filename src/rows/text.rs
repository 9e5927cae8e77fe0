//! Free text, and its split into terms.

use std::sync::{Arc, OnceLock};

use unicode_segmentation::UnicodeSegmentation;

/// The value of a [text attribute](crate::Attribute::Text). A clone shares its content.
#[derive(Clone)]
pub struct Text(Arc<(String, OnceLock<Box<[u32]>>)>);

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self(Arc::new((text, OnceLock::new())))
    }
}

impl Text {
    /// The text as it was given.
    pub fn as_str(&self) -> &str {
        &self.0.0
    }

    /// The hashes of its distinct terms, ascending.
    pub(crate) fn terms(&self) -> &[u32] {
        self.0.1.get_or_init(|| {
            let mut terms = self.hashes();
            terms.sort_unstable();
            terms.dedup();
            terms.into()
        })
    }

    /// A term is a word, two words in a row, or four letters of a longer word, whatever their case.
    /// The letters join a word's forms and misspellings. Scripts without spaces are split into
    /// characters, whose pairs then stand in for words. Saved models hold these hashes.
    fn hashes(&self) -> Vec<u32> {
        let (mut terms, mut previous, mut letters) = (Vec::new(), None, Vec::new());
        for word in self.as_str().unicode_words() {
            letters.clear();
            letters.extend(word.chars().flat_map(char::to_lowercase));
            let own = hash(0x811C_9DC5, &letters);
            terms.push(own);
            terms.extend(previous.replace(hash(own, &[' '])).map(|start| hash(start, &letters)));
            terms
                .extend(letters.windows(4).filter(|_| letters.len() > 4).map(|part| hash(7, part)));
        }
        terms
    }
}

/// Continues an FNV-1a hash.
fn hash(start: u32, letters: &[char]) -> u32 {
    letters.iter().fold(start, |hash, &letter| (hash ^ u32::from(letter)).wrapping_mul(0x0100_0193))
}
