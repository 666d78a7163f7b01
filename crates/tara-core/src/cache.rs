use std::io;

use sha2::{Digest, Sha256};

use tara_graph::Names;

use crate::{Side, Study};

/// Keeps features and finished parts of an experiment, so that a later run can go on from them.
///
/// A key holds a hash of everything that its value depends on, so nothing stale is ever asked for.
pub trait Cache: Send + Sync {
    /// The bytes last put under a key, if they are there.
    fn get(&self, key: &str) -> Option<Vec<u8>>;

    /// Stores bytes, whole or not at all. A key is letters, digits and hyphens.
    fn put(&self, key: &str, bytes: &[u8]) -> io::Result<()>;
}

/// A hash of the inputs of some work.
#[derive(Clone)]
pub(crate) struct Fingerprint(Sha256);

impl Fingerprint {
    pub fn of_networks(study: &Study) -> Self {
        let anchors =
            study.anchor_graph().weighted_edges().flat_map(|(a, b, bits)| [a, b, bits.to_bits()]);
        Self(Sha256::new())
            .with_text(&format!("{} {:?}", env!("CARGO_PKG_VERSION"), study.protein_counts()))
            .with_numbers(study.interactions().flat_map(<[u32; 2]>::from))
            .with_numbers(anchors)
            .with_text(&format!(
                "{:?}",
                Side::BOTH.map(|side| study.species(side).network().names().map(Names::as_slice))
            ))
    }

    pub fn with_text(self, text: &str) -> Self {
        self.with_bytes(text.as_bytes())
    }

    pub fn with_numbers(self, numbers: impl Iterator<Item = u32>) -> Self {
        self.with_bytes(&numbers.flat_map(u32::to_le_bytes).collect::<Vec<u8>>())
    }

    fn with_bytes(self, bytes: &[u8]) -> Self {
        Self(self.0.chain_update((bytes.len() as u64).to_le_bytes()).chain_update(bytes))
    }

    pub fn key(self, kind: &str) -> String {
        self.0
            .finalize()
            .iter()
            .take(16)
            .fold(format!("{kind}-"), |key, byte| format!("{key}{byte:02x}"))
    }
}
