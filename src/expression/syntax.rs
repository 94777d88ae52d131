//! minijinja's syntax tree into one of our own, whose numbers keep every digit.

use minijinja::Value;
use minijinja::machinery::ast::{BinOpKind, CallArg, CompareOpKind, Expr, UnaryOpKind};
use minijinja::machinery::parse_expr;

use super::number::Number;
use super::work::{Outcome, Work, error};

const DEEPEST: usize = 150;

/// A value and what is done to it in turn, so that a long sum is not a deep tree.
pub struct Node(pub Term, pub Vec<Step>);

pub enum Term {
    Constant(Value),
    Name(String),
    Call(String, Vec<Argument>),
    List(Vec<Node>),
    Tuple(Vec<Node>),
    Record(Vec<(Node, Node)>),
    /// The condition, and the value if it is true and if it is false.
    Choice(Box<(Node, Node, Option<Node>)>),
    /// The sides, and the relation between each and the next.
    Comparison(Vec<Node>, Vec<&'static str>),
}

pub enum Step {
    Not,
    Negate,
    Operator(BinOpKind, Node),
    Attribute(String),
    Item(Node),
    Slice(Box<[Option<Node>; 3]>),
    Filter(String, Vec<Argument>),
    Test(String, Vec<Argument>),
}

pub enum Argument {
    Listed(Node),
    Named(String, Node),
    EachListed(Node),
    EachNamed(Node),
}

#[derive(Default)]
pub struct Parser<'a> {
    text: &'a str,
    depth: usize,
    work: Work<'a>,
    /// Each name that is used, and whether it is called.
    pub names: Vec<(String, bool)>,
    /// The brackets that a reader might have put elsewhere, by their place in the text.
    pub brackets: Vec<(usize, char)>,
}

impl<'a> Parser<'a> {
    pub fn parse(&mut self, text: &'a str) -> Outcome<Node> {
        self.text = text;
        let masked = masked(text);
        let tree = parse_expr(&masked).map_err(|fault| {
            error(format!(
                "{}: {}",
                fault.kind(),
                fault.detail().unwrap_or_default()
            ))
        })?;
        self.node(&tree)
    }

    fn node(&mut self, mut tree: &Expr) -> Outcome<Node> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(error(format!("it is nested past the limit of {DEEPEST}")));
        }
        let mut steps = Vec::new();
        while let Some((step, operand)) = self.step(tree)? {
            steps.push(step);
            tree = operand;
        }
        steps.reverse();
        let term = self.term(tree)?;
        self.depth -= 1;
        Ok(Node(term, steps))
    }

    fn nodes<'t, 's: 't>(
        &mut self,
        trees: impl IntoIterator<Item = &'t Expr<'s>>,
    ) -> Outcome<Vec<Node>> {
        trees.into_iter().map(|tree| self.node(tree)).collect()
    }

    fn optional(&mut self, tree: &Option<Expr>) -> Outcome<Option<Node>> {
        tree.as_ref().map(|tree| self.node(tree)).transpose()
    }

    /// The last thing that is done, and what it is done to.
    fn step<'t, 's>(&mut self, tree: &'t Expr<'s>) -> Outcome<Option<(Step, &'t Expr<'s>)>> {
        Ok(Some(match tree {
            Expr::UnaryOp(it) if matches!(it.op, UnaryOpKind::Not) => (Step::Not, &it.expr),
            Expr::UnaryOp(it) => (Step::Negate, &it.expr),
            Expr::BinOp(it) if relation(it.op).is_none() => {
                let is_loose = match &it.left {
                    Expr::BinOp(left) => matches!(left.op, BinOpKind::Pow),
                    Expr::UnaryOp(left) => matches!(left.op, UnaryOpKind::Neg),
                    _ => false,
                };
                let left = it.left.span();
                if matches!(it.op, BinOpKind::Pow)
                    && is_loose
                    && left.start_offset == it.span().start_offset
                {
                    self.brackets.extend([
                        (left.start_offset as usize, '('),
                        (left.end_offset as usize, ')'),
                    ]);
                }
                (Step::Operator(it.op, self.node(&it.right)?), &it.left)
            }
            Expr::GetAttr(it) => (Step::Attribute(it.name.into()), &it.expr),
            Expr::GetItem(it) => (Step::Item(self.node(&it.subscript_expr)?), &it.expr),
            Expr::Slice(it) => {
                let bounds = [
                    self.optional(&it.start)?,
                    self.optional(&it.stop)?,
                    self.optional(&it.step)?,
                ];
                (Step::Slice(bounds.into()), &it.expr)
            }
            Expr::Filter(it) if let Some(operand) = &it.expr => (
                Step::Filter(it.name.into(), self.arguments(&it.args)?),
                operand,
            ),
            Expr::Test(it) => (
                Step::Test(it.name.into(), self.arguments(&it.args)?),
                &it.expr,
            ),
            _ => return Ok(None),
        }))
    }

    fn term(&mut self, tree: &Expr) -> Outcome<Term> {
        Ok(match tree {
            Expr::Const(it) if it.value.is_number() => {
                let digits = self.text
                    [it.span().start_offset as usize..it.span().end_offset as usize]
                    .replace('_', "");
                let base = match digits.get(1..2) {
                    Some("b" | "B") => 2,
                    Some("o" | "O") => 8,
                    Some("x" | "X") => 16,
                    _ => 10,
                };
                let whole = Number::parse_whole(&digits, base, &self.work)?;
                Term::Constant(
                    whole
                        .map_or_else(|| Number::parse(&digits, &self.work), Ok)?
                        .value(),
                )
            }
            Expr::Const(it) => Term::Constant(it.value.clone()),
            Expr::Var(name) => {
                self.names.push((name.id.into(), false));
                Term::Name(name.id.into())
            }
            Expr::Call(it) if let Expr::Var(name) = &it.expr => {
                self.names.push((name.id.into(), true));
                Term::Call(name.id.into(), self.arguments(&it.args)?)
            }
            Expr::List(it) => Term::List(self.nodes(&it.items)?),
            Expr::Tuple(it) => Term::Tuple(self.nodes(&it.items)?),
            Expr::Map(it) => Term::Record(
                self.nodes(&it.keys)?
                    .into_iter()
                    .zip(self.nodes(&it.values)?)
                    .collect(),
            ),
            Expr::IfExpr(it) => Term::Choice(Box::new((
                self.node(&it.test_expr)?,
                self.node(&it.true_expr)?,
                self.optional(&it.false_expr)?,
            ))),
            Expr::BinOp(it) => Term::Comparison(
                self.nodes([&it.left, &it.right])?,
                Vec::from_iter(relation(it.op)),
            ),
            Expr::Compare(it) => {
                let sides = [&it.expr]
                    .into_iter()
                    .chain(it.ops.iter().map(|link| &link.expr));
                let relations = it.ops.iter().map(|link| match link.op {
                    CompareOpKind::Eq => "==",
                    CompareOpKind::Ne => "!=",
                    CompareOpKind::Lt => "<",
                    CompareOpKind::Lte => "<=",
                    CompareOpKind::Gt => ">",
                    CompareOpKind::Gte => ">=",
                    CompareOpKind::In => "in",
                    CompareOpKind::NotIn => "not in",
                });
                Term::Comparison(self.nodes(sides)?, relations.collect())
            }
            _ => return Err(error("only a function can be called, by its name")),
        })
    }

    fn arguments(&mut self, arguments: &[CallArg]) -> Outcome<Vec<Argument>> {
        let argument = |argument: &CallArg| {
            Ok(match argument {
                CallArg::Pos(tree) => Argument::Listed(self.node(tree)?),
                CallArg::Kwarg(name, tree) => Argument::Named((*name).into(), self.node(tree)?),
                CallArg::PosSplat(tree) => Argument::EachListed(self.node(tree)?),
                CallArg::KwargSplat(tree) => Argument::EachNamed(self.node(tree)?),
            })
        };
        arguments.iter().map(argument).collect()
    }
}

fn relation(operator: BinOpKind) -> Option<&'static str> {
    Some(match operator {
        BinOpKind::Eq => "==",
        BinOpKind::Ne => "!=",
        BinOpKind::Lt => "<",
        BinOpKind::Lte => "<=",
        BinOpKind::Gt => ">",
        BinOpKind::Gte => ">=",
        BinOpKind::In => "in",
        _ => return None,
    })
}

/// The text with 0 for each digit of a number, since minijinja refuses those past 128 bits.
fn masked(text: &str) -> String {
    let (mut quote, mut is_escaped, mut is_name) = (None, false, false);
    let mask = |letter: char| {
        match quote {
            Some(_) if is_escaped || letter == '\\' => is_escaped = !is_escaped,
            Some(open) => quote = (letter != open).then_some(open),
            None if letter.is_ascii_digit() && !is_name => return '0',
            None if letter.is_ascii_digit() || letter == '_' => {}
            None => {
                is_name = letter.is_alphabetic();
                quote = matches!(letter, '"' | '\'').then_some(letter);
            }
        }
        letter
    };
    text.chars().map(mask).collect()
}
