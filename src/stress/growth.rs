//! Finds how the running time grows with the size of the input.
//!
//! The model is `time = overhead + factor × size^exponent`. Each exponent is tried in turn, in
//! steps of a hundredth, and the one whose curve lies closest to the measurements wins.

/// Number of largest sizes that are fitted. Small ones show the lower-order terms.
const FITTED_POINTS: usize = 7;
const MIN_POINTS: usize = 4;

/// The exponents tried, in hundredths.
const TRIED_EXPONENTS: std::ops::RangeInclusive<u32> = 10..=800;

/// Exponent above which the growth does not count as polynomial.
const MAX_EXPONENT: f64 = 7.0;

/// Time below which the clock and the caches dominate the measurement.
const MIN_SECONDS: f64 = 5e-5;

/// Factors by which the time must grow to count as growing at all, and as exploding.
const MIN_GROWTH: f64 = 2.0;
const EXPLOSIVE_GROWTH: f64 = 100.0;

/// Factor by which it must already have grown at the second-largest size.
const MIN_EARLIER_GROWTH: f64 = 1.2;

/// Maximum root-mean-square relative error of a curve that fits.
const MAX_ERROR: f64 = 0.25;

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub size: f64,
    pub seconds: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Growth {
    Power(Curve),
    /// Growth faster than any plausible power, such as exponential.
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

/// Finds the growth that the measurements show. The points must be in order of size.
pub fn fit(points: &[Point]) -> Growth {
    let points = &points[points.len().saturating_sub(FITTED_POINTS)..];
    if points.len() < MIN_POINTS {
        return Growth::TooFew;
    }
    let (first, last) = (points[0].seconds, points[points.len() - 1].seconds);
    if last < MIN_SECONDS
        || points
            .iter()
            .all(|point| point.seconds < MIN_GROWTH * first)
    {
        return Growth::TooSmall;
    }
    // One slow run at the end would fit a steep curve well, so the rise must be a steady one.
    let [.., third, second, _] = points else {
        return Growth::TooFew;
    };
    let is_steady = third.seconds < second.seconds
        && second.seconds < last
        && second.seconds >= MIN_EARLIER_GROWTH * first;
    if !is_steady && last < EXPLOSIVE_GROWTH * first {
        return Growth::TooNoisy;
    }
    let curves = TRIED_EXPONENTS
        .map(|hundredths| Curve::with_exponent(f64::from(hundredths) / 100.0, points));
    let Some(best) = curves.min_by(|a, b| a.error(points).total_cmp(&b.error(points))) else {
        return Growth::TooNoisy;
    };
    let is_too_steep = best.exponent > MAX_EXPONENT;
    if is_too_steep && last > EXPLOSIVE_GROWTH * first {
        Growth::Explosive
    } else if !is_too_steep && best.factor > 0.0 && best.error(points) <= MAX_ERROR {
        Growth::Power(best)
    } else {
        Growth::TooNoisy
    }
}

impl Curve {
    pub fn seconds_at(&self, size: f64) -> f64 {
        self.overhead + self.factor * size.powf(self.exponent)
    }

    /// Finds the overhead and the factor by least squares on the relative errors, so that every
    /// size counts alike. Divided by its time, each point asks for `overhead × u + factor × v = 1`.
    fn with_exponent(exponent: f64, points: &[Point]) -> Curve {
        let (mut sum_u, mut sum_v) = (0.0, 0.0);
        let (mut sum_uu, mut sum_uv, mut sum_vv) = (0.0, 0.0, 0.0);
        for point in points {
            let u = 1.0 / point.seconds;
            let v = point.size.powf(exponent) / point.seconds;
            sum_u += u;
            sum_v += v;
            sum_uu += u * u;
            sum_uv += u * v;
            sum_vv += v * v;
        }
        let determinant = sum_uu * sum_vv - sum_uv * sum_uv;
        let overhead = ((sum_u * sum_vv - sum_v * sum_uv) / determinant).max(0.0);
        Curve {
            exponent,
            overhead,
            factor: (sum_v - overhead * sum_uv) / sum_vv,
        }
    }

    fn error(&self, points: &[Point]) -> f64 {
        let mut sum_of_squares = 0.0;
        for point in points {
            sum_of_squares += (self.seconds_at(point.size) / point.seconds - 1.0).powi(2);
        }
        (sum_of_squares / points.len() as f64).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    /// Fits times that were measured at sizes that double, starting from 10.
    fn fit_times(times: &[f64]) -> Growth {
        let mut points = Vec::new();
        for (index, &seconds) in times.iter().enumerate() {
            points.push(Point {
                size: f64::from(10 << index),
                seconds,
            });
        }
        fit(&points)
    }

    fn fit_with_noise(time_at: impl Fn(f64) -> f64) -> Growth {
        let mut times = vec![1.04, 0.97, 1.0, 1.05, 0.96, 1.02];
        for (index, time) in times.iter_mut().enumerate() {
            *time *= time_at(f64::from(10 << index));
        }
        fit_times(&times)
    }

    #[test]
    fn finds_the_exponent_under_noise_and_overhead() {
        for (exponent, overhead) in [(1.0, 0.0), (2.0, 0.0), (2.0, 1e-3), (3.0, 2e-2)] {
            let Growth::Power(curve) = fit_with_noise(|n| overhead + 1e-6 * n.powf(exponent))
            else {
                panic!("no fit for {exponent}")
            };
            assert!(
                (curve.exponent - exponent).abs() < 0.1,
                "{curve:?} for {exponent}"
            );
            let true_time = 1e-6 * 1000_f64.powf(exponent);
            assert!(
                (curve.seconds_at(1000.0) / true_time - 1.0).abs() < 0.3,
                "{curve:?}"
            );
        }
    }

    #[test]
    fn says_when_it_cannot_fit() {
        assert_eq!(fit_with_noise(|n| 1e-3 + 1e-9 * n), Growth::TooSmall);
        assert_eq!(fit_with_noise(|n| 1e-9 * n), Growth::TooSmall);
        assert_eq!(
            fit_with_noise(|n| 1e-6 * (n / 10.0).exp2()),
            Growth::Explosive
        );
        assert_eq!(fit_times(&[1.0, 9.0, 0.5, 7.0, 2.0]), Growth::TooNoisy);
        assert_eq!(fit_times(&[1.0, 1.0, 1.02, 1.05, 3.0]), Growth::TooNoisy);
        assert_eq!(fit_times(&[1.0, 4.0, 16.0]), Growth::TooFew);
    }
}
