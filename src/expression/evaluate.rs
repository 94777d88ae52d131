//! A tree into its value.

use minijinja::Value;
use minijinja::machinery::ast::BinOpKind as Operator;
use minijinja::value::{Tuple, ValueKind};

use super::filters::{Arguments, filter, test, text};
use super::number::kind;
use super::operators::{arithmetic, is_true, item, key, slice, whole};
use super::record::Record;
use super::relations::{check_words, related};
use super::syntax::{Argument, Node, Step, Term};
use super::vocabulary::Vocabulary;
use super::work::{Outcome, Work, error};

pub struct Evaluator<'a> {
    pub vocabulary: Vocabulary<'a>,
    pub work: Work<'a>,
}

impl Evaluator<'_> {
    /// What is not defined is an error, unless the next step is there to deal with it.
    pub fn value(&self, Node(term, steps): &Node) -> Outcome {
        let (mut value, mut last) = (self.term(term)?, None);
        for step in steps {
            let expects_it = matches!(step, Step::Filter(name, _) | Step::Test(name, _)
                if matches!(&**name, "default" | "d" | "defined" | "undefined"));
            if value.is_undefined() && !expects_it {
                break;
            }
            self.work.spend(1)?;
            (value, last) = (self.step(value, step)?, Some(step));
        }
        let what = match (last, term) {
            _ if !value.is_undefined() => return Ok(value),
            (Some(Step::Attribute(name)), _) | (None, Term::Name(name)) => format!("`{name}`"),
            (Some(Step::Filter(name, _)), _) => format!("the result of `{name}`"),
            (Some(_), _) => "that item".into(),
            (None, Term::Call(name, _)) if name == "distance" => {
                "the distance between squares that no moves join".into()
            }
            (None, _) => "an `if` with no `else`".into(),
        };
        Err(error(format!("{what} is not defined")))
    }

    fn values(&self, nodes: &[Node]) -> Outcome<Vec<Value>> {
        nodes.iter().map(|node| self.value(node)).collect()
    }

    fn term(&self, term: &Term) -> Outcome {
        let work = &self.work;
        Ok(match term {
            Term::Constant(value) => value.clone(),
            Term::Name(name) => self.vocabulary.name(name, work)?,
            Term::Call(name, given) => {
                self.call(given, &|given| self.vocabulary.call(name, given, work))?
            }
            Term::List(items) => self.values(items)?.into(),
            Term::Tuple(items) => Tuple::from(self.values(items)?).into(),
            Term::Record(pairs) => {
                let pair = |(name, value): &(_, _)| {
                    Ok((key(&self.value(name)?, work)?, self.value(value)?))
                };
                Record::sorted(pairs.iter().map(pair).collect::<Outcome<_>>()?)
            }
            Term::Choice(choice) => match &**choice {
                (condition, then, _) if is_true(&self.value(condition)?, work)? => {
                    self.value(then)?
                }
                (.., Some(otherwise)) => self.value(otherwise)?,
                _ => Value::UNDEFINED,
            },
            Term::Comparison(sides, relations) => {
                let (values, mut all) = (self.values(sides)?, true);
                for side in sides {
                    if let Node(Term::Name(name), steps) = side
                        && steps.is_empty()
                        && matches!(&**name, "magic" | "symmetry")
                    {
                        values
                            .iter()
                            .try_for_each(|value| check_words(value, name, work))?;
                    }
                }
                for (pair, name) in values.windows(2).zip(relations) {
                    all &= related(name, &pair[0], &pair[1], work)
                        .expect("the parser names only relations")?;
                }
                all.into()
            }
        })
    }

    fn step(&self, value: Value, step: &Step) -> Outcome {
        let work = &self.work;
        match step {
            Step::Not => Ok((!is_true(&value, work)?).into()),
            Step::Negate => arithmetic(Operator::Sub, &0.into(), &value, work),
            Step::Operator(operator @ (Operator::ScAnd | Operator::ScOr), right) => {
                let is_settled = truth(&value)? == matches!(operator, Operator::ScOr);
                Ok(if is_settled {
                    value
                } else {
                    truth(&self.value(right)?)?.into()
                })
            }
            Step::Operator(operator, right) => {
                arithmetic(*operator, &value, &self.value(right)?, work)
            }
            Step::Attribute(name) => value.get_attr(name).map_err(error),
            Step::Item(index) => item(&value, &self.value(index)?, work),
            Step::Slice(nodes) => {
                let mut bounds = [None; 3];
                for (bound, node) in bounds.iter_mut().zip(&**nodes) {
                    let given = node.as_ref().map(|node| self.value(node)).transpose()?;
                    *bound = given
                        .filter(|it| !it.is_none())
                        .as_ref()
                        .map(whole)
                        .transpose()?;
                }
                slice(&value, bounds, work)
            }
            Step::Filter(name, given) => {
                self.call(given, &|given| filter(name, &value, given, work))
            }
            Step::Test(name, given) => self.call(given, &|given| {
                test(name, &value, given, work).map(Value::from)
            }),
        }
    }

    fn call(&self, arguments: &[Argument], callee: &dyn Fn(Arguments) -> Outcome) -> Outcome {
        let (mut listed, mut named) = (Vec::new(), Vec::new());
        for argument in arguments {
            match argument {
                Argument::Listed(node) => listed.push(self.value(node)?),
                Argument::Named(name, node) => named.push((name.clone(), self.value(node)?)),
                Argument::EachListed(node) => listed.extend(self.work.items(&self.value(node)?)?),
                Argument::EachNamed(node) => {
                    let record = self.value(node)?;
                    for name in self.work.items(&record)? {
                        named.push((text(&name)?.into(), item(&record, &name, &self.work)?));
                    }
                }
            }
        }
        // `map('map', 'map', …)` goes a level deeper for each argument.
        if listed.len() > 32 && listed[..32].iter().all(|it| it.as_str() == Some("map")) {
            return Err(error("`map` is nested past the limit of 32"));
        }
        callee(Arguments {
            listed: &listed,
            named: &named,
        })
    }
}

/// In `start == 'a1' or 'e5'`, the second side would count as true.
fn truth(value: &Value) -> Outcome<bool> {
    match value.kind() {
        ValueKind::Bool => Ok(value.is_true()),
        _ => Err(error(format!(
            "each side of `and` and `or` must be true or false, not {}",
            kind(value)
        ))),
    }
}
