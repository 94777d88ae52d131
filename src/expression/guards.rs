//! Making slips fail. Even when strict, minijinja lets filters and tests swallow a missing value, and
//! says that any list is greater than any number. Either could prove what the author did not mean.
//! So an expression is written out again with a check on each lookup and each comparison.

use minijinja::machinery::ast::{BinOpKind, CallArg, CompareOpKind, Expr, UnaryOpKind};
use minijinja::machinery::parse_expr;
use minijinja::value::ValueKind;
use minijinja::{Environment, Error, State, Value};

use super::error;
use crate::words;

type Order = fn(&Value, &Value) -> bool;

const ORDERS: [(&str, Order); 4] = [
    ("< lt lessthan", Value::lt),
    ("<= le", Value::le),
    ("> gt greaterthan", Value::gt),
    (">= ge", Value::ge),
];

/// Adds the filters that guarded expressions use, and tests of order that refuse unlike values.
pub fn install(environment: &mut Environment) {
    environment.add_filter("_known", known);
    environment.add_filter("_having", having);
    environment.add_filter("_related", related);
    for (names, order) in ORDERS {
        for name in names.split(' ') {
            environment.add_test(name, move |left: &Value, right: &Value| {
                match kind(left) == kind(right) {
                    true => Ok(order(left, right)),
                    false => Err(error(format!(
                        "{} cannot be compared with {}",
                        kind(left),
                        kind(right)
                    ))),
                }
            });
        }
    }
}

fn kind(value: &Value) -> &'static str {
    match value.kind() {
        ValueKind::Number | ValueKind::Bool => "a number",
        ValueKind::String => "text",
        ValueKind::Seq | ValueKind::Iterable => "a list",
        ValueKind::Map => "a record",
        _ => "a missing value",
    }
}

fn known(value: Value, what: &str) -> Result<Value, Error> {
    match value.is_undefined() {
        true => Err(error(format!("{what} is not defined"))),
        false => Ok(value),
    }
}

/// Some items may lack an attribute, as a middle square lacks a quadrant, but not all.
fn having(items: Value, path: &Value) -> Result<Value, Error> {
    let (items, path) = (Vec::from_iter(items.try_iter()?), path.to_string());
    let has_it = |item: &Value| {
        let member = |value: Value, key: &str| match key.parse() {
            Ok(index) => value.get_item_by_index(index),
            Err(_) => value.get_attr(key),
        };
        (path.split('.').try_fold(item.clone(), member)).is_ok_and(|value| !value.is_undefined())
    };
    match items.first().filter(|_| !items.iter().any(has_it)) {
        None => Ok(items.into()),
        Some(first) => {
            let keys = first.try_iter().into_iter().flatten();
            let keys = Vec::from_iter(keys.map(|key| key.to_string()));
            let near = words::did_you_mean(&path, keys.iter().map(String::as_str));
            let near = near.map(|near| format!("; {near}")).unwrap_or_default();
            Err(error(format!("no item has `{path}`{near}")))
        }
    }
}

/// Whether each value stands in its relation to the next.
fn related(state: &mut State, values: Vec<Value>, relations: Vec<String>) -> Result<bool, Error> {
    let mut all = true;
    for (pair, relation) in values.windows(2).zip(relations) {
        let test = relation.trim_start_matches("not ");
        all &= state.perform_test(test, pair)? == (test == relation);
    }
    Ok(all)
}

/// The same expression with its checks.
pub fn guarded(text: &str) -> Result<String, Error> {
    Ok(Writer(text).guarded(&parse_expr(text)?))
}

struct Writer<'a>(&'a str);

impl Writer<'_> {
    fn guarded(&self, expression: &Expr) -> String {
        let what = match expression {
            Expr::Var(name) => format!("`{}`", name.id),
            Expr::GetAttr(lookup) => format!("`{}`", lookup.name),
            Expr::GetItem(_) => "that item".into(),
            Expr::Filter(filter) => format!("the result of `{}`", filter.name),
            Expr::IfExpr(_) => "an `if` with no `else`".into(),
            Expr::List(_) | Expr::Map(_) | Expr::Tuple(_) => return self.bare(expression),
            _ => return format!("({})", self.bare(expression)),
        };
        format!("(({})|_known('{what}'))", self.bare(expression))
    }

    /// An operand, which a few filters and tests expect to be missing.
    fn operand(&self, expression: &Expr, of: &str) -> String {
        match of {
            "defined" | "undefined" | "default" | "d" => format!("({})", self.bare(expression)),
            _ => self.guarded(expression),
        }
    }

    fn bare(&self, expression: &Expr) -> String {
        let write = |expression| self.guarded(expression);
        let list = |items: &[Expr]| {
            items
                .iter()
                .map(|item| self.guarded(item) + ",")
                .collect::<String>()
        };
        match expression {
            Expr::Var(name) => name.id.into(),
            Expr::Const(constant) => self.0
                [constant.span().start_offset as usize..constant.span().end_offset as usize]
                .into(),
            Expr::Slice(slice) => {
                let bounds = [&slice.start, &slice.stop, &slice.step];
                let bounds = bounds.map(|bound| bound.as_ref().map(write).unwrap_or_default());
                format!("{}[{}]", write(&slice.expr), bounds.join(":"))
            }
            Expr::UnaryOp(unary) => match unary.op {
                UnaryOpKind::Not => format!("not {}", write(&unary.expr)),
                UnaryOpKind::Neg => format!("-{}", write(&unary.expr)),
            },
            Expr::BinOp(binary) => {
                let (sign, right) = (sign(&binary.op), write(&binary.right));
                match &binary.left {
                    left if sign.starts_with(['<', '>']) => {
                        format!("[{},{right}]|_related([{sign:?}])", write(left))
                    }
                    // A long sum needs no brackets, which could nest past the parser's limit.
                    left @ Expr::BinOp(inner)
                        if sign == self::sign(&inner.op)
                            && "and or + *".split(' ').any(|long| long == sign) =>
                    {
                        format!("{} {sign} {right}", self.bare(left))
                    }
                    left => format!("{} {sign} {right}", write(left)),
                }
            }
            Expr::Compare(chain) => {
                let rest = chain
                    .ops
                    .iter()
                    .map(|link| format!(",{}", write(&link.expr)));
                let signs = Vec::from_iter(chain.ops.iter().map(|link| relation(&link.op)));
                format!(
                    "[{}{}]|_related({signs:?})",
                    write(&chain.expr),
                    rest.collect::<String>()
                )
            }
            Expr::IfExpr(choice) => {
                let otherwise =
                    (choice.false_expr.as_ref()).map(|other| format!(" else {}", write(other)));
                format!(
                    "{} if {}{}",
                    write(&choice.true_expr),
                    write(&choice.test_expr),
                    otherwise.unwrap_or_default()
                )
            }
            Expr::Filter(filter) => {
                let input = filter
                    .expr
                    .as_ref()
                    .map(|input| self.operand(input, filter.name));
                let check =
                    attribute(filter.name, &filter.args).map(|path| format!("|_having({path:?})"));
                format!(
                    "{}{}|{}({})",
                    input.unwrap_or_default(),
                    check.unwrap_or_default(),
                    filter.name,
                    self.arguments(&filter.args)
                )
            }
            Expr::Test(test) => format!(
                "{} is {}({})",
                self.operand(&test.expr, test.name),
                test.name,
                self.arguments(&test.args)
            ),
            Expr::GetAttr(lookup) => format!("{}.{}", write(&lookup.expr), lookup.name),
            Expr::GetItem(lookup) => {
                format!("{}[{}]", write(&lookup.expr), write(&lookup.subscript_expr))
            }
            Expr::Call(call) => format!(
                "({})({})",
                self.bare(&call.expr),
                self.arguments(&call.args)
            ),
            Expr::List(items) => format!("[{}]", list(&items.items)),
            Expr::Tuple(items) => format!("({})", list(&items.items)),
            Expr::Map(map) => {
                let entries = map.keys.iter().zip(&map.values);
                format!(
                    "{{{} }}",
                    entries
                        .map(|(key, value)| format!("{}:{},", write(key), write(value)))
                        .collect::<String>()
                )
            }
        }
    }

    fn arguments(&self, arguments: &[CallArg]) -> String {
        let write = |argument: &CallArg| match argument {
            CallArg::Pos(value) => self.guarded(value),
            CallArg::Kwarg(name, value) => format!("{name}={}", self.guarded(value)),
            CallArg::PosSplat(values) => format!("*{}", self.guarded(values)),
            CallArg::KwargSplat(values) => format!("**{}", self.guarded(values)),
        };
        Vec::from_iter(arguments.iter().map(write)).join(",")
    }
}

/// The attribute that a filter is told to read from each item.
fn attribute<'a>(filter: &str, arguments: &'a [CallArg]) -> Option<&'a str> {
    let takes_one_first = matches!(filter, "selectattr" | "rejectattr" | "groupby");
    let path = (0..)
        .zip(arguments)
        .find_map(|(place, argument)| match argument {
            CallArg::Pos(Expr::Const(path)) if takes_one_first && place == 0 => path.value.as_str(),
            CallArg::Kwarg("attribute", Expr::Const(path)) => path.value.as_str(),
            _ => None,
        });
    path.filter(|path| !path.contains(','))
}

fn sign(operator: &BinOpKind) -> &'static str {
    match operator {
        BinOpKind::Eq => "==",
        BinOpKind::Ne => "!=",
        BinOpKind::Lt => "<",
        BinOpKind::Lte => "<=",
        BinOpKind::Gt => ">",
        BinOpKind::Gte => ">=",
        BinOpKind::ScAnd => "and",
        BinOpKind::ScOr => "or",
        BinOpKind::Add => "+",
        BinOpKind::Sub => "-",
        BinOpKind::Mul => "*",
        BinOpKind::Div => "/",
        BinOpKind::FloorDiv => "//",
        BinOpKind::Rem => "%",
        BinOpKind::Pow => "**",
        BinOpKind::Concat => "~",
        BinOpKind::In => "in",
    }
}

fn relation(operator: &CompareOpKind) -> &'static str {
    match operator {
        CompareOpKind::Eq => "==",
        CompareOpKind::Ne => "!=",
        CompareOpKind::Lt => "<",
        CompareOpKind::Lte => "<=",
        CompareOpKind::Gt => ">",
        CompareOpKind::Gte => ">=",
        CompareOpKind::In => "in",
        CompareOpKind::NotIn => "not in",
    }
}
