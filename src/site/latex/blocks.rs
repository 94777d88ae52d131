//! Claims as theorems, and what is played on the web as exercises.

use super::pictures::{self, Panel};
use super::table::Table;
use super::text::{self, bookmark, wrapped};
use super::writer::{Writer, optional};
use crate::site::model::{
    self, Argument, Claim, Collection, Construction, Drill, Fact, NamedLink, PageBlock, Pattern,
    Practice, Puzzle, Reference, Span,
};
use crate::words;

const PRACTICE_SCALE: f64 = 0.48;
/// What the contents and the bookmarks cannot hold.
const UNLISTABLE: &str = r"\footnotemark \begin \url \ref \cite \fit \include";

/// `head` is its optional argument and its label.
fn environment(name: &str, head: &str, parts: Vec<String>) -> String {
    format!("\\begin{{{name}}}{head}\n{}\n\\end{{{name}}}", lines(parts))
}

fn lines(mut parts: Vec<String>) -> String {
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

fn small_print(sentences: Vec<String>) -> String {
    match wrapped(&sentences.join(" ")) {
        text if text.is_empty() => text,
        text => environment("smallprint", "", vec![text]),
    }
}

impl Writer<'_> {
    /// `placement` says where a figure may go.
    pub fn block(&mut self, block: &PageBlock, placement: &str) -> String {
        self.place.item = block.anchor().map(String::from);
        let label = self.label(block.anchor());
        match block {
            PageBlock::Heading(heading) => {
                let words = self.text(&heading.title);
                self.heading("section", words, &heading.title)
            }
            PageBlock::Claim(claim) => self.claim(claim, &label),
            PageBlock::Construction(construction) => self.construction(construction, &label),
            PageBlock::Figure(figure) => self.float(&[figure], placement).0,
            PageBlock::Puzzle(puzzle) => self.puzzle(puzzle, &label),
            PageBlock::Practice(practice) => self.practice(practice, &label),
            PageBlock::Drill(drill) => self.drill(drill, &label),
            PageBlock::Collection(collection) => self.collection(collection, &label),
            // The paper has one list of each of these, or none.
            PageBlock::Tour(_)
            | PageBlock::Contents(_)
            | PageBlock::Search(())
            | PageBlock::Workbench(())
            | PageBlock::Gallery(_)
            | PageBlock::Verdicts(_)
            | PageBlock::References(_) => String::new(),
        }
    }

    /// The contents and the bookmarks take `title`, if the words are more than they can hold.
    pub fn heading(&mut self, command: &str, words: String, title: &str) -> String {
        let listed = match UNLISTABLE.split(' ').any(|it| words.contains(it)) {
            true => self.words(title),
            false => words.clone(),
        };
        let marked = match listed.contains('$') || listed.contains(r"\fbox") {
            true => format!(r"\texorpdfstring{{{listed}}}{{{}}}", bookmark(title)),
            false => listed.clone(),
        };
        match listed == words {
            true => format!(r"\{command}{{{marked}}}"),
            false => format!(r"\{command}{}{{{words}}}", optional(Some(marked))),
        }
    }

    fn spans(&mut self, spans: &[Span]) -> String {
        let mut out = String::new();
        for span in spans {
            match span {
                Span::Text(words) => text::push(&mut self.escaper, &mut out, words, true),
                Span::Code(code) => out += &text::code(&mut self.escaper, code),
                Span::Formula(formula) => out += &text::recurrence(formula),
                Span::Link(link) => out += &self.named_link(link),
            }
        }
        out
    }

    /// A fact, with one full stop.
    pub fn sentence(&mut self, fact: &Fact) -> String {
        let text = self.fact(fact);
        match text.ends_with(['.', '?', '!']) {
            true => text,
            false => text + ".",
        }
    }

    fn facts(&mut self, facts: &[Fact]) -> Vec<String> {
        let line = |it: &Fact| format!(r"\emph{{{}:}} {}", it.label, self.sentence(it));
        facts.iter().map(line).collect()
    }

    fn claim(&mut self, claim: &Claim, label: &str) -> String {
        let name = claim.kind.noun().to_lowercase();
        let mut notes = Vec::from_iter(
            (claim.caveat.iter()).map(|it| format!(r"\textbf{{{}}}", self.text(it))),
        );
        // A note in a heading cannot be broken over lines.
        let is_in_heading =
            |it: &&Fact| claim.is_source_brief && it.url.is_none() && claim.caveat.is_none();
        notes.extend(
            claim
                .source
                .iter()
                .filter(is_in_heading)
                .map(|it| self.fact(it)),
        );
        let (mut statement, mut print) = (self.spans(&claim.statement), Vec::new());
        // The small print comes between it and its table.
        if let Some(opening) = statement.strip_suffix(':') {
            statement = format!("{opening}.");
        }
        let sentence = match &claim.says {
            Some(says) if statement.is_empty() => self.words(says),
            Some(says) => {
                print.push(format!(r"\emph{{Formally:}} {statement}"));
                self.words(says)
            }
            None => statement.replace(r"\texttt{", r"\texttt{\upshape "),
        };
        if claim.reasoning.is_none() && claim.basis.is_some() {
            let how = claim.how.as_ref().map(|how| format!(" {how}"));
            print.push(self.formal(&words::sentence(
                &(claim.verdict.clone() + &how.unwrap_or_default()),
            )));
        }
        if !claim.source.iter().any(|it| is_in_heading(&it)) {
            print.extend(self.facts(claim.source.as_slice()));
        }
        let head = optional(notes.pop()) + label;
        let mut parts = vec![environment(
            &name,
            &head,
            vec![wrapped(&sentence), small_print(print)],
        )];

        let mut evidence = Vec::from_iter(claim.tables.iter().map(|it| self.numbers(it)));
        evidence.push(self.exhibits(&claim.exhibits, false));
        let told = claim
            .reasoning
            .iter()
            .flat_map(|it| &it.text)
            .map(|span| match span {
                Span::Text(text) => text.as_str(),
                _ => "",
            });
        let told = String::from_iter(told);
        evidence.extend(claim.arguments.iter().map(|it| self.argument(it, &told)));
        if let Some(reasoning) = &claim.reasoning {
            let mut body = vec![wrapped(&self.spans(&reasoning.text))];
            // The end mark follows words, and never a picture.
            if claim.arguments.last().is_some_and(|it| !it.is_illustration) {
                body.append(&mut evidence);
            }
            parts.push(match (reasoning.heading, reasoning.is_conclusive) {
                ("Proof", true) => environment("proof", "", body),
                (heading, true) => environment("proof", &format!("[{heading}]"), body),
                (heading, false) => format!(r"\noindent\emph{{{heading}.}} {}", lines(body)),
            });
        }
        parts.extend(evidence);
        parts.extend(
            claim
                .constructions
                .iter()
                .map(|it| self.construction(it, "")),
        );
        lines(parts)
    }

    fn numbers(&mut self, table: &model::Table) -> String {
        let is_number = |cell: &String| {
            cell.chars()
                .all(|it| it.is_ascii_digit() || ",.%".contains(it))
        };
        let alignment = |column: usize| match table
            .rows
            .iter()
            .filter_map(|row| row.get(column))
            .all(is_number)
        {
            true => 'r',
            false => 'l',
        };
        let mut cells = |row: &Vec<String>| Vec::from_iter(row.iter().map(|it| self.formal(it)));
        let table = Table {
            alignments: (0..table.header.len()).map(alignment).collect(),
            header: cells(&table.header),
            rows: table.rows.iter().map(cells).collect(),
        };
        table.latex()
    }

    /// Its conclusion leaves out the opening sentences that have been `told`.
    fn argument(&mut self, argument: &Argument, told: &str) -> String {
        let mut purpose = self.formal(&argument.purpose);
        // A new page or a figure may part the pictures from their proof, so they say what they show.
        if argument.is_illustration {
            let steps = self.exhibits(&argument.steps, true);
            return format!("\n\\noindent\\emph{{{purpose}}}\n{steps}");
        }
        let title = self.formal(argument.title.trim_end_matches('.'));
        let steps = match self.large_step(&argument.steps) {
            Some((figure, reference)) => {
                purpose = format!("{} ({reference}).", purpose.trim_end_matches('.'));
                figure
            }
            None => self.exhibits(&argument.steps, true),
        };
        let opening = format!(r"\medskip\noindent\emph{{{title}.}} {purpose}");
        let mut conclusion = argument.conclusion.as_str();
        while let Some((sentence, rest)) = conclusion.split_once(". ")
            && told.contains(sentence)
        {
            conclusion = rest;
        }
        let parts = vec![wrapped(&opening), steps, wrapped(&self.formal(conclusion))];
        format!("\n{}", lines(parts))
    }

    /// A step of a construction, as a grid.
    fn pattern(&mut self, pattern: &Pattern) -> String {
        let rows = Vec::from_iter(
            pattern
                .text
                .lines()
                .map(|line| Vec::from_iter(line.split_whitespace().map(|cell| self.text(cell)))),
        );
        let format = "l".repeat(rows.iter().map(Vec::len).max().unwrap_or(1));
        let rows = Vec::from_iter(rows.iter().map(|row| row.join(" & "))).join(" \\\\\n    ");
        let grid = format!(
            "\\fit{{\\small\\ttfamily\\begin{{tabular}}{{{format}}}\n    {rows}\n  \\end{{tabular}}}}"
        );
        let caption = format!(r"The step \emph{{{}}}.", self.text(&pattern.name));
        pictures::panel(0.48, &grid, &caption)
    }

    fn construction(&mut self, construction: &Construction, label: &str) -> String {
        let mut title = self.words(&construction.title);
        if construction.verdict != "proved" {
            title += &format!(r"; \textbf{{{}}}", construction.verdict);
        }
        let bases = Vec::from_iter(construction.bases.iter().map(|it| {
            let title = format!("“{}”", it.title);
            self.named_link(&NamedLink::new(title, it.link.clone()))
        }));
        let mut sentences = vec![format!("Start from {}.", words::whole_list(bases, "or"))];
        sentences.extend(construction.findings.iter().map(|it| self.formal(it)));
        let patterns = Vec::from_iter(construction.patterns.iter().map(|it| self.pattern(it)));
        let body = vec![wrapped(&sentences.join(" ")), pictures::rows(&patterns, 2)];
        let mut parts = vec![environment(
            "construction",
            &(optional(Some(title)) + label),
            body,
        )];
        parts.extend(
            construction
                .arguments
                .iter()
                .map(|it| self.argument(it, "")),
        );
        lines(parts)
    }

    fn titled(
        &mut self,
        name: &str,
        title: &Option<String>,
        label: &str,
        body: Vec<String>,
    ) -> String {
        let title = title.as_ref().map(|it| self.words(it));
        environment(name, &(optional(title) + label), body)
    }

    fn puzzle(&mut self, puzzle: &Puzzle, label: &str) -> String {
        let mut body = Vec::from_iter(puzzle.asks.iter().map(|it| wrapped(&self.words(it))));
        for part in &puzzle.questions {
            let mut words = Vec::from_iter(part.label.iter().map(|it| format!(r"\emph{{{it}.}}")));
            words.extend(
                part.title
                    .iter()
                    .map(|it| self.words(it.trim_end_matches('.')) + "."),
            );
            words.extend(part.asks.iter().map(|it| self.words(it)));
            let mut facts = &part.facts[..];
            // Without the author's words, the formal question leads.
            if let Some((question, rest)) = facts.split_first()
                && part.asks.is_none()
                && (part.label.is_some() || puzzle.asks.is_none())
            {
                words.push(self.sentence(question));
                facts = rest;
            }
            let is_first = body.is_empty();
            let opening = match part.label.is_some() && !is_first {
                true => "\n\\smallskip\\noindent",
                false => "",
            };
            body.extend([
                opening.to_owned() + &wrapped(&words.join(" ")),
                small_print(self.facts(facts)),
            ]);
            body.extend(part.picture.iter().map(|it| self.board(it)));
            if let Some(solution) = &part.solution {
                body.extend([r"\emph{A solution.}".into(), self.board(solution)]);
            }
        }
        body.push(small_print(Vec::from_iter(
            puzzle.labelling.iter().map(|it| self.text(it)),
        )));
        self.titled("puzzle", &puzzle.title, label, body)
    }

    fn practice(&mut self, practice: &Practice, label: &str) -> String {
        let task = wrapped(&self.text(&practice.task()));
        let boards = practice.fields.iter().map(|it| Panel {
            picture: &it.picture,
            caption: self.text(&it.name),
        });
        let boards = Vec::from_iter(boards);
        let body = vec![task, self.panels(&boards, PRACTICE_SCALE)];
        self.titled("exercise", &practice.title, label, body)
    }

    fn drill(&mut self, drill: &Drill, label: &str) -> String {
        let tour = self.words(&drill.tour.title);
        let mut task = vec![format!(
            r"Learn \emph{{{tour}}}, and then recite it from any square."
        )];
        task.extend((drill.problems.iter()).map(|it| format!(r"\textbf{{{}}}", self.text(it))));
        let mut body = vec![
            wrapped(&task.join(" ")),
            small_print(self.facts(&drill.facts)),
        ];
        body.extend(drill.picture.iter().map(|it| self.board(it)));
        self.titled("exercise", &drill.title, label, body)
    }

    fn collection(&mut self, collection: &Collection, label: &str) -> String {
        let (shown, total) = (collection.cards.len(), words::grouped(collection.total));
        let cards = self.cards(&Vec::from_iter(
            collection.cards.iter().map(|card| (card, String::new())),
        ));
        let rest =
            (collection.rest.as_ref()).map(|_| format!("These are the first {shown} of {total}."));
        let label = (!label.is_empty()).then(|| format!(r"\phantomsection{label}"));
        lines(
            label
                .into_iter()
                .chain([cards])
                .chain(rest)
                .chain(collection.note.map(String::from))
                .collect(),
        )
    }

    pub fn reference(&mut self, reference: &Reference) -> String {
        let mut out = format!("\\bibitem{{{}}}\n", self.keys[&reference.key]);
        for phrase in &reference.phrases {
            out += &match phrase.url.as_deref().and_then(text::address) {
                Some(address) if phrase.text.contains("://") => format!(r"\url{{{address}}}"),
                Some(address) => format!(r"\href{{{address}}}{{{}}}", self.text(&phrase.text)),
                None if phrase.is_italic => format!(r"\emph{{{}}}", self.words(&phrase.text)),
                None => self.words(&phrase.text),
            };
            out += &phrase.after;
        }
        wrapped(&out)
    }
}
