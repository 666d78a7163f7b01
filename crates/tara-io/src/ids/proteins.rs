//! One species' proteins, with every name that leads to them.

use tara_core::go_enrich::Gene;

use super::{Aliases, Index, Rank, spellings};

/// What an id in a file refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Found {
    /// A node of the network.
    Node(u32),
    /// A gene of the annotation file that is no node.
    Gene(u32),
}

pub(crate) struct Proteins {
    pub names: Vec<String>,
    /// For each node, its genes in the annotation file.
    pub genes_of: Vec<Vec<u32>>,
    index: Index<Found>,
}

/// The genes of an annotation file, by their ids, symbols and synonyms.
pub(crate) fn index_genes(genes: &[Gene]) -> Index<u32> {
    let mut index = Index::new();
    for (number, gene) in (0..).zip(genes) {
        names_of(gene).for_each(|(name, rank)| index.add(name, rank, number));
    }
    index
}

fn names_of(gene: &Gene) -> impl Iterator<Item = (&str, Rank)> {
    let is_from_sgd = gene.id.starts_with("S0") && gene.id.len() == 10;
    let synonyms = gene.synonyms.iter().enumerate().map(move |(at, name)| {
        (name, if at == 0 && is_from_sgd { Rank::SystematicName } else { Rank::Synonym })
    });
    let ids = spellings(&gene.id)
        .into_iter()
        .enumerate()
        .map(|(at, id)| (id, if at == 0 { Rank::Own } else { Rank::Synonym }));
    ids.chain(
        gene.symbols
            .iter()
            .map(|name| (name, Rank::Symbol))
            .chain(synonyms)
            .map(|(name, rank)| (name.as_str(), rank)),
    )
}

impl Proteins {
    /// Names that differ in case join only if `may_ignore_case`.
    pub fn new(
        names: Vec<String>,
        aliases: &Aliases,
        genes: &[Gene],
        may_ignore_case: bool,
    ) -> Self {
        let aliases_of = |name: &String| {
            aliases.get(name).into_iter().flatten().map(|alias| {
                (alias.name.as_str(), if alias.is_synonym { Rank::Synonym } else { Rank::Symbol })
            })
        };
        let mut index = Index::new();
        for (node, name) in (0..).zip(&names) {
            index.add(name, Rank::Own, Found::Node(node));
            aliases_of(name).for_each(|(alias, rank)| index.add(alias, rank, Found::Node(node)));
        }

        let joiner = Joiner { genes, index: index_genes(genes), may_ignore_case };
        let join = |(node, name): (u32, &String)| {
            // An alias is this node's to use unless another node has a better claim to it.
            let is_its_own = |&(alias, rank): &(&str, Rank)| {
                index.exactly(alias).is_some_and(|(_, nodes)| {
                    nodes.contains(&Found::Node(node))
                        && (rank == Rank::Symbol && nodes.len() < 20 || nodes.len() == 1)
                })
            };
            let of_rank = |wanted: Rank| {
                aliases_of(name)
                    .filter(is_its_own)
                    .filter(|&(_, rank)| rank == wanted)
                    .map(|(alias, _)| alias)
                    .collect::<Vec<_>>()
            };
            joiner.genes_of([spellings(name), of_rank(Rank::Symbol), of_rank(Rank::Synonym)])
        };
        let genes_of: Vec<Vec<u32>> = (0..).zip(&names).map(join).collect();

        let mut is_joined = vec![false; genes.len()];
        for (node, own_genes) in (0..).zip(&genes_of) {
            spellings(&names[node as usize])
                .into_iter()
                .for_each(|name| index.add(name, Rank::Symbol, Found::Node(node)));
            for &gene in own_genes {
                is_joined[gene as usize] = true;
                names_of(&genes[gene as usize]).for_each(|(name, rank)| {
                    index.add(name, rank.max(Rank::Symbol), Found::Node(node))
                });
            }
        }
        // Genes outside the network keep their names, which must not pass for a node's synonyms.
        for (number, gene) in (0..).zip(genes).filter(|&(number, _)| !is_joined[number as usize]) {
            names_of(gene).for_each(|(name, rank)| {
                index.add(name, rank.max(Rank::Symbol), Found::Gene(number))
            });
        }
        Self { names, genes_of, index }
    }

    /// What an id refers to, and whether its case matched. An ambiguous id refers to an empty list.
    pub fn find(&self, id: &str) -> Option<(&[Found], bool)> {
        self.index.find(id)
    }

    /// The nodes that an id names: usually one, and several for a protein that several genes make.
    pub fn nodes(&self, id: &str) -> Vec<u32> {
        let found = self.find(id).into_iter().flat_map(|(found, _)| found);
        let mut nodes: Vec<u32> = found
            .filter_map(|&found| if let Found::Node(node) = found { Some(node) } else { None })
            .collect();
        nodes.sort_unstable();
        nodes.dedup();
        nodes
    }
}

struct Joiner<'a> {
    genes: &'a [Gene],
    index: Index<u32>,
    may_ignore_case: bool,
}

impl Joiner<'_> {
    /// Tries a node's own name, its other ids and its synonyms, from the surest match to the least.
    /// Except by id, a match must name one gene: several entries count as one if they share a symbol.
    fn genes_of(&self, [own, ids, synonyms]: [Vec<&str>; 3]) -> Vec<u32> {
        use Rank::{Own, Symbol, Synonym, SystematicName};
        let (written, parts) = own.split_at(1);
        let attempts = [
            (written, Own),
            (written, Symbol),
            (written, SystematicName),
            (parts, Own),
            (parts, Symbol),
            (parts, SystematicName),
            (&ids, SystematicName),
            (&ids, Symbol),
            (&ids, Own),
            (&own, Synonym),
            (&ids, Synonym),
            (&synonyms, Own),
            (&synonyms, Symbol),
        ];
        let cases = [false, true].into_iter().take(1 + usize::from(self.may_ignore_case));
        for ignores_case in cases {
            let look_up = |name: &&str| {
                if ignores_case { self.index.in_any_case(name) } else { self.index.exactly(name) }
            };
            let mut was_ambiguous = false;
            for (names, wanted) in attempts {
                let mut found: Vec<u32> = names
                    .iter()
                    .filter_map(look_up)
                    .filter(|&(rank, _)| rank == wanted)
                    .flat_map(|(_, genes)| genes)
                    .copied()
                    .collect();
                found.sort_unstable();
                found.dedup();
                let symbol = |gene: u32| {
                    self.genes[gene as usize]
                        .symbols
                        .iter()
                        .min()
                        .unwrap_or(&self.genes[gene as usize].id)
                };
                let is_one_gene = found.iter().all(|&gene| symbol(gene) == symbol(found[0]));
                if !found.is_empty() && (is_one_gene || wanted == Own && !ignores_case) {
                    return found;
                }
                was_ambiguous |= !found.is_empty();
            }
            if was_ambiguous {
                break;
            }
        }
        Vec::new()
    }
}
