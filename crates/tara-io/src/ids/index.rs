use foldhash::HashMap;

/// How surely a name points at its bearer. The surest is the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Own,
    Symbol,
    /// SGD lists a gene's systematic name first among its synonyms.
    SystematicName,
    Synonym,
}

/// The bearers of each name. Only those of a name's surest rank are kept.
pub(crate) struct Index<T> {
    exact: HashMap<String, (Rank, Vec<T>)>,
    any_case: HashMap<String, (Rank, Vec<T>)>,
}

impl<T: Copy + PartialEq> Index<T> {
    pub fn new() -> Self {
        Self { exact: HashMap::default(), any_case: HashMap::default() }
    }

    /// All names of one bearer must be added together.
    pub fn add(&mut self, name: &str, rank: Rank, bearer: T) {
        for (names, key) in
            [(&mut self.exact, name.to_owned()), (&mut self.any_case, name.to_lowercase())]
        {
            let (best, bearers) = names.entry(key).or_insert((rank, Vec::new()));
            if rank < *best {
                (*best, *bearers) = (rank, Vec::new());
            }
            if rank == *best && bearers.last() != Some(&bearer) {
                bearers.push(bearer);
            }
        }
    }

    pub fn exactly(&self, name: &str) -> Option<(Rank, &[T])> {
        self.exact.get(name).map(|(rank, bearers)| (*rank, &bearers[..]))
    }

    pub fn in_any_case(&self, name: &str) -> Option<(Rank, &[T])> {
        self.any_case.get(&name.to_lowercase()).map(|(rank, bearers)| (*rank, &bearers[..]))
    }

    /// The bearers of the surest of an id's spellings, and whether its case matched. An exact match
    /// wins over one that ignores case. A synonym, or a name in another case, must have one bearer.
    pub fn find(&self, id: &str) -> Option<(&[T], bool)> {
        let spellings = super::spellings(id);
        let exact =
            spellings.iter().filter_map(|name| self.exactly(name)).min_by_key(|(rank, _)| *rank);
        let (rank, bearers) = exact.or_else(|| {
            spellings.iter().filter_map(|name| self.in_any_case(name)).min_by_key(|(rank, _)| *rank)
        })?;
        let may_be_shared = exact.is_some() && rank < Rank::SystematicName;
        Some((if may_be_shared || bearers.len() == 1 { bearers } else { &[] }, exact.is_some()))
    }
}
