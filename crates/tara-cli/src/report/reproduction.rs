//! The equivalents of the paper's figures 2, 3 and 4, for each ground truth.

use maud::{Markup, html};
use serde_json::json;
use tara_core::Method::{
    Coin, CoinPlusPlus, PrimAlign, Sequence, Tara, TaraPlusPlus, TsGraphlets, TsMetapath2vec,
    TsNode2vec,
};
use tara_core::{
    FEWEST_RELATED, GroundTruthSize, Method, Overlap, Predictor, Rarity, Relatedness, Reproduction,
    Spread, Summary,
};

use super::charts::{LineChart, bar};
use super::{Section, count};

const CLASSIFIERS: [Method; 5] = [Tara, TsGraphlets, TsNode2vec, TsMetapath2vec, Coin];

/// The results of one ground truth. Functions are shown at the highest percentage that has them.
struct Panel<'a> {
    size: GroundTruthSize,
    summaries: Vec<Summary>,
    overlaps: Vec<&'a Overlap>,
    training: u8,
}

pub fn reproduction(result: &Reproduction) -> Section {
    let summaries = result.summaries();
    let (large, small): (Vec<GroundTruthSize>, Vec<_>) =
        result.ground_truths.iter().partition(|truth| truth.is_large_enough());
    let mut panels: Vec<Panel> =
        large.into_iter().map(|size| Panel::new(size, &summaries, &result.overlaps)).collect();
    // The paper's figure 2 shows this one.
    panels.sort_by_key(|panel| {
        panel.size.relatedness != Relatedness { k: 1, rarity: Rarity::AtMost(25) }
    });

    let mut findings: Vec<String> = panels.first().map(Panel::findings).unwrap_or_default();
    findings.extend(small.iter().map(|truth| {
        format!(
            "The ground truth {} was skipped: it has {} related pairs, and needs {FEWEST_RELATED}.",
            truth.relatedness, truth.related_pairs
        )
    }));
    let body = html! {
        p {
            "Two proteins are related if they share k terms, each on no more proteins than the rarity limit. Every method is tested on pairs of \
             which half are related, and predicts functions from those that it calls related. So " b { "coin" } ", which calls a random half, \
             predicts well too, and " b { "coin++" } ", where two coins agree, better still. Read each method against them. For the accuracy to \
             expect on unannotated proteins, run " code { "tara evaluate" } "."
        }
        @for (at, panel) in panels.iter().enumerate() {
            details open[at == 0] {
                summary { (panel.size.relatedness) ": " (count(panel.size.related_pairs)) " related pairs" }
                (panel.body())
            }
        }
    };
    Section {
        title: "The paper's experiment",
        findings,
        figures: json!({ "ground_truths": result.ground_truths }),
        body,
    }
}

fn mean(spread: Option<Spread>) -> Option<f64> {
    spread.map(|spread| spread.mean)
}

impl<'a> Panel<'a> {
    fn new(size: GroundTruthSize, summaries: &[Summary], overlaps: &'a [Overlap]) -> Self {
        let summaries: Vec<Summary> = summaries
            .iter()
            .filter(|found| found.relatedness == size.relatedness)
            .copied()
            .collect();
        let training = summaries
            .iter()
            .filter(|found| found.function[1].is_some())
            .map(|found| found.training)
            .max()
            .unwrap_or(0);
        let overlaps = overlaps
            .iter()
            .filter(|found| (found.relatedness, found.training) == (size.relatedness, training))
            .collect();
        Self { size, summaries, overlaps, training }
    }

    fn summary(&self, method: Method) -> Option<&Summary> {
        self.summaries
            .iter()
            .find(|found| (found.method, found.training) == (method, self.training))
    }

    fn overlap(&self, a: Method, b: Method) -> Option<&Overlap> {
        self.overlaps.iter().copied().find(|found| found.methods == [a.min(b), a.max(b)])
    }

    fn findings(&self) -> Vec<String> {
        let list = |methods: &[Method], figure: fn(&Summary) -> Option<Spread>| {
            let entries = methods.iter().filter_map(|&method| {
                Some(format!("{method} {:.2}", figure(self.summary(method)?)?.mean))
            });
            Some(entries.collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty())
        };
        let setting = format!(
            "In the paper's experiment ({}, {}% training)",
            self.size.relatedness, self.training
        );
        let accuracy = list(&CLASSIFIERS, |found| found.classification[0]).map(|list| {
            format!(
                "{setting}, related pairs are told from unrelated ones with this accuracy: {list}."
            )
        });
        let precision = list(&[TaraPlusPlus, CoinPlusPlus, Tara, Coin, PrimAlign, Sequence], |found| found.function[2]).map(|list| {
            format!("{setting}, known functions are found again with this precision: {list}. The test pairs come from the known functions, so that is not the precision to expect for new ones.")
        });
        accuracy.into_iter().chain(precision).collect()
    }

    fn body(&self) -> Markup {
        html! {
            h3 { "Telling related pairs from unrelated ones (the paper's figure 2a)" }
            .row { (self.classification(0, "accuracy")) (self.classification(1, "AUROC")) }
            h3 { "Predicting functions, at " (self.training) "% training (figure 2b)" }
            (self.functions(&CLASSIFIERS))
            @if !self.overlaps.is_empty() {
                h3 { "How far the methods agree, by Jaccard index (figures 2c and 2d)" }
                p.quiet { "Each method has a sample and a split of its own, so the overlap with the coin is what chance gives." }
                .row { (self.matrix("Aligned pairs", |found| found.alignments)) (self.matrix("Predictions", |found| found.predictions)) }
            }
            (self.agreement())
            h3 { "TARA++ against other methods (figure 4)" }
            (self.functions(&[TaraPlusPlus, CoinPlusPlus, Tara, Coin, PrimAlign, Sequence]))
        }
    }

    fn classification(&self, figure: usize, name: &str) -> Markup {
        let line = |method: Method| {
            let own = self.summaries.iter().filter(|found| found.method == method);
            let points: Vec<_> = own
                .filter_map(|found| {
                    Some((f64::from(found.training), mean(found.classification[figure])?))
                })
                .collect();
            (!points.is_empty()).then_some((Predictor::Method(method), points))
        };
        let lines: Vec<_> = CLASSIFIERS.into_iter().filter_map(line).collect();
        let (low, high) = lines
            .iter()
            .flat_map(|line| &line.1)
            .fold((0.5f64, 0.6f64), |(low, high), point| (low.min(point.1), high.max(point.1)));
        let chart = LineChart {
            x: ("percentage trained on", 0.0..100.0),
            y: (name, low - 0.03..(high + 0.03).min(1.0)),
            lines,
            has_diagonal: false,
        };
        chart.figure(&format!("Mean {name} over the balanced sets and splits. Guessing gives 0.5."))
    }

    fn functions(&self, methods: &[Method]) -> Markup {
        html! { .scroll { table {
            thead { tr { th { "Method" } th { "Precision ± deviation over the sets" } th { "Recall" } th.number { "Aligned pairs" } th.number { "Predictions" } } }
            tbody { @for Summary { method, function: [pairs, predictions, precision, recall], .. } in methods.iter().filter_map(|&method| self.summary(method)) { tr {
                th { (method) }
                @for share in [precision, recall] {
                    td { (bar(mean(*share), Predictor::Method(*method))) @if let Some(share) = share { span.quiet { (format!(" ± {:.3}", share.deviation)) } } }
                }
                @for size in [pairs, predictions] { td.number { @if let Some(size) = size { (count(size.mean.round() as usize)) } @else { "–" } } }
            } } }
        } } }
    }

    fn matrix(&self, title: &str, index: fn(&Overlap) -> Option<f64>) -> Markup {
        let methods: Vec<Method> =
            CLASSIFIERS.into_iter().filter(|&method| self.summary(method).is_some()).collect();
        html! { .scroll { table {
            thead { tr { th { (title) } @for method in methods.iter().skip(1) { th.number { (method) } } } }
            tbody { @for (at, &row) in methods.iter().enumerate().take(methods.len().saturating_sub(1)) { tr {
                th { (row) }
                @for (other, &column) in methods.iter().enumerate().skip(1) {
                    @if let Some(index) = self.overlap(row, column).filter(|_| other > at).and_then(index) {
                        td.number style={ "background:rgba(0,102,178," (format!("{:.2}", 0.6 * index.sqrt())) ")" } { (format!("{index:.3}")) }
                    } @else { td {} }
                }
            } } }
        } } }
    }

    fn agreement(&self) -> Markup {
        let Some(overlap) = self.overlap(Tara, TsNode2vec) else { return html! {} };
        let parts = [
            ("only tara", Tara),
            ("both, which is tara++", TaraPlusPlus),
            ("only ts-node2vec", TsNode2vec),
        ];
        html! {
            h3 { "What tara and ts-node2vec predict, on the first balanced set (figure 3)" }
            .scroll { table {
                thead { tr { th { "Predicted by" } th { "Precision" } th { "Recall" } th.number { "Predictions" } } }
                tbody { @for ((name, method), (size, score)) in parts.into_iter().zip(overlap.parts) { tr {
                    th { (name) }
                    @for share in [score.precision, Some(score.recall)] { td { (bar(share, Predictor::Method(method))) } }
                    td.number { (count(size)) }
                } }
                @if let Some(found) = self.summary(CoinPlusPlus) { tr {
                    th { "control: both of two coins (mean of the sets)" }
                    @for share in [found.function[2], found.function[3]] { td { (bar(mean(share), Predictor::Method(CoinPlusPlus))) } }
                    td.number { (count(mean(found.function[1]).unwrap_or(0.0).round() as usize)) }
                } } }
            } }
        }
    }
}
