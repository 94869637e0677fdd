//! Modular inverses, and the Chinese remainder theorem.

use anyhow::{Result, ensure};
use num_integer::Integer;
use num_traits::{One, Signed};

use crate::exact::BigInt;

/// The least natural x for which ax − 1 is a multiple of the modulus, if there is any. It fails
/// unless the modulus is positive.
pub fn modular_inverse(a: impl Into<BigInt>, modulus: impl Into<BigInt>) -> Result<Option<BigInt>> {
    let modulus = positive(modulus.into())?;
    let euclid = a.into().mod_floor(&modulus).extended_gcd(&modulus);
    Ok(euclid.gcd.is_one().then(|| euclid.x.mod_floor(&modulus)))
}

/// The least natural number that leaves each (remainder, modulus), and the step to the next, if
/// there is any. The moduli may share factors. It fails unless they are positive.
pub fn chinese_remainder(
    congruences: impl IntoIterator<Item = (impl Into<BigInt>, impl Into<BigInt>)>,
) -> Result<Option<(BigInt, BigInt)>> {
    let mut found = Some((BigInt::ZERO, BigInt::one()));
    for (remainder, modulus) in congruences {
        let (remainder, modulus): (BigInt, _) = (remainder.into(), positive(modulus.into())?);
        found = found.and_then(|(least, step)| {
            let (euclid, gap) = (step.extended_gcd(&modulus), remainder - &least);
            gap.is_multiple_of(&euclid.gcd).then(|| {
                let period = modulus / &euclid.gcd;
                let steps = (gap / euclid.gcd * euclid.x).mod_floor(&period);
                (least + steps * &step, step * period)
            })
        });
    }
    Ok(found)
}

fn positive(modulus: BigInt) -> Result<BigInt> {
    ensure!(modulus.is_positive(), "a modulus must be positive, and this is {modulus}");
    Ok(modulus)
}
