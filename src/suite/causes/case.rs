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
pub enum Symptom {
    /// A text, a number or another sort of value is changed or blanked.
    Value(Option<Trigger>),
    /// Cells or quotes are not where a reader looks for them.
    Unreadable,
    /// A column, or its name, is gone.
    Column,
    /// The rows are garbled in a circumstance that says more than the kind of finding does.
    Garbled(Trigger),
    Other(Kind),
}

/// The most telling first.
const TELLING_CIRCUMSTANCES: [Trigger; 6] = [
    Trigger::UnsafeFile,
    Trigger::NoFinalNewline,
    Trigger::OtherOrder,
    Trigger::FullDisk,
    Trigger::RefusedBatch,
    Trigger::NoRecords,
];

impl Case<'_> {
    /// The triggers that may explain its result. A damaged value clears the scenario's other values.
    pub fn suspects(&self) -> impl Iterator<Item = Trigger> {
        let is_cleared = |trigger: &Trigger| trigger.noun().is_some() && !self.damaged.is_empty();
        self.triggers.iter().filter(move |trigger| !is_cleared(trigger)).chain(self.damaged).copied()
    }

    pub fn symptom(&self) -> Option<Symptom> {
        const SORTS: [Trigger; 5] = [Trigger::Nested, Trigger::Number, Trigger::Boolean, Trigger::Null, Trigger::Text];
        let kind = self.kind?;
        let plain = match kind {
            // A sink that swallows an error swallows it whichever call it came from.
            Kind::FailedSync | Kind::FailedCall => Symptom::Garbled(Trigger::FullDisk),
            Kind::RaggedRow | Kind::StrayQuote | Kind::OpenQuote => Symptom::Unreadable,
            Kind::MissingColumn | Kind::MissingHeader | Kind::RepeatedColumn | Kind::RowWidth => Symptom::Column,
            Kind::Warnings if self.triggers.contains(&Trigger::LateField) => Symptom::Column,
            Kind::ChangedValue | Kind::LostValue => {
                Symptom::Value(SORTS.into_iter().find(|sort| self.damaged.contains(sort)))
            }
            _ => Symptom::Other(kind),
        };
        let explains = |circumstance: &Trigger| match (circumstance, plain) {
            (Trigger::FullDisk, Symptom::Other(kind)) => {
                matches!(
                    kind,
                    Kind::MissingRows | Kind::ExtraRow | Kind::Undecodable | Kind::NotRefused | Kind::FailedWrite
                )
            }
            (Trigger::FullDisk, _) => true,
            (Trigger::UnsafeFile, Symptom::Other(kind)) => {
                matches!(kind, Kind::RowsAfterDamage | Kind::NotRefused | Kind::GrownFile | Kind::Undecodable)
            }
            (Trigger::RefusedBatch, _) => matches!(kind, Kind::ExtraRow | Kind::ExtraColumn),
            (Trigger::NoRecords, _) => kind == Kind::ExtraRow,
            (Trigger::UnsafeFile | Trigger::NoFinalNewline, Symptom::Column) | (_, Symptom::Unreadable) => true,
            (Trigger::OtherOrder, _) => kind == Kind::MisplacedValue,
            _ => false,
        };
        let circumstance = TELLING_CIRCUMSTANCES.into_iter().filter(|it| self.triggers.contains(it)).find(explains);
        Some(circumstance.map_or(plain, Symptom::Garbled))
    }
}
