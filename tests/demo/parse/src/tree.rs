use value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aggregate {
    Count,
    Sum,
    Min,
    Max,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    Literal(Value),
    Field(String),
    Not(Box<Expr>),
    Binary(Box<Expr>, Operator, Box<Expr>),
    Total(Aggregate, Box<Expr>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Query {
    pub columns: Vec<Expr>,
    pub filter: Option<Expr>,
    pub groups: Option<Vec<Expr>>,
    /// The key, and whether the largest comes first.
    pub order: Option<(Expr, bool)>,
    pub limit: Option<i64>,
}
