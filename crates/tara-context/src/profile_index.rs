use crate::Networks;

/// Terms with weights.
pub(crate) type Profile = Vec<(u32, f32)>;

/// One term's weight in each right protein.
enum Column {
    Sparse(Profile),
    /// For a term that many have, adding whole vectors is faster than following a list.
    Dense(Vec<f32>),
}

/// A profile of every protein, with the right species' also listed by term.
pub(crate) struct ProfileIndex {
    profiles: Vec<Profile>,
    columns: Vec<Column>,
    right_count: usize,
    /// One number that tells how confident each protein's profile is.
    pub masses: Vec<f32>,
}

impl ProfileIndex {
    pub fn new(networks: &Networks, profiles: Vec<Profile>, masses: Vec<f32>) -> Self {
        let term_count =
            profiles.iter().flatten().map(|entry| entry.0 as usize + 1).max().unwrap_or(0);
        let (mut lists, right_count) =
            (vec![Vec::new(); term_count], networks.proteins_of(1).len());
        for (place, protein) in (0..).zip(networks.proteins_of(1)) {
            for &(term, weight) in &profiles[protein as usize] {
                lists[term as usize].push((place, weight));
            }
        }
        let column = |list: Profile| {
            if 8 * list.len() < right_count {
                return Column::Sparse(list);
            }
            let mut weights = vec![0.0; right_count];
            list.into_iter().for_each(|(place, weight)| weights[place as usize] = weight);
            Column::Dense(weights)
        };
        Self { profiles, columns: lists.into_iter().map(column).collect(), right_count, masses }
    }

    /// The dot product of a left protein's profile with each right protein's.
    pub fn products(&self, protein: u32) -> Vec<f32> {
        let mut products = vec![0.0; self.right_count];
        for &(term, own) in &self.profiles[protein as usize] {
            match &self.columns[term as usize] {
                Column::Sparse(list) => list
                    .iter()
                    .for_each(|&(place, weight)| products[place as usize] += own * weight),
                Column::Dense(weights) => {
                    products.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += own * weight)
                }
            }
        }
        products
    }
}
