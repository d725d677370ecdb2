//! Parser combinators. Each use is a new instance for the compiler to generate.
use lexer::Token;

pub type Parsed<'a, T> = Option<(T, &'a [Token])>;

pub trait Parser<'a, T>: Fn(&'a [Token]) -> Parsed<'a, T> {}
impl<'a, T, F: Fn(&'a [Token]) -> Parsed<'a, T>> Parser<'a, T> for F {}

pub fn token<'a, T>(accept: impl Fn(&Token) -> Option<T>) -> impl Parser<'a, T> {
    move |input: &'a [Token]| Some((accept(input.first()?)?, &input[1..]))
}

pub fn exactly<'a>(wanted: Token) -> impl Parser<'a, ()> {
    token(move |found| (*found == wanted).then_some(()))
}

pub fn map<'a, A, B>(parser: impl Parser<'a, A>, make: impl Fn(A) -> B) -> impl Parser<'a, B> {
    move |input| parser(input).map(|(value, rest)| (make(value), rest))
}

pub fn pair<'a, A, B>(a: impl Parser<'a, A>, b: impl Parser<'a, B>) -> impl Parser<'a, (A, B)> {
    move |input| {
        let (first, rest) = a(input)?;
        b(rest).map(|(second, rest)| ((first, second), rest))
    }
}

pub fn after<'a, A, B>(a: impl Parser<'a, A>, b: impl Parser<'a, B>) -> impl Parser<'a, B> {
    map(pair(a, b), |(_, second)| second)
}

pub fn either<'a, T>(a: impl Parser<'a, T>, b: impl Parser<'a, T>) -> impl Parser<'a, T> {
    move |input| a(input).or_else(|| b(input))
}

pub fn maybe<'a, T>(parser: impl Parser<'a, T>) -> impl Parser<'a, Option<T>> {
    either(map(parser, Some), |input| Some((None, input)))
}

pub fn many<'a, T>(parser: impl Parser<'a, T>) -> impl Parser<'a, Vec<T>> {
    move |mut input| {
        let mut values = Vec::new();
        while let Some((value, rest)) = parser(input) {
            values.push(value);
            input = rest;
        }
        Some((values, input))
    }
}
