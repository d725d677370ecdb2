use parse::tree::{Aggregate, Expr, Operator, Operator::*};
use value::{Record, Value, Value::*};

fn apply(left: Value, operator: Operator, right: Value) -> Result<Value, String> {
    Ok(match (left, operator, right) {
        (a, Equal, b) => Bool(a == b),
        (a, Unequal, b) => Bool(a != b),
        (Null, _, _) | (_, _, Null) => Null,
        (a, Less, b) => Bool(a < b),
        (a, AtMost, b) => Bool(a <= b),
        (a, Greater, b) => Bool(a > b),
        (a, AtLeast, b) => Bool(a >= b),
        (Bool(a), And, Bool(b)) => Bool(a && b),
        (Bool(a), Or, Bool(b)) => Bool(a || b),
        (Text(a), Add, Text(b)) => Text(a + &b),
        (Number(a), Add, Number(b)) => a.checked_add(b).into(),
        (Number(a), Subtract, Number(b)) => a.checked_sub(b).into(),
        (Number(a), Multiply, Number(b)) => a.checked_mul(b).into(),
        (Number(a), Divide, Number(b)) => a.checked_div(b).into(),
        (a, _, b) => return Err(format!("{operator:?} cannot take {a:?} and {b:?}")),
    })
}

fn total(aggregate: Aggregate, values: Vec<Value>) -> Result<Value, String> {
    let mut known = values.into_iter().filter(|value| *value != Null);
    match aggregate {
        Aggregate::Count => Ok(Number(known.count() as i64)),
        Aggregate::Sum => known.try_fold(Number(0), |sum, value| apply(sum, Add, value)),
        Aggregate::Min => Ok(known.min().unwrap_or(Null)),
        Aggregate::Max => Ok(known.max().unwrap_or(Null)),
    }
}

/// A field outside an aggregate is that of the group's first record.
pub fn evaluate<R: Record>(expr: &Expr, group: &[&R]) -> Result<Value, String> {
    match expr {
        Expr::Literal(value) => Ok(value.clone()),
        Expr::Field(name) => group[0]
            .field(name)
            .ok_or_else(|| format!("no field '{name}'; try {}", R::FIELDS.join(", "))),
        Expr::Not(inner) => apply(evaluate(inner, group)?, Equal, Bool(false)),
        Expr::Binary(a, operator, b) => apply(evaluate(a, group)?, *operator, evaluate(b, group)?),
        Expr::Total(aggregate, inner) => {
            let values = group.chunks(1).map(|one| evaluate(inner, one));
            total(*aggregate, values.collect::<Result<_, _>>()?)
        }
    }
}
