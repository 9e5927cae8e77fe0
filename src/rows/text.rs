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
            let mut terms = Vec::new();
            Self::split(self.as_str(), |_, own| terms.extend(own));
            terms.sort_unstable();
            terms.dedup();
            terms.into()
        })
    }

    /// A term is a word, two words in a row, or four letters of a longer word, whatever their case.
    /// The letters join a word's forms and misspellings. Scripts without spaces are split into
    /// characters, whose pairs then stand in for words. Saved models hold these hashes.
    ///
    /// `take` gets each word with its terms, and each two words in a row with their one term.
    pub(crate) fn split<'a>(text: &'a str, mut take: impl FnMut(&'a str, &[u32])) {
        let (mut terms, mut previous, mut letters) = (Vec::new(), None, Vec::new());
        for (start, word) in text.unicode_word_indices() {
            letters.clear();
            letters.extend(word.chars().flat_map(char::to_lowercase));
            let own = hash(0x811C_9DC5, &letters);
            terms.clear();
            terms.push(own);
            terms
                .extend(letters.windows(4).filter(|_| letters.len() > 4).map(|part| hash(7, part)));
            take(word, &terms);
            if let Some((first, so_far)) = previous.replace((start, hash(own, &[' ']))) {
                take(&text[first..start + word.len()], &[hash(so_far, &letters)]);
            }
        }
    }
}

/// Continues an FNV-1a hash.
fn hash(start: u32, letters: &[char]) -> u32 {
    letters.iter().fold(start, |hash, &letter| (hash ^ u32::from(letter)).wrapping_mul(0x0100_0193))
}
