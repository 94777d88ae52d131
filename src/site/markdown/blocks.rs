//! Each kind of block as Markdown.

use super::{Writer, bold, entry, escape, italic, linked, paragraphs, with_maths};
use crate::site::model::{
    Argument, Card, Claim, ClaimKind, Construction, Drill, Fact, Figure, NamedLink, PageBlock,
    Practice, Puzzle, References, Span, Tour, VerdictRow,
};
use crate::words;

const CARDS_ABREAST: usize = 4;
const LONGEST_MOVES: usize = 12_000;

impl Writer<'_> {
    pub(super) fn block(&mut self, block: &PageBlock) -> String {
        let anchor = block.anchor().map(|id| format!(r#"<a id="{id}"></a>"#));
        let mut parts = Vec::from_iter(anchor);
        parts.extend(match block {
            PageBlock::Heading(heading) => vec![format!("## {}", escape(&heading.title))],
            PageBlock::Claim(claim) => self.claim(claim),
            PageBlock::Construction(construction) => self.construction(construction),
            PageBlock::Figure(figure) => self.figure(figure),
            PageBlock::Tour(tour) => self.tour(tour),
            PageBlock::Puzzle(puzzle) => vec![self.puzzle(puzzle)],
            PageBlock::Contents(entries) => vec![contents(entries)],
            PageBlock::Practice(practice) => vec![self.practice(practice)],
            PageBlock::Drill(drill) => vec![self.drill(drill)],
            PageBlock::Search(()) | PageBlock::Workbench(()) => Vec::new(),
            PageBlock::Gallery(gallery) => self.gallery(&gallery.cards, &gallery.pages),
            PageBlock::Collection(it) => {
                let mut parts = self.gallery(&it.cards, it.rest.as_slice());
                parts.extend(it.note.map(escape));
                parts
            }
            PageBlock::Verdicts(rows) => vec![verdicts(rows)],
            PageBlock::References(list) => references(list),
        });
        paragraphs(parts)
    }

    fn claim(&mut self, claim: &Claim) -> Vec<String> {
        let is_proved = claim.kind != ClaimKind::Claim;
        let mut heading = match &claim.caveat {
            Some(caveat) => format!("{} **{} ({caveat})**", sign(&claim.verdict), claim.name),
            None => format!("**{}**", claim.name),
        };
        let (credit, source) = match claim.is_source_brief {
            true => (claim.source.as_ref(), None),
            false => (None, claim.source.as_ref()),
        };
        heading = match credit {
            Some(source) => format!("{heading} ({}).", fact_text(source)),
            None => format!("{}.**", heading.trim_end_matches('*')),
        };
        let statement = spans(&claim.statement);
        let mut stated = vec![match claim.says.as_deref() {
            Some(says) if is_proved => format!("{heading} {}", italic(says)),
            Some(says) => format!("{heading} {}", with_maths(says)),
            None => format!("{heading} {statement}"),
        }];
        if claim.says.is_some() && !statement.is_empty() {
            stated.push(format!("Formally: {statement}"));
        }
        let escaped = |cells: &Vec<String>| cells.iter().map(|cell| escape(cell)).collect();
        let mut tables = Vec::from_iter(
            (claim.tables.iter())
                .map(|it| table(":--", escaped(&it.header), it.rows.iter().map(escaped))),
        );
        if claim.reasoning.is_none() {
            stated.append(&mut tables);
        }
        stated.extend(source.map(fact));
        stated.push(standing(claim));
        let mut parts = vec![quoted(stated)];
        let is_conclusive = claim.reasoning.as_ref().is_some_and(|it| it.is_conclusive);
        let ends_later = claim.arguments.iter().any(|it| !it.is_illustration);
        parts.extend(claim.reasoning.iter().map(|it| {
            let end = if is_conclusive && !ends_later {
                " ∎"
            } else {
                ""
            };
            format!("*{}.* {}{end}", it.heading, spans(&it.text))
        }));
        parts.extend(tables);
        for exhibit in &claim.exhibits {
            parts.extend([self.image(&exhibit.picture), italic(&exhibit.caption)]);
        }
        parts.extend(self.arguments(&claim.arguments, is_conclusive && ends_later));
        parts.extend((claim.constructions.iter()).flat_map(|it| self.construction(it)));
        parts
    }

    fn construction(&mut self, construction: &Construction) -> Vec<String> {
        let bases = words::whole_list(construction.bases.iter().map(entry), "and");
        let is_proved = construction.verdict == "proved";
        let heading = match &construction.verdict {
            _ if is_proved => "**Construction.**".into(),
            verdict => format!("{} **Construction ({verdict}).**", sign(verdict)),
        };
        let mut boxed = vec![
            format!("{heading} {}", italic(&construction.title)),
            format!("It starts from {bases}."),
        ];
        for pattern in &construction.patterns {
            boxed.push(format!("The step {}:", escape(&pattern.name)));
            boxed.push(format!("```\n{}```", pattern.text));
        }
        let findings = escape(&construction.findings.join(" "));
        boxed.push(format!("{}. {findings}", verdict(&construction.verdict)));
        let mut parts = vec![quoted(boxed)];
        parts.extend(self.arguments(&construction.arguments, is_proved));
        parts
    }

    /// The last conclusion gets the end mark, if they make a proof.
    fn arguments(&mut self, arguments: &[Argument], is_proof: bool) -> Vec<String> {
        let last = arguments.iter().rposition(|it| !it.is_illustration);
        (arguments.iter().enumerate())
            .flat_map(|(index, it)| self.argument(it, is_proof && Some(index) == last))
            .collect()
    }

    fn puzzle(&mut self, puzzle: &Puzzle) -> String {
        let mut boxed = vec![heading("Puzzle", &puzzle.title)];
        boxed.extend(puzzle.asks.as_deref().map(with_maths));
        for question in &puzzle.questions {
            boxed.extend((question.label.iter()).map(|label| heading(label, &question.title)));
            boxed.extend(question.asks.as_deref().map(with_maths));
            boxed.push(bullets(question.facts.iter().map(fact)));
            boxed.extend(question.picture.iter().map(|it| self.image(it)));
            if let Some(solution) = &question.solution {
                boxed.extend([heading("A solution", &None), self.image(solution)]);
            }
        }
        boxed.extend(puzzle.labelling.as_deref().map(italic));
        quoted(boxed)
    }

    fn practice(&mut self, practice: &Practice) -> String {
        let picture = self.image(&practice.fields[0].picture);
        quoted(vec![
            heading("Practice", &practice.title),
            escape(&practice.task()),
            picture,
        ])
    }

    fn drill(&mut self, drill: &Drill) -> String {
        let mut boxed = vec![
            heading("Blindfold drill", &drill.title),
            format!(
                "Learn {}, and then recite it from any square.",
                entry(&drill.tour)
            ),
        ];
        boxed.extend(drill.picture.iter().map(|it| self.image(it)));
        boxed.extend([
            bullets(drill.facts.iter().map(fact)),
            problems(&drill.problems),
        ]);
        quoted(boxed)
    }

    fn argument(&mut self, argument: &Argument, ends_proof: bool) -> Vec<String> {
        let title = bold(&format!("{}.", argument.title.trim_end_matches('.')));
        let mut parts = vec![match argument.is_illustration {
            true => italic(&argument.purpose),
            false => format!("{title} {}", italic(&argument.purpose)),
        }];
        let steps: Vec<_> = argument.steps.iter().zip(1..).collect();
        for row in steps.chunks(argument.abreast.wide) {
            let images = row.iter().map(|(step, _)| self.image(&step.picture));
            let captions = row.iter().map(|(step, n)| match steps.len() {
                1 => escape(&step.caption),
                _ => format!("**{n}** {}", escape(&step.caption)),
            });
            parts.push(table(":-:", images.collect(), [captions.collect()]));
        }
        if !argument.is_illustration {
            parts.push(escape(&argument.conclusion) + if ends_proof { " ∎" } else { "" });
        }
        parts
    }

    fn figure(&mut self, figure: &Figure) -> Vec<String> {
        let mut caption = vec![format!("**{}.**", figure.label)];
        caption.extend(figure.tour.iter().map(|tour| entry(tour) + "."));
        caption.extend(figure.caption.as_deref().map(with_maths));
        caption.extend(figure.source.iter().map(fact));
        let mut parts = Vec::from_iter(figure.picture.iter().map(|it| self.image(it)));
        parts.extend(self.arguments(figure.argument.as_slice(), true));
        parts.extend([caption.join(" "), problems(&figure.problems)]);
        parts
    }

    fn tour(&mut self, tour: &Tour) -> Vec<String> {
        let mut facts: Vec<_> = tour.facts.iter().map(fact).collect();
        facts.extend((tour.shown_in.iter()).map(|it| format!("**Shown in:** {}", entry(it))));
        if !tour.images.is_empty() {
            let more = (tour.more_images > 0).then(|| format!("{} more", tour.more_images));
            let images = words::whole_list(tour.images.iter().map(entry).chain(more), "and");
            facts.push(format!("**Same line as:** {images}"));
        }
        let moves = tour.moves.iter().filter(|it| it.len() <= LONGEST_MOVES);
        facts.extend(moves.map(|moves| format!("**Moves:** {}", escape(moves))));
        let mut parts = Vec::from_iter(tour.picture.iter().map(|it| self.image(it)));
        parts.push(problems(&tour.problems));
        parts.extend(tour.paragraphs.iter().map(|it| with_maths(it)));
        parts.push(bullets(facts));
        parts
    }

    fn gallery(&mut self, cards: &[Card], more: &[NamedLink]) -> Vec<String> {
        let link = |it: &NamedLink| {
            if it.is_current {
                bold(&it.title)
            } else {
                entry(it)
            }
        };
        (cards.chunks(CARDS_ABREAST).map(|row| self.cards(row)))
            .chain([Vec::from_iter(more.iter().map(link)).join(" · ")])
            .collect()
    }

    fn cards(&mut self, cards: &[Card]) -> String {
        let images = cards.iter().map(|card| match &card.picture {
            Some(picture) => linked(&self.image(picture), &card.link),
            None => "No picture".into(),
        });
        let names = cards.iter().map(|card| {
            let year = card.year.iter().map(|year| format!(", {}", escape(year)));
            linked(&with_maths(&card.title), &card.link) + &year.collect::<String>()
        });
        let summaries = cards.iter().map(|card| escape(&card.summary));
        table(
            ":-:",
            images.collect(),
            [names.collect(), summaries.collect()],
        )
    }
}

fn heading(label: &str, title: &Option<String>) -> String {
    match title {
        Some(title) => format!("**{label}** · {}", bold(title)),
        None => format!("**{label}**"),
    }
}

fn sign(verdict: &str) -> &'static str {
    match verdict {
        "proved" => "✓",
        "refuted" => "✗",
        "flawed" => "⚠",
        "cited" => "❝",
        "recorded" => "◷",
        _ => "?",
    }
}

fn verdict(name: &str) -> String {
    format!(
        "{} **{}**",
        sign(name),
        words::sentence(name).trim_end_matches('.')
    )
}

/// The verdict in one line, with the details folded under it.
fn standing(claim: &Claim) -> String {
    let how = claim.how.iter().map(|how| format!(" {how}"));
    let line = words::sentence(&(claim.verdict.clone() + &how.collect::<String>()));
    let line = format!("{} {line}", sign(&claim.verdict));
    if claim.details.is_empty() {
        return line;
    }
    let certificate = claim.certificate.iter().map(|address| {
        let name = claim.certificate_name;
        format!("**Certificate:** `tourbook verify` rechecks [{name}]({address}).")
    });
    let details = bullets(claim.details.iter().map(fact).chain(certificate));
    format!("<details><summary>{line}</summary>\n\n{details}\n\n</details>")
}

fn spans(spans: &[Span]) -> String {
    let span = |span: &Span| match span {
        // Escaping trims its text.
        Span::Text(text) => {
            let space = |is_there| if is_there { " " } else { "" };
            let (before, after) = (space(text.starts_with(' ')), space(text.ends_with(' ')));
            match text.as_str() {
                "." => text.clone(),
                text => format!("{before}{}{after}", escape(text)),
            }
        }
        Span::Code(code) => {
            let code = words::printable(&code.replace(['\n', '\r'], " "));
            // The fence outruns any backticks of the code.
            let longest = code.split(|letter| letter != '`').map(str::len).max();
            match longest.unwrap_or(0) {
                0 => format!("`{}`", code.trim()),
                run => format!("{0} {code} {0}", "`".repeat(run + 1)),
            }
        }
        Span::Formula(text) => text.replace('a', "*a*").replace('N', "*N*"),
        Span::Link(link) => entry(link),
    };
    spans.iter().map(span).collect()
}

fn fact(fact: &Fact) -> String {
    format!("**{}:** {}", fact.label, fact_text(fact))
}

fn fact_text(fact: &Fact) -> String {
    match &fact.url {
        Some(url) => format!("[{}]({url})", escape(&fact.text)),
        None => escape(&fact.text),
    }
}

fn problems(problems: &[String]) -> String {
    quoted(
        problems
            .iter()
            .map(|it| format!("⚠ {}", escape(it)))
            .collect(),
    )
}

fn contents(entries: &[NamedLink]) -> String {
    let lines = entries
        .iter()
        .zip(1..)
        .map(|(it, number)| match &it.subtitle {
            Some(subtitle) => format!("{number}. {}: {}", entry(it), italic(subtitle)),
            None => format!("{number}. {}", entry(it)),
        });
    Vec::from_iter(lines).join("\n")
}

fn verdicts(rows: &[VerdictRow]) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let cells = rows.iter().map(|row| {
        let remark = row.remark.map(|remark| format!(", {remark}"));
        vec![
            verdict(&row.verdict) + &remark.unwrap_or_default(),
            row.says.as_deref().map(with_maths).unwrap_or_default(),
            spans(&row.wording).replace("\\|", "|").replace('|', "\\|"),
            entry(&row.place),
        ]
    });
    let header = ["Verdict", "The author says", "Statement", "Where"];
    table(":--", header.map(String::from).into(), cells)
}

fn references(list: &References) -> Vec<String> {
    let heading = list.heading.iter().map(|it| format!("## {}", it.title));
    let entries = list.entries.iter().map(|entry| {
        let phrases = entry.phrases.iter().map(|it| match &it.url {
            Some(url) => format!("[{}]({url})", escape(&it.text)),
            None if it.is_italic => italic(&it.text),
            None => with_maths(&it.text),
        } + &it.after);
        let (number, anchor) = (entry.number, &entry.anchor);
        format!(
            r#"{number}. <a id="{anchor}"></a>{}"#,
            String::from_iter(phrases)
        )
    });
    heading
        .chain([Vec::from_iter(entries).join("\n")])
        .collect()
}

fn bullets(lines: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(lines.into_iter().map(|line| format!("- {line}"))).join("\n")
}

pub(super) fn quoted(parts: Vec<String>) -> String {
    let text = paragraphs(parts);
    let lines = text
        .lines()
        .map(|line| format!("> {line}").trim_end().to_owned());
    Vec::from_iter(lines).join("\n")
}

fn table(align: &str, header: Vec<String>, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rule = vec![align.to_owned(); header.len()];
    let lines =
        ([header, rule].into_iter().chain(rows)).map(|cells| format!("| {} |", cells.join(" | ")));
    Vec::from_iter(lines).join("\n")
}
