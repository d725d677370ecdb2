use crate::combine::*;
use crate::tree::{Aggregate, Expr, Operator, Operator::*, Query};
use lexer::{Keyword, Token, Token::Sign};
use value::Value;

fn word<'a>(keyword: Keyword) -> impl Parser<'a, ()> {
    exactly(Token::Keyword(keyword))
}

fn bracketed(input: &[Token]) -> Parsed<'_, Expr> {
    let closed = map(pair(expression, exactly(Sign(")"))), |(inside, ())| inside);
    after(exactly(Sign("(")), closed)(input)
}

fn atom(input: &[Token]) -> Parsed<'_, Expr> {
    let simple = token(|token| match token {
        Token::Name(name) => Some(Expr::Field(name.clone())),
        Token::Number(number) => Some(Expr::Literal((*number).into())),
        Token::Text(text) => Some(Expr::Literal(text.as_str().into())),
        Token::Keyword(Keyword::True) => Some(Expr::Literal(true.into())),
        Token::Keyword(Keyword::False) => Some(Expr::Literal(false.into())),
        Token::Keyword(Keyword::Null) => Some(Expr::Literal(Value::Null)),
        _ => None,
    });
    let aggregate = token(|token| match token {
        Token::Keyword(Keyword::Count) => Some(Aggregate::Count),
        Token::Keyword(Keyword::Sum) => Some(Aggregate::Sum),
        Token::Keyword(Keyword::Min) => Some(Aggregate::Min),
        Token::Keyword(Keyword::Max) => Some(Aggregate::Max),
        _ => None,
    });
    let total = map(pair(aggregate, bracketed), |(how, of)| {
        Expr::Total(how, of.into())
    });
    let not = map(after(word(Keyword::Not), atom), |of| Expr::Not(of.into()));
    either(either(simple, total), either(not, bracketed))(input)
}

fn chain<'a>(
    operand: impl Parser<'a, Expr>,
    operators: &'static [(Token, Operator)],
) -> impl Parser<'a, Expr> {
    let operator = token(|found| Some(operators.iter().find(|(sign, _)| sign == found)?.1));
    move |input| {
        let ((first, others), rest) = pair(&operand, many(pair(&operator, &operand)))(input)?;
        let join = |a: Expr, (how, b): (Operator, Expr)| Expr::Binary(a.into(), how, b.into());
        Some((others.into_iter().fold(first, join), rest))
    }
}

fn arithmetic(input: &[Token]) -> Parsed<'_, Expr> {
    let product = chain(atom, &[(Sign("*"), Multiply), (Sign("/"), Divide)]);
    chain(product, &[(Sign("+"), Add), (Sign("-"), Subtract)])(input)
}

fn expression(input: &[Token]) -> Parsed<'_, Expr> {
    let comparisons = &[
        (Sign("="), Equal),
        (Sign("!="), Unequal),
        (Sign("<"), Less),
        (Sign("<="), AtMost),
        (Sign(">"), Greater),
        (Sign(">="), AtLeast),
    ];
    let all = chain(
        chain(arithmetic, comparisons),
        &[(Token::Keyword(Keyword::And), And)],
    );
    chain(all, &[(Token::Keyword(Keyword::Or), Or)])(input)
}

fn list(input: &[Token]) -> Parsed<'_, Vec<Expr>> {
    let items = pair(expression, many(after(exactly(Sign(",")), expression)));
    map(items, |(first, others)| [vec![first], others].concat())(input)
}

pub fn query(input: &[Token]) -> Parsed<'_, Query> {
    let by = |keyword| pair(word(keyword), word(Keyword::By));
    let descending = map(maybe(word(Keyword::Desc)), |found| found.is_some());
    let number = token(|token| match token {
        Token::Number(number) => Some(*number),
        _ => None,
    });
    let (columns, rest) = after(word(Keyword::Select), list)(input)?;
    let (filter, rest) = maybe(after(word(Keyword::Where), expression))(rest)?;
    let (groups, rest) = maybe(after(by(Keyword::Group), list))(rest)?;
    let (order, rest) = maybe(after(by(Keyword::Order), pair(expression, descending)))(rest)?;
    let (limit, rest) = maybe(after(word(Keyword::Limit), number))(rest)?;
    Some((
        Query {
            columns,
            filter,
            groups,
            order,
            limit,
        },
        rest,
    ))
}
