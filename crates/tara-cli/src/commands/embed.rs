use std::path::PathBuf;

use anyhow::{Result, anyhow};
use serde::Serialize;
use tara_core::Graph;
use tara_core::heteropath::{Metapath, Metapath2Vec, Negatives, TypedGraph};
use tara_core::walk_embed::{self, Embedding, Node2Vec, SkipGram, Walks};
use tara_io::{Input, Network, OutputFile};

use crate::options::NetworkArgs;
use crate::run::Run;

#[derive(clap::Args, Serialize)]
pub struct Args {
    /// Word2vec text, or a NumPy matrix if it ends in .npy, with the names in FILE.names.txt
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    input: NetworkArgs,
    /// NETWORK is a file of walks: one a line, as names between spaces
    #[arg(long, conflicts_with_all = ["types", "p", "q", "walk_length", "walks"], help_heading = "Walks")]
    from_walks: bool,
    /// Also write the walks to this file
    #[arg(long, value_name = "FILE", help_heading = "Walks")]
    write_walks: Option<PathBuf>,
    /// The nodes in a walk
    #[arg(long, value_name = "N", default_value_t = 80, help_heading = "Walks")]
    walk_length: usize,
    /// The walks from each node
    #[arg(long, value_name = "N", default_value_t = 10, help_heading = "Walks")]
    walks: usize,
    /// The return parameter: a step back is weighted by 1/p
    #[arg(short, long, default_value_t = 1.0, conflicts_with = "types", help_heading = "Walks")]
    p: f64,
    /// The in-out parameter: a step outwards is weighted by 1/q
    #[arg(short, long, default_value_t = 1.0, conflicts_with = "types", help_heading = "Walks")]
    q: f64,
    /// Ignore the weights of the edges
    #[arg(long, help_heading = "Walks")]
    unweighted: bool,
    /// Rows of a node and its type, for metapath2vec++
    #[arg(long, value_name = "FILE", requires = "metapath", help_heading = "Walks")]
    types: Option<PathBuf>,
    /// The types that a walk follows, such as a,a,b,b. It can be given several times
    #[arg(long, requires = "types", help_heading = "Walks")]
    metapath: Vec<Metapath>,
    /// Draw negatives from all types: plain metapath2vec
    #[arg(long, requires = "types", help_heading = "Training")]
    untyped_negatives: bool,
    /// The length of a vector
    #[arg(long, value_name = "N", default_value_t = 128, help_heading = "Training")]
    dimensions: usize,
    /// The largest reach to either side in a walk
    #[arg(long, value_name = "N", default_value_t = 10, help_heading = "Training")]
    window: usize,
    /// The negative samples for each pair
    #[arg(long, value_name = "N", default_value_t = 5, help_heading = "Training")]
    negatives: usize,
    /// The passes over the walks
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Training")]
    epochs: usize,
    /// The first learning rate
    #[arg(long, value_name = "RATE", default_value_t = 0.025, help_heading = "Training")]
    learning_rate: f32,
}

struct Outputs {
    vectors: OutputFile,
    /// Only a NumPy matrix needs them.
    names: Option<OutputFile>,
    walks: Option<OutputFile>,
}

impl Args {
    pub fn execute(&self, run: &Run) -> Result<()> {
        let skip_gram = SkipGram::new()
            .dimensions(self.dimensions)
            .window(self.window)
            .negatives(self.negatives)
            .epochs(self.epochs)
            .learning_rate(self.learning_rate)
            .seed(run.seed);
        let node2vec = Node2Vec::new()
            .walk_length(self.walk_length)
            .walks_per_node(self.walks)
            .p(self.p)
            .q(self.q);
        skip_gram.check()?;
        node2vec.walks(&&Graph::from_edges(0, [])?)?;
        let outputs = self.outputs()?;
        let train = |walks: &dyn Walks| outputs.train(run, &skip_gram, walks);

        if self.from_walks {
            let (corpus, report) = tara_io::read_walks(&self.input.network)?;
            run.console.note(report);
            return train(&corpus);
        }
        let Network { graph, report, .. } =
            Network::read(&self.input.network, &self.input.options())?;
        run.console.note(report);
        let graph = &if self.unweighted { graph.without_weights() } else { graph };
        let Some(types) = &self.types else { return train(&node2vec.walks(&graph)?) };

        let (types, report) = tara_io::read_node_types(types, graph)?;
        run.console.note(report);
        let negatives =
            if self.untyped_negatives { Negatives::AnyType } else { Negatives::SameType };
        let settings = Metapath2Vec::new(self.metapath.clone())
            .walk_length(self.walk_length)
            .walks_per_node(self.walks)
            .negatives(negatives);
        train(&settings.walks(&TypedGraph::new(graph, types)?)?)
    }

    fn outputs(&self) -> Result<Outputs> {
        anyhow::ensure!(
            self.write_walks.as_ref() != Some(&self.output),
            "the walks and the vectors need different files"
        );
        let inputs: Vec<Input> =
            self.types.iter().chain([&self.input.network]).map(Input::from).collect();
        let open = |path: &PathBuf| OutputFile::new(path, &inputs.iter().collect::<Vec<_>>());
        let is_npy =
            self.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("npy"));
        Ok(Outputs {
            vectors: open(&self.output)?,
            names: is_npy
                .then(|| open(&self.output.with_added_extension("names.txt")))
                .transpose()?,
            walks: self.write_walks.as_ref().map(open).transpose()?,
        })
    }
}

impl Outputs {
    fn train(&self, run: &Run, skip_gram: &SkipGram, walks: &dyn Walks) -> Result<()> {
        if self.names.is_none() || self.walks.is_some() {
            Embedding::check_word2vec_names(walks.names())
                .map_err(|error| anyhow!("{error}; rename the nodes, or write only a .npy file"))?;
        }
        let embedding =
            skip_gram.train_with_progress(walks, |done| run.console.progress("training", done))?;
        let names = embedding.names().map_or(&[][..], |names| names.as_slice());
        if let [first, ..] = embedding.untrained() {
            let (count, example) = (embedding.untrained().len(), &names[*first as usize]);
            run.console.note(format_args!("{count} nodes, such as {example:?}, shared no walk with another, so their vectors are untrained"));
        }

        if let Some(file) = &self.walks {
            file.write(|out| walk_embed::write_walks(walks, run.seed, out))?;
        }
        match &self.names {
            None => self.vectors.write(|out| embedding.write_word2vec(out))?,
            Some(file) => {
                self.vectors.write(|out| embedding.write_npy(out))?;
                file.write(|out| names.iter().try_for_each(|name| writeln!(out, "{name}")))?;
            }
        }
        run.console.note(format_args!("wrote {}", self.vectors.path().display()));
        Ok(())
    }
}
