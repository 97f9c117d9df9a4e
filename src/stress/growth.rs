//! Finds how the running time grows with the size of the input.
//!
//! The model is `time = overhead + factor × size^exponent`. Each exponent is tried in turn, in
//! steps of a hundredth, and the one whose curve lies closest to the measurements wins.

/// Only this many of the largest sizes are fitted, since small ones show the lower-order terms.
const FITTED_POINTS: usize = 7;
const FEWEST_POINTS: usize = 4;

/// These exponents are tried, in hundredths.
const TRIED_EXPONENTS: std::ops::RangeInclusive<u32> = 10..=800;

/// A best fit above this exponent means that the growth is no usual power.
const STEEPEST_USUAL_EXPONENT: f64 = 7.0;

/// Below this many seconds, the clock and the caches are much of what is measured.
const SHORTEST_TIME: f64 = 5e-5;

/// The time must grow by these factors to count as growing at all, and as exploding.
const LEAST_GROWTH: f64 = 2.0;
const EXPLOSIVE_GROWTH: f64 = 100.0;

/// By the size before the last, it must have grown by this factor already.
const LEAST_EARLIER_GROWTH: f64 = 1.2;

/// A curve fits if its root-mean-square relative error is at most this.
const NOISE_LIMIT: f64 = 0.25;

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub size: f64,
    pub seconds: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Growth {
    Power(Curve),
    /// The time grows faster than any usual power, as an exponential does.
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
    if points.len() < FEWEST_POINTS {
        return Growth::TooFew;
    }
    let (first, last) = (points[0].seconds, points[points.len() - 1].seconds);
    if last < SHORTEST_TIME
        || points
            .iter()
            .all(|point| point.seconds < LEAST_GROWTH * first)
    {
        return Growth::TooSmall;
    }
    // One slow run at the end would fit a steep curve well, so the rise must be a steady one.
    let [.., third, second, _] = points else {
        return Growth::TooFew;
    };
    let is_steady = third.seconds < second.seconds
        && second.seconds < last
        && second.seconds >= LEAST_EARLIER_GROWTH * first;
    if !is_steady && last < EXPLOSIVE_GROWTH * first {
        return Growth::TooNoisy;
    }
    let curves = TRIED_EXPONENTS
        .map(|hundredths| Curve::with_exponent(f64::from(hundredths) / 100.0, points));
    let Some(best) = curves.min_by(|a, b| a.error(points).total_cmp(&b.error(points))) else {
        return Growth::TooNoisy;
    };
    let is_too_steep = best.exponent > STEEPEST_USUAL_EXPONENT;
    if is_too_steep && last > EXPLOSIVE_GROWTH * first {
        Growth::Explosive
    } else if !is_too_steep && best.factor > 0.0 && best.error(points) <= NOISE_LIMIT {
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
