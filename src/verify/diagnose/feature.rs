//! What can be said about a board, and which of it sets failing boards apart from passing ones.

/// One thing to say about a board.
pub enum Feature<P> {
    /// A clause, and whether it is true.
    Fact(&'static str, fn(&P) -> bool),
    /// The subject of "is at least" and "is at most", and its value if it has one.
    Count(&'static str, fn(&P) -> Option<usize>),
}

/// The value of each feature on one board. A fact that is false has none.
pub type Values = Vec<Option<usize>>;

pub fn values<P>(features: &[Feature<P>], board: &P) -> Values {
    let value = |feature: &Feature<P>| match feature {
        Feature::Fact(_, holds) => holds(board).then_some(1),
        Feature::Count(_, count) => count(board),
    };
    features.iter().map(value).collect()
}

/// What all failing boards of a sample have in common, and many passing ones lack.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Pattern {
    /// Clauses that are all true of every failing board, the most telling first.
    pub conditions: Vec<String>,
    /// How many boards of the sample fail, how many pass, and how many of those meet the conditions.
    pub failing: usize,
    pub passing: usize,
    pub passing_alike: usize,
    /// After a timeout or a memory fault: the time after which a board counted as failing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cut_off_seconds: Option<f64>,
}

/// A condition is named only if failures that have nothing to do with it would all meet it this
/// seldom. About a hundred conditions are tried.
const COINCIDENCE: f64 = 1e-6;
const MAX_CONDITIONS: usize = 3;

/// The pattern of a random sample, if one stands out. It is also true of the boards in `known`,
/// which fail but were not drawn at random, and so are no evidence for it.
pub fn pattern<P>(
    features: &[Feature<P>],
    known: &[Values],
    failing: &[Values],
    passing: Vec<&Values>,
) -> Option<Pattern> {
    let mut shared = Vec::new();
    for (index, feature) in features.iter().enumerate() {
        let values: Option<Vec<_>> = known.iter().chain(failing).map(|it| it[index]).collect();
        let Some(values) = values else { continue };
        let (&least, &most) = values.iter().min().zip(values.iter().max())?;
        match feature {
            Feature::Fact(clause, _) => shared.push((index, 1..=1, (*clause).to_owned())),
            Feature::Count(subject, _) if least == most => {
                shared.push((index, least..=most, format!("{subject} is {most}")));
            }
            Feature::Count(subject, _) => shared.extend([
                (index, least..=usize::MAX, format!("{subject} is at least {least}")),
                (index, 0..=most, format!("{subject} is at most {most}")),
            ]),
        }
    }

    let (mut conditions, passed, mut alike) = (Vec::new(), passing.len(), passing);
    while conditions.len() < MAX_CONDITIONS {
        let narrowed = shared.iter().filter_map(|(index, range, clause)| {
            let meets = |it: &&Values| it[*index].is_some_and(|value| range.contains(&value));
            let left: Vec<_> = alike.iter().copied().filter(meets).collect();
            // A bound is fitted to the sample, so it has to rule out more than a fact.
            let share = if range.start() == range.end() { 2.0 / 3.0 } else { 0.5 };
            let tells = left.len() as f64 <= share * alike.len() as f64
                && coincidence(failing.len(), left.len(), alike.len()) < COINCIDENCE;
            tells.then_some((clause, left))
        });
        let Some((clause, left)) = narrowed.min_by_key(|(_, left)| left.len()) else { break };
        conditions.push(clause.clone());
        alike = left;
    }
    (!conditions.is_empty()).then_some(Pattern {
        conditions,
        failing: failing.len(),
        passing: passed,
        passing_alike: alike.len(),
        cut_off_seconds: None,
    })
}

/// Fisher's exact test: the chance that all of the `failing` boards meet a condition by luck, when
/// `meeting` of the `passing` ones do.
fn coincidence(failing: usize, meeting: usize, passing: usize) -> f64 {
    (1..=failing).map(|drawn| (meeting + drawn) as f64 / (passing + drawn) as f64).product()
}
