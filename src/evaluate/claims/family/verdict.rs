//! A finished survey as a proof or a refutation.

use super::{Means, Part, Survey, swept};
use crate::evaluate::Evidence;
use crate::evaluate::claims::numbers::counterexample;
use crate::evaluate::claims::{Settled, lower_first};
use crate::value::Value;
use crate::words;

impl Survey<'_> {
    fn value(&self) -> Option<Value> {
        self.unsettled()
            .is_empty()
            .then(|| Value::Sizes(self.sizes(|part| part.has_tour)))
    }

    pub(super) fn refutation(self, n: u32) -> Settled {
        let (value, has_tour) = (self.value(), !self.with_tour.contains(n));
        let fails_at = Some(counterexample(
            n,
            self.unsettled().least().is_none_or(|open| open > n),
        ));
        // The part that holds `n` has the evidence of another board, so this one's is made anew.
        let board = self.single_board(n, true).ok().and_then(Result::ok);
        let has_own_proof = board.is_some();
        let mut settled = board.map_or_else(|| self.without_board(n), |(_, _, settled)| settled);
        let fact = self.family.member(n).map_or_else(
            |_| format!("for N = {n}, {}", self.family.phrase().has(has_tour)),
            |scope| scope.phrase().has(has_tour),
        );
        let mut details = vec![words::sentence(&fact), std::mem::take(&mut settled.detail)];
        if let Some(sweep) = &self.sweep {
            details.push(match has_own_proof {
                true => swept::aside(sweep),
                false => swept::account(self.family, sweep),
            });
            settled.evidence.push(swept::table(sweep));
        }
        details.retain(|detail| !detail.is_empty());
        let detail = details.join(" ");
        Settled {
            is_true: false,
            value,
            fails_at,
            detail,
            ..settled
        }
    }

    /// The method that settles one N, for a board that is too hard to settle by itself.
    fn without_board(&self, n: u32) -> Settled {
        let part = self.parts.iter().find(|part| part.sizes.contains(n));
        Settled {
            method: part
                .map(|part| part.settled.method.clone())
                .unwrap_or_default(),
            ..Settled::default()
        }
    }

    pub(super) fn proof(mut self) -> Settled {
        let (value, leftover) = (self.value(), self.sizes(|part| part.is_leftover()));
        self.parts.sort_by_key(|part| {
            (
                part.is_leftover(),
                part.sizes.is_finite(),
                part.sizes.least(),
            )
        });
        let table = match &self.sweep {
            Some(sweep) => Some(swept::table(sweep)),
            None => (self.parts.len() > 1).then(|| self.table()),
        };
        let swept = self.sweep.as_ref().map(|sweep| self.swept(sweep));
        self.parts.retain(|part| part.means != Means::Sweep);
        let (mut methods, mut details, mut evidence) =
            (Vec::new(), Vec::new(), Vec::from_iter(table));
        let singly = self.sizes(|part| part.means == Means::Board && !part.is_leftover());
        let has_general = self.parts.iter().any(|part| !part.sizes.is_finite());
        for (index, Part { sizes, settled, .. }) in self.parts.into_iter().enumerate() {
            let is_general =
                !sizes.is_finite() || matches!(settled.evidence[..], [Evidence::Construction(_)]);
            if is_general {
                methods.push(if index == 0 {
                    settled.method
                } else {
                    lower_first(&settled.method)
                });
                details.push(match swept {
                    Some(_) => {
                        format!("For {}, {}", sizes.in_words(), lower_first(&settled.detail))
                    }
                    None => settled.detail,
                });
            } else if index == 0 {
                let has_others = !evidence.is_empty();
                methods.push(if has_others {
                    "Board by board".into()
                } else {
                    settled.method
                });
                details.push("Each board is settled by itself.".into());
            }
            if is_general || (index == 0 && !has_general) {
                evidence.extend(settled.evidence);
            }
        }
        if let Some(swept) = swept {
            methods.push(if methods.is_empty() {
                swept.method
            } else {
                lower_first(&swept.method)
            });
            details.push(swept.detail);
            evidence.extend(swept.evidence);
        }
        if has_general && !singly.is_empty() {
            details.push(format!(
                "For {} the board is settled by itself.",
                singly.in_words()
            ));
        }
        if !leftover.is_empty() {
            details.push(format!(
                "That proof leaves out {}, which the tool settled by itself.",
                leftover.in_words()
            ));
        }
        Settled {
            is_true: true,
            value,
            method: methods.join("; "),
            detail: details.join(" "),
            evidence,
            ..Settled::default()
        }
    }

    fn table(&self) -> Evidence {
        let mut parts: Vec<&Part> = self.parts.iter().collect();
        parts.sort_by_key(|part| part.sizes.least());
        let row = |part: &&Part| {
            vec![
                part.sizes.to_string(),
                if part.has_tour { "yes" } else { "no" }.into(),
                part.settled.method.clone(),
            ]
        };
        Evidence::Table {
            header: ["N", "Such a tour?", "Method"].map(String::from).into(),
            rows: parts.iter().map(row).collect(),
        }
    }
}
