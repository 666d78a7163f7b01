//! Two species that descend from a made-up ancestor.

use go_enrich::{Annotation, Annotations, Aspect, Evidence, Ontology, TermId};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;
use tara_graph::Graph;

use crate::{Anchor, Species, Study, TaraError};

const MODULE_SIZE: usize = 8;
/// A pathway is this many modules, and an area this many pathways.
const BRANCHES: usize = 4;
/// The first ids of areas, pathways and modules. No real term has such an id.
const FIRST_IDS: [u32; 3] = [9_100_000, 9_200_000, 9_300_000];

/// A simulated study, for trials and tests. Nothing in it is biology.
///
/// An ancestor's proteins belong to modules, each with a term of its own, and interact mostly within
/// those. Each species then loses and duplicates proteins, loses and gains interactions and
/// functions, and has only some of its proteins annotated.
#[derive(Clone, Debug)]
pub struct Simulation {
    /// The two species, with their anchors and ontology.
    pub study: Study,
    /// The ontology as OBO text.
    pub obo: String,
}

struct Ancestor {
    modules: Vec<Vec<usize>>,
    module_count: usize,
    interactions: Vec<(usize, usize)>,
}

impl Simulation {
    /// From an ancestor with this many proteins, from 200 to 500,000.
    pub fn new(proteins: usize, seed: u64) -> Result<Self, TaraError> {
        TaraError::require(
            (200..=500_000).contains(&proteins),
            "a simulation needs from 200 to 500,000 proteins",
        )?;
        let mut rng = Rng::seed_from_u64(seed);
        let ancestor = Ancestor::new(proteins, &mut rng);
        let (left, left_copies) = ancestor.descendant("SIML", 0.05, &mut rng)?;
        let (right, right_copies) = ancestor.descendant("SIMR", 0.35, &mut rng)?;

        let mut anchors = Vec::new();
        for (protein, copies) in left_copies.iter().enumerate() {
            // Most sequences stay recognisable, and some share a domain with a stranger.
            for (other, chance, bits) in
                [(protein, 0.6, 150.0..900.0), (rng.random_range(0..proteins), 0.4, 50.0..200.0)]
            {
                if rng.random_bool(chance) {
                    let bits = rng.random_range::<f32, _>(bits).round();
                    anchors.extend(copies.iter().flat_map(|&left| {
                        right_copies[other].iter().map(move |&right| Anchor { left, right, bits })
                    }));
                }
            }
        }
        let obo = ancestor.obo();
        Ok(Self {
            study: Study::new(left, right, anchors)?
                .with_ontology(Ontology::read_obo(obo.as_bytes())?),
            obo,
        })
    }
}

impl Ancestor {
    fn new(proteins: usize, rng: &mut Rng) -> Self {
        let module_count = proteins.div_ceil(MODULE_SIZE);
        let mut modules: Vec<Vec<usize>> =
            (0..proteins).map(|protein| vec![protein / MODULE_SIZE]).collect();
        let mut interactions: Vec<(usize, usize)> = Vec::new();
        for (protein, modules) in modules.iter_mut().enumerate() {
            if rng.random_bool(0.3) {
                modules.push(rng.random_range(0..module_count));
            }
            for &module in modules.iter() {
                // Modules differ in density, which gives topology something to tell.
                for size in
                    std::iter::repeat_n(MODULE_SIZE, 1 + module % 5).chain([MODULE_SIZE * BRANCHES])
                {
                    let first = module * MODULE_SIZE / size * size;
                    interactions
                        .push((protein, rng.random_range(first..proteins.min(first + size))));
                }
            }
            // Joining the end of a random edge favours hubs.
            interactions.push((protein, interactions[rng.random_range(0..interactions.len())].1));
        }
        Self { modules, module_count, interactions }
    }

    /// A species, and its copies of each of the ancestor's proteins.
    fn descendant(
        &self,
        prefix: &str,
        duplication: f64,
        rng: &mut Rng,
    ) -> Result<(Species, Vec<Vec<u32>>), TaraError> {
        let mut count = 0;
        let copy = |_| {
            let copies =
                if rng.random_bool(0.1) { 0 } else { 1 + u32::from(rng.random_bool(duplication)) };
            count += copies;
            (count - copies..count).collect()
        };
        let copies: Vec<Vec<u32>> = (0..self.modules.len()).map(copy).collect();
        let inherited = self.interactions.iter().flat_map(|&(a, b)| {
            copies[a]
                .iter()
                .flat_map(|&a| copies[b].iter().map(move |&b| (a, b)))
                .collect::<Vec<_>>()
        });
        let mut edges: Vec<(u32, u32)> = inherited.filter(|_| rng.random_bool(0.6)).collect();
        edges.extend(
            (0..count).map(|protein| (protein, (protein + rng.random_range(1..count)) % count)),
        );
        let network = Graph::from_edges(count as usize, edges)?
            .with_names((1..=count).map(|number| format!("{prefix}{number:06}")))?;

        let mut rows = Vec::new();
        let (experimental, electronic): (Evidence, Evidence) = ("IDA".parse()?, "IEA".parse()?);
        for (protein, modules) in copies
            .iter()
            .zip(&self.modules)
            .flat_map(|(copies, modules)| copies.iter().map(move |&protein| (protein, modules)))
        {
            let evidence = match rng.random::<f64>() {
                ..0.65 => experimental,
                ..0.8 => electronic,
                _ => continue,
            };
            for &inherited in modules {
                let module = if rng.random_bool(0.15) {
                    rng.random_range(0..self.module_count)
                } else {
                    inherited
                };
                let term = TermId(FIRST_IDS[2] + module as u32);
                rows.push(Annotation {
                    evidence: Some(evidence),
                    aspect: Some(Aspect::Process),
                    ..Annotation::new(protein, term)
                });
            }
        }
        Ok((
            Species::new(network).with_annotations(Annotations::new(count as usize, rows)?)?,
            copies,
        ))
    }

    fn obo(&self) -> String {
        let stanza = |id: TermId, name: &str| {
            format!("\n[Term]\nid: {id}\nname: {name}\nnamespace: biological_process\n")
        };
        let mut text = "format-version: 1.2\nremark: simulated; these are not GO's terms\n"
            .to_owned()
            + &stanza(TermId(8150), "biological_process");
        for (level, kind) in ["area", "pathway", "module"].into_iter().enumerate() {
            for index in 0..self.module_count.div_ceil(BRANCHES.pow(2 - level as u32)) {
                let parent = if level == 0 {
                    8150
                } else {
                    FIRST_IDS[level - 1] + (index / BRANCHES) as u32
                };
                text += &stanza(
                    TermId(FIRST_IDS[level] + index as u32),
                    &format!("simulated {kind} {}", index + 1),
                );
                text += &format!("is_a: {}\n", TermId(parent));
            }
        }
        text
    }
}
