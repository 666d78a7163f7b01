use serde::{Deserialize, Serialize};

use crate::{Graph, GraphError};

/// Distinct node names, searchable in both directions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Names {
    names: Vec<String>,
    nodes_by_name: Vec<u32>,
}

impl Names {
    /// Gives node `i` the `i`th name. Fails if a name is repeated.
    pub fn new(names: impl IntoIterator<Item = impl Into<String>>) -> Result<Self, GraphError> {
        let names: Vec<String> = names.into_iter().map(Into::into).collect();
        Graph::check_size(names.len())?;
        let name = |node: u32| &names[node as usize];
        let mut nodes_by_name: Vec<u32> = (0..names.len() as u32).collect();
        nodes_by_name.sort_unstable_by_key(|&node| name(node));
        if let Some(pair) = nodes_by_name.windows(2).find(|pair| name(pair[0]) == name(pair[1])) {
            return Err(GraphError::RepeatedName(name(pair[0]).clone()));
        }
        Ok(Self { names, nodes_by_name })
    }

    /// The names, in node order.
    pub fn as_slice(&self) -> &[String] {
        &self.names
    }

    /// The node that has exactly this name.
    pub fn node(&self, name: &str) -> Option<u32> {
        let by_name = |&node: &u32| self.names[node as usize].as_str().cmp(name);
        self.nodes_by_name.binary_search_by(by_name).ok().map(|at| self.nodes_by_name[at])
    }
}

impl TryFrom<Vec<String>> for Names {
    type Error = GraphError;

    fn try_from(names: Vec<String>) -> Result<Self, GraphError> {
        Self::new(names)
    }
}

impl From<Names> for Vec<String> {
    fn from(names: Names) -> Self {
        names.names
    }
}
