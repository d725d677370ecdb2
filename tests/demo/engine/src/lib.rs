//! Runs a query over records, and lays out the answer.
mod eval;
pub mod layout;

use eval::evaluate;
use parse::tree::Query;
use std::collections::BTreeMap;
use value::{Record, Value};

pub type Row = Vec<Value>;

fn group<'a, R: Record>(query: &Query, records: Vec<&'a R>) -> Result<Vec<Vec<&'a R>>, String> {
    let Some(keys) = &query.groups else {
        return Ok(records.into_iter().map(|record| vec![record]).collect());
    };
    let mut groups = BTreeMap::<Row, Vec<&R>>::new();
    for record in records {
        let key = keys.iter().map(|key| evaluate(key, &[record]));
        groups
            .entry(key.collect::<Result<_, _>>()?)
            .or_default()
            .push(record);
    }
    Ok(groups.into_values().collect())
}

pub fn run<R: Record>(query: &Query, records: &[R]) -> Result<Vec<Row>, String> {
    let mut kept = Vec::new();
    for record in records {
        match &query.filter {
            Some(filter) if evaluate(filter, &[record])? != Value::Bool(true) => {}
            _ => kept.push(record),
        }
    }
    let mut rows = Vec::new();
    for group in group(query, kept)? {
        let rank = query.order.as_ref().map(|(key, _)| evaluate(key, &group));
        let row = query.columns.iter().map(|column| evaluate(column, &group));
        rows.push((rank.transpose()?, row.collect::<Result<Row, _>>()?));
    }
    rows.sort_by(|(a, _), (b, _)| match query.order {
        Some((_, true)) => b.cmp(a),
        _ => a.cmp(b),
    });
    let limit = query.limit.map_or(usize::MAX, |limit| limit as usize);
    Ok(rows.into_iter().take(limit).map(|(_, row)| row).collect())
}
