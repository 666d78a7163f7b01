use tara_core::{Features, Pair, Side, Study};

use crate::anchors::{IdPairs, Scores};
use crate::ids::Proteins;
use crate::lists::{read_features, read_names};
use crate::{FileError, FileReport, Input, Problem};

/// A study, and what became of its files.
pub struct LoadedStudy {
    /// The study.
    pub study: Study,
    /// The features of both species, if they were given.
    pub features: Option<Features>,
    /// What was found, left out and joined, with a report added for each list that is read.
    pub reports: Vec<FileReport>,
    pub(super) proteins: [Proteins; 2],
}

impl LoadedStudy {
    /// Reads pairs of a left and a right protein, in the order of the file.
    pub fn read_pairs(
        &mut self,
        input: impl Into<Input>,
        role: &str,
    ) -> Result<Vec<Pair>, FileError> {
        let (mut pairs, mut report) = IdPairs::read(&input.into(), role, Scores::Ignored)?;
        pairs
            .orient(self.proteins.each_ref(), &mut report)
            .map_err(|problem| FileError::new(&report.path, problem))?;
        let pairs: Vec<Pair> = pairs
            .join(self.proteins.each_ref(), &mut report)
            .into_iter()
            .map(|pair| (pair.left, pair.right))
            .collect();
        report.find("pairs", pairs.len());
        self.reports.push(report);
        Ok(pairs)
    }

    /// Reads a list of proteins of either species. A name that both have exactly stands for both.
    pub fn read_proteins(&mut self, input: impl Into<Input>) -> Result<[Vec<u32>; 2], FileError> {
        let find = |name: &str| {
            let sureness = Side::BOTH.map(|side| {
                (
                    self.study.species(side).network().node(name).is_some(),
                    self.proteins[side as usize].find(name).map(|(_, is_exact)| is_exact),
                )
            });
            let surest = (0..2).filter(|&side| sureness[side] >= sureness[1 - side]);
            surest
                .flat_map(|side| {
                    self.proteins[side].nodes(name).into_iter().map(move |node| (side, node))
                })
                .collect()
        };
        let (found, report) = read_names(&input.into(), "proteins", find)?;
        self.reports.push(report);
        Ok([0, 1].map(|wanted| {
            found.iter().filter(|&&(side, _)| side == wanted).map(|&(_, node)| node).collect()
        }))
    }

    pub(super) fn read_features(&mut self, inputs: [Option<&Input>; 2]) -> Result<(), FileError> {
        let (left, right) = match inputs {
            [Some(left), Some(right)] => (left, right),
            [None, None] => return Ok(()),
            [Some(only), None] | [None, Some(only)] => {
                return Err(FileError::new(
                    only.path(),
                    Problem::content("give features for both species, or for neither"),
                ));
            }
        };
        let (left, left_report) = read_features(left, "left features", &self.proteins[0])?;
        let (right, right_report) = read_features(right, "right features", &self.proteins[1])?;
        if left.ncols() != right.ncols() {
            let message = format!(
                "it has {} features a protein, but the left species has {}; both need the same",
                right.ncols(),
                left.ncols()
            );
            return Err(FileError::new(&right_report.path, Problem::Content(message)));
        }
        self.reports.extend([left_report, right_report]);
        self.features = Some(Features { left, right });
        Ok(())
    }
}
