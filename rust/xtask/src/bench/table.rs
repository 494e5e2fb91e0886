//! Lays the figures of several runs side by side.

use std::fmt;

const COLUMN_WIDTH: usize = 14;

/// A row for each figure, in the order they were printed, and a column for each run.
#[derive(Default)]
pub struct Table {
    columns: Vec<String>,
    rows: Vec<(String, Vec<String>)>,
}

impl Table {
    /// Takes each line of a log that is `figure`, a label and a value, with tabs between them.
    pub fn add_column(&mut self, name: &str, log: &str) {
        let figures =
            log.lines().filter_map(|line| line.strip_prefix("figure\t")?.split_once('\t'));
        for (label, value) in figures {
            let row = self.rows.iter().position(|row| row.0 == label).unwrap_or_else(|| {
                self.rows.push((label.into(), Vec::new()));
                self.rows.len() - 1
            });
            let values = &mut self.rows[row].1;
            values.resize(self.columns.len(), String::new());
            values.push(value.into());
        }
        self.columns.push(name.into());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let width = self.rows.iter().map(|row| row.0.len()).max().unwrap_or(0);
        let rows = self.rows.iter().map(|(label, values)| (label.as_str(), values));
        for (label, values) in std::iter::once(("", &self.columns)).chain(rows) {
            write!(out, "{label:width$}")?;
            values.iter().try_for_each(|value| write!(out, "{value:>COLUMN_WIDTH$}"))?;
            writeln!(out)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_stays_under_its_own_run() {
        let mut table = Table::default();
        table.add_column("A", "Godot Engine\nfigure\tboth\t1.5\n");
        table.add_column("B", "figure\tlate\t3\nfigure\tboth\t2\n");
        let lines = [
            "                 A             B",
            "both           1.5             2",
            "late                           3",
        ];
        assert_eq!(table.to_string(), lines.join("\n") + "\n");
    }
}
