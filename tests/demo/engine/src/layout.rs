use crate::Row;
use std::collections::HashMap;

/// The rows as lines of aligned columns.
pub fn table(rows: &[Row]) -> String {
    let mut widths = HashMap::<usize, usize>::new();
    for (column, value) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        let width = widths.entry(column).or_default();
        *width = value.to_string().chars().count().max(*width);
    }
    let line = |row: &Row| {
        let cells = row.iter().enumerate();
        let padded = cells.map(|(column, value)| format!("{value:0$}", widths[&column]));
        padded.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}
