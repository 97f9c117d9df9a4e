//! Fits `time = overhead + factor × size^exponent` to measurements.

const STEEPEST: f64 = 8.0;
/// Below this, in seconds, the clock itself is much of what is measured.
const SHORTEST: f64 = 2e-6;
/// The greatest root-mean-square relative error that still counts as a fit.
const NOISE: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Growth {
    Power(Curve),
    /// Faster than any usual power, as an exponential is.
    Explosive,
    TooFew,
    /// The work never rises clear of the fixed overhead.
    TooSmall,
    TooNoisy,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curve {
    pub exponent: f64,
    overhead: f64,
    factor: f64,
}

impl Curve {
    pub fn seconds_at(&self, size: f64) -> f64 {
        self.overhead + self.factor * size.powf(self.exponent)
    }

    /// Least squares on relative errors, so that every size counts alike.
    fn with_exponent(exponent: f64, points: &[(f64, f64)]) -> Curve {
        let sum = |term: fn(f64, f64) -> f64| {
            points
                .iter()
                .map(|(size, time)| term(1.0 / time, size.powf(exponent) / time))
                .sum::<f64>()
        };
        let (u, v, uu, uv, vv) = (
            sum(|u, _| u),
            sum(|_, v| v),
            sum(|u, _| u * u),
            sum(|u, v| u * v),
            sum(|_, v| v * v),
        );
        let overhead = ((u * vv - v * uv) / (uu * vv - uv * uv)).max(0.0);
        Curve {
            exponent,
            overhead,
            factor: (v - overhead * uv) / vv,
        }
    }

    fn error(&self, points: &[(f64, f64)]) -> f64 {
        let squares = points
            .iter()
            .map(|&(size, time)| (self.seconds_at(size) / time - 1.0).powi(2));
        (squares.sum::<f64>() / points.len() as f64).sqrt()
    }
}

/// Each point is a size and a time in seconds, in order of size.
pub fn growth(points: &[(f64, f64)]) -> Growth {
    // Small sizes show the lower-order terms, and it is the large ones that need predicting.
    let points = &points[points.len().saturating_sub(7)..];
    let [(_, first), .., _, _, (_, last)] = *points else {
        return Growth::TooFew;
    };
    if last < SHORTEST || points.iter().all(|&(_, time)| time < 2.0 * first) {
        return Growth::TooSmall;
    }
    let curves = (10..=(100.0 * STEEPEST) as u32)
        .map(|hundredths| Curve::with_exponent(f64::from(hundredths) / 100.0, points));
    match curves.min_by(|a, b| a.error(points).total_cmp(&b.error(points))) {
        Some(curve) if curve.exponent > STEEPEST - 1.0 && last > 100.0 * first => Growth::Explosive,
        Some(curve)
            if curve.error(points) <= NOISE
                && curve.factor > 0.0
                && curve.exponent <= STEEPEST - 1.0 =>
        {
            Growth::Power(curve)
        }
        _ => Growth::TooNoisy,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    fn measured(time: impl Fn(f64) -> f64) -> Growth {
        let wobble = [1.04, 0.97, 1.0, 1.05, 0.96, 1.02];
        growth(
            &[10.0, 20.0, 40.0, 80.0, 160.0, 320.0]
                .iter()
                .zip(wobble)
                .map(|(&n, wobble)| (n, time(n) * wobble))
                .collect::<Vec<_>>(),
        )
    }

    #[test]
    fn finds_the_exponent_under_noise_and_overhead() {
        for (exponent, overhead) in [(1.0, 0.0), (2.0, 0.0), (2.0, 1e-3), (3.0, 2e-2)] {
            let Growth::Power(curve) = measured(|n| overhead + 1e-6 * n.powf(exponent)) else {
                panic!("no fit for {exponent}")
            };
            assert!(
                (curve.exponent - exponent).abs() < 0.1,
                "{curve:?} for {exponent}"
            );
            assert!(
                (curve.seconds_at(1000.0) / (1e-6 * 1000_f64.powf(exponent)) - 1.0).abs() < 0.3,
                "{curve:?}"
            );
        }
    }

    #[test]
    fn says_when_it_cannot_fit() {
        assert_eq!(measured(|n| 1e-3 + 1e-9 * n), Growth::TooSmall);
        assert_eq!(measured(|n| 1e-9 * n), Growth::TooSmall);
        assert_eq!(measured(|n| 1e-6 * (n / 10.0).exp2()), Growth::Explosive);
        assert_eq!(
            growth(&[(1.0, 1.0), (2.0, 9.0), (4.0, 0.5), (8.0, 7.0), (16.0, 2.0)]),
            Growth::TooNoisy
        );
        assert_eq!(
            growth(&[(1.0, 1.0), (2.0, 4.0), (4.0, 16.0)]),
            Growth::TooFew
        );
    }
}
