//! The report as tables.

use super::{
    Converted, Measured, Priced, Report,
    explosion::{Sample, Sizes},
    iovino::Task,
    measure::Size,
};

struct Table {
    title: &'static str,
    /// The first row is the head.
    rows: Vec<Vec<String>>,
    /// How many columns hold words. The rest hold numbers.
    words: usize,
}

impl Report {
    /// Its tables for a terminal.
    pub fn to_text(&self) -> String {
        let line = |own: &Priced| format!("{}, {}: {}\n", own.name, own.role, own.request);
        let requests: String = self.changes.iter().map(line).collect();
        let [brains, changes, task, converted, random] = self.tables().map(|table| table.text());
        format!("{brains}\n{changes}\n{requests}\n{task}\n{converted}\n{random}")
    }

    /// Its tables for a page.
    pub fn to_markdown(&self) -> String {
        let [brains, mut changes, task, converted, random] = self.tables();
        let requests = self.changes.iter().map(|change| change.request);
        for (row, request) in changes.rows.iter_mut().zip(["Request"].into_iter().chain(requests)) {
            row.insert(2, request.into());
        }
        changes.words += 1;
        [brains, changes, task, converted, random].map(|table| table.markdown()).join("\n")
    }

    fn tables(&self) -> [Table; 5] {
        let mut brains = Table::new("Size and cost", 3);
        brains.row("Scene|Role|Form|Nodes|Edges|Depth|Cyclomatic|Checks a tick|Bytes");
        for Measured { scene, role, form, size, checks_per_tick, bytes_per_agent } in &self.brains {
            let Size { nodes, edges, depth, cyclomatic } = size;
            let cost = format!("{checks_per_tick:.1}|{bytes_per_agent}");
            brains
                .row(format!("{scene}|{role}|{form}|{nodes}|{edges}|{depth}|{cyclomatic}|{cost}"));
        }
        let mut changes = Table::new("Edits for each change", 2);
        changes.row("Change|Role|Tree|Chart|Flat");
        for Priced { name, role, tree, chart, flat, .. } in &self.changes {
            let flat = flat.map_or("-".into(), |edits| edits.to_string());
            changes.row(format!("{name}|{role}|{tree}|{chart}|{flat}"));
        }
        let mut tasks = Table::new("Adding recharging to pick and place", 2);
        tasks.row("Task|Form|Nodes/edges|Afterwards|Edits");
        for Task { task, form, before, after, edits } in &self.pick_and_place {
            let [before, after] = [before, after].map(|own| format!("{}/{}", own.nodes, own.edges));
            tasks.row(format!("{task}|{form}|{before}|{after}|{edits}"));
        }
        let mut converted = Table::new("One behaviour in three forms", 1);
        converted.row("Role|Tree|Chart, written|Chart, converted|Smallest flat machine");
        for Converted { role, sizes: Sizes { tree, chart, flat }, written_chart } in &self.converted
        {
            converted.row(format!("{role}|{tree}|{written_chart}|{chart}|{flat}"));
        }
        let mut random = Table::new("Random trees in three forms: the median, and the largest", 1);
        random.row("Parallel nodes|Actions|Trees|Tree|Chart, converted|Smallest flat machine");
        for Sample { actions, parallel, sizes } in &self.random {
            let spread = |size: fn(&Sizes) -> usize| {
                let mut all: Vec<_> = sizes.iter().map(size).collect();
                all.sort_unstable();
                format!("{}, {}", all[all.len() / 2], all[all.len() - 1])
            };
            let spreads = [spread(|own| own.tree), spread(|own| own.chart), spread(|own| own.flat)];
            let parallel = if *parallel { "some" } else { "none" };
            random.row(format!("{parallel}|{actions}|{}|{}", sizes.len(), spreads.join("|")));
        }
        [brains, changes, tasks, converted, random]
    }
}

impl Table {
    fn new(title: &'static str, words: usize) -> Self {
        Self { title, rows: Vec::new(), words }
    }

    /// Adds a row whose cells are separated by `|`.
    fn row(&mut self, cells: impl AsRef<str>) {
        self.rows.push(cells.as_ref().split('|').map(String::from).collect());
    }

    fn text(&self) -> String {
        let cell = |(column, cell): (usize, &String)| {
            let width = self.rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
            if column < self.words { format!("{cell:width$}") } else { format!("{cell:>width$}") }
        };
        let line = |row: &Vec<String>| {
            row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ") + "\n"
        };
        format!("{}\n\n{}", self.title, self.rows.iter().map(line).collect::<String>())
    }

    fn markdown(&self) -> String {
        let mut lines: Vec<_> =
            self.rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
        let rule =
            (0..self.rows[0].len()).map(|column| if column < self.words { "|---" } else { "|--:" });
        lines.insert(1, rule.chain(["|\n"]).collect());
        format!("## {}\n\n{}", self.title, lines.concat())
    }
}
