//! Terms made up from a list of pairs.

use pairclass::derive_seed;

#[test]
fn two_proteins_share_a_latent_term_exactly_if_they_are_related() {
    for (seed, one_in) in (0..30).zip([2, 5, 20].into_iter().cycle()) {
        let all = (0..15).flat_map(|a| (0..20).map(move |b| (a, b)));
        let related: Vec<(u32, u32)> = all
            .clone()
            .filter(|&(a, b)| derive_seed(seed, &[a.into(), b.into()]).is_multiple_of(one_in))
            .collect();
        let terms = tara_context::latent_terms(&related, [15, 20]);
        assert_eq!(
            all.filter(|&(a, b)| terms.shared(a, &terms, 15 + b) > 0).collect::<Vec<_>>(),
            related
        );
    }
}
