//! Writing an expression out again, with a check on each lookup and each comparison.

use minijinja::Error;
use minijinja::machinery::ast::{BinOpKind, CallArg, CompareOpKind, Expr, UnaryOpKind};
use minijinja::machinery::parse_expr;

/// Each of these groups binds alike, from the left.
const RUNS: [&[&str]; 4] = [&["and"], &["or"], &["+", "-"], &["*"]];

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
                let sign = sign(&binary.op);
                let side = |side| match sign {
                    "and" | "or" => write(side) + "|_truth",
                    _ => write(side),
                };
                let right = || side(&binary.right);
                match &binary.left {
                    left if sign.starts_with(['<', '>', '=', '!']) || sign == "in" => {
                        self.related(&[left, &binary.right], &[sign])
                    }
                    left if sign == "/" => format!("{}|_over({})", write(left), right()),
                    // A long sum needs no brackets, which could nest past the parser's limit.
                    left @ Expr::BinOp(inner)
                        if RUNS.iter().any(|run| {
                            run.contains(&sign) && run.contains(&self::sign(&inner.op))
                        }) =>
                    {
                        format!("{} {sign} {}", self.bare(left), right())
                    }
                    left => format!("{} {sign} {}", side(left), right()),
                }
            }
            Expr::Compare(chain) => {
                let rest = chain.ops.iter().map(|link| &link.expr);
                let sides = Vec::from_iter([&chain.expr].into_iter().chain(rest));
                let signs = Vec::from_iter(chain.ops.iter().map(|link| relation(&link.op)));
                self.related(&sides, &signs)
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
                let path = attribute(filter.name, &filter.args).map(write);
                let mut check = path.map_or_else(String::new, |path| format!("|_having({path})"));
                if matches!(filter.name, "min" | "max" | "sort" | "unique") {
                    check += "|_plain";
                }
                format!(
                    "{}{}|{}({})",
                    input.unwrap_or_default(),
                    check,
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

    fn related(&self, sides: &[&Expr], signs: &[&str]) -> String {
        let check = sides.iter().find_map(|side| match side {
            Expr::Var(name) if matches!(name.id, "magic" | "symmetry") => {
                Some(format!("|_words('{}')", name.id))
            }
            _ => None,
        });
        let check = check.unwrap_or_default();
        let sides = Vec::from_iter(sides.iter().map(|side| self.guarded(side) + &check));
        format!("[{}]|_related({signs:?})", sides.join(","))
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

/// The attribute that a filter is told to read from each item, unless it expects items without it.
fn attribute<'a>(filter: &str, arguments: &'a [CallArg]) -> Option<&'a Expr<'a>> {
    let text = |argument: &'a Expr| match argument {
        Expr::Const(constant) => constant.value.as_str(),
        _ => None,
    };
    let path = match (filter, arguments) {
        (_, [_, CallArg::Pos(test)]) if matches!(text(test), Some("defined" | "undefined")) => None,
        _ if arguments
            .iter()
            .any(|argument| matches!(argument, CallArg::Kwarg("default", _))) =>
        {
            None
        }
        ("selectattr" | "rejectattr" | "groupby", [CallArg::Pos(path), ..]) => Some(path),
        _ => arguments.iter().find_map(|argument| match argument {
            CallArg::Kwarg("attribute", path) => Some(path),
            _ => None,
        }),
    };
    path.filter(|path| !text(path).is_some_and(|paths| paths.contains(',')))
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
