//! Walker's alias method: a weighted draw in constant time, from tables that share one array.

use crate::Random;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AliasSlot {
    /// The share of the slot, out of 2³², that goes to its own index.
    kept: u32,
    alias: u32,
}

/// Fills a table with one slot for each weight (Vose's construction). The sum must be positive.
pub(crate) fn fill(table: &mut [AliasSlot], weights: &[f32]) {
    let total: f64 = weights.iter().copied().map(f64::from).sum();
    let scale = weights.len() as f64 / total;
    let mut shares: Vec<f64> = weights.iter().map(|&weight| f64::from(weight) * scale).collect();
    let (mut light, mut heavy): (Vec<_>, Vec<_>) =
        (0..weights.len()).partition(|&at| shares[at] < 1.0);
    for (alias, slot) in (0..).zip(table.iter_mut()) {
        *slot = AliasSlot { kept: u32::MAX, alias };
    }
    while let (Some(taker), Some(&giver)) = (light.pop(), heavy.last()) {
        table[taker] =
            AliasSlot { kept: (shares[taker] * 2f64.powi(32)) as u32, alias: giver as u32 };
        shares[giver] -= 1.0 - shares[taker];
        if shares[giver] < 1.0 {
            light.extend(heavy.pop());
        }
    }
}

#[inline(always)]
pub(crate) fn draw(table: &[AliasSlot], random: &mut Random) -> usize {
    let (index, within) = random.below_with_rest(table.len());
    let slot = table[index];
    std::hint::select_unpredictable(within < slot.kept, index, slot.alias as usize)
}
