use super::trigger::{Trigger, Triggers};
use crate::suite::judge::{Kind, Verdict};

/// One judged scenario. Those that passed are evidence too: what they hold does not trigger the fault.
pub struct Case<'a> {
    pub title: &'a str,
    pub rules: &'a [String],
    pub verdict: Verdict,
    /// Of its gravest finding. `None` if it is not one of the failures to be grouped.
    pub kind: Option<Kind>,
    pub triggers: &'a Triggers,
    /// The sorts of the very values that were damaged, if the judge could tell.
    pub damaged: &'a Triggers,
    /// The smallest scenario is the best example.
    pub size: usize,
}

/// What the damage looks like, with the kinds that one mistake tends to give in turn taken as one.
#[derive(Clone, Copy, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct Symptom {
    kind: Kind,
    /// For a changed value, whether it was a text, a number or something else.
    sort: Option<Trigger>,
}

impl Case<'_> {
    /// The triggers that may explain its result. A damaged value clears the scenario's other values.
    pub fn suspects(&self) -> impl Iterator<Item = Trigger> {
        let is_cleared = |trigger: &Trigger| trigger.noun().is_some() && !self.damaged.is_empty();
        self.triggers.iter().filter(move |trigger| !is_cleared(trigger)).chain(self.damaged).copied()
    }

    pub fn symptom(&self) -> Option<Symptom> {
        const SORTS: [Trigger; 5] = [Trigger::Nested, Trigger::Number, Trigger::Boolean, Trigger::Null, Trigger::Text];
        let sort = SORTS.into_iter().find(|sort| self.damaged.contains(sort));
        Some(match self.kind? {
            Kind::RaggedRow | Kind::StrayQuote | Kind::OpenQuote | Kind::RowWidth => {
                Symptom { kind: Kind::RaggedRow, sort: None }
            }
            Kind::ChangedValue | Kind::LostValue => Symptom { kind: Kind::ChangedValue, sort },
            kind => Symptom { kind, sort: None },
        })
    }
}
