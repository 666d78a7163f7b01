//! Writes a study as input files that this crate reads back.

use std::io::{self, Write};

use tara_core::{Side, Study};

use super::{header, name, row};

/// `source target`
pub fn write_network(out: &mut dyn Write, study: &Study, side: Side) -> io::Result<()> {
    header(out, "source target")?;
    study
        .species(side)
        .network()
        .edges()
        .try_for_each(|(a, b)| row!(out, name(study, side, a), name(study, side, b)))
}

/// `protein term evidence aspect qualifier`
pub fn write_annotations(out: &mut dyn Write, study: &Study, side: Side) -> io::Result<()> {
    header(out, "protein term evidence aspect qualifier")?;
    for found in study.species(side).annotations().rows() {
        let (evidence, aspect) = (
            found.evidence.map_or("EXP", |evidence| evidence.code()),
            found.aspect.map(|aspect| aspect.to_string()),
        );
        row!(
            out,
            name(study, side, found.protein),
            found.term,
            evidence,
            aspect.unwrap_or_default(),
            if found.negated { "NOT" } else { "" }
        )?;
    }
    Ok(())
}

/// `left right bits`
pub fn write_anchors(out: &mut dyn Write, study: &Study) -> io::Result<()> {
    header(out, "left right bits")?;
    study.anchors().try_for_each(|anchor| {
        row!(
            out,
            name(study, Side::Left, anchor.left),
            name(study, Side::Right, anchor.right),
            anchor.bits
        )
    })
}
