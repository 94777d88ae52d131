//! Text as LaTeX source that pdflatex sets as it was written, and that can run no command.

use std::collections::BTreeSet;

/// Stands for a character that pdflatex has no font for.
const STAND_IN: &str = r"{\fboxsep=1pt\fbox{?}}";

/// Pairs that TeX's fonts would join into another character.
const LIGATURES: [&str; 8] = ["--", "``", "''", "!`", "?`", ",,", "<<", ">>"];

/// Characters that LaTeX reads as they are, beyond ASCII, Latin-1's letters and Latin Extended-A.
const PLAIN: &str = "¡¢£¤¥¦§¨©ª®¯°´µ¶¸º¼½¾¿ǍǎǏǐǑǒǓǔǦǧǨǩǴǵȘșȚțȲȳẞ†‡•‰€№™";
/// Letters of Latin Extended-A that LaTeX's usual fonts lack.
const LACKING: &str = "ĦħĸĿŀŉŦŧſ";
/// Characters that only the font encoding T1 has.
const T1_ONLY: &str = "\"«»‹›‚„ÐðÞþĄąĐđĘęĮįŊŋŲų";

/// Each combining accent, and the command that puts it on a letter.
const ACCENTS: &str = "\u{300}` \u{301}' \u{302}^ \u{303}~ \u{304}= \u{306}u \u{307}. \u{308}\" \
    \u{30a}r \u{30b}H \u{30c}v \u{323}d \u{327}c";

/// Each character, and then the formula that sets it.
const SYMBOLS: &str = r"×\times −- ±\pm ∓\mp ÷\div ·\cdot ⋅\cdot ∗\ast ∘\circ ¬\neg ≤\le ≥\ge ⩽\le ⩾\ge
    ≠\ne ≈\approx ≡\equiv ≢\not\equiv ≅\cong ∼\sim ≪\ll ≫\gg ∝\propto ∣\mid ‖\| ⊥\perp ′' ″'' ∞\infty
    ∈\in ∉\notin ∅\emptyset ∪\cup ∩\cap ∖\setminus ⊂\subset ⊃\supset ⊆\subseteq ⊇\supseteq ∧\wedge
    ∨\vee ⊕\oplus ⊗\otimes ∀\forall ∃\exists ∑\sum ∏\prod ∫\int ∂\partial √\surd ℓ\ell ⋯\cdots ⋮\vdots
    ⌊\lfloor ⌋\rfloor ⌈\lceil ⌉\rceil ⟨\langle ⟩\rangle →\to ←\gets ↑\uparrow ↓\downarrow
    ↔\leftrightarrow ↕\updownarrow ↗\nearrow ↘\searrow ↙\swarrow ↖\nwarrow ↦\mapsto ⇒\Rightarrow
    ⇐\Leftarrow ⇔\Leftrightarrow ✗\times ✘\times ✕\times ★\star ⋆\star ○\circ ●\bullet △\triangle
    ◇\diamond ♠\spadesuit ♣\clubsuit ♡\heartsuit ♢\diamondsuit ♭\flat ♯\sharp
    ⁰^0 ¹^1 ²^2 ³^3 ⁴^4 ⁵^5 ⁶^6 ⁷^7 ⁸^8 ⁹^9 ⁺^+ ⁻^- ⁿ^n ₀_0 ₁_1 ₂_2 ₃_3 ₄_4 ₅_5 ₆_6 ₇_7 ₈_8 ₉_9
    α\alpha β\beta γ\gamma δ\delta ε\varepsilon ζ\zeta η\eta θ\theta ι\iota κ\kappa λ\lambda μ\mu ν\nu
    ξ\xi οo π\pi ρ\rho ς\varsigma σ\sigma τ\tau υ\upsilon φ\varphi ϕ\phi χ\chi ψ\psi ω\omega Γ\Gamma
    Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Υ\Upsilon Φ\Phi Ψ\Psi Ω\Omega";
/// The same, for those that need the package `amssymb`.
const AMS_SYMBOLS: &str = r"✓\checkmark ✔\checkmark □\square ■\blacksquare ∎\blacksquare ∴\therefore
    ∤\nmid ℕ\mathbb{N} ℤ\mathbb{Z} ℚ\mathbb{Q} ℝ\mathbb{R} ℂ\mathbb{C}";
/// What comes nearest to those without it.
const NEAREST_SYMBOLS: &str = r"✓\surd ✔\surd ■\rule{1ex}{1ex} ∎\rule{1ex}{1ex} ℕ\mathbf{N}
    ℤ\mathbf{Z} ℚ\mathbf{Q} ℝ\mathbf{R} ℂ\mathbf{C}";

/// What the document that holds a text is known to load.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preamble {
    /// Nothing: it is somebody else's.
    Unknown,
    /// The font encoding T1 and the package `amssymb`.
    T1AndAms,
}

/// Escapes text, and remembers the characters that it had to replace by a boxed question mark.
#[derive(Clone, Debug)]
pub struct Escaper {
    preamble: Preamble,
    pub missing: BTreeSet<char>,
}

impl Escaper {
    pub fn new(preamble: Preamble) -> Self {
        let missing = BTreeSet::new();
        Self { preamble, missing }
    }

    /// Source for text mode, on one line. Inside an optional argument it needs braces round it.
    pub fn escape(&mut self, text: &str) -> String {
        let mut out = String::with_capacity(text.len());
        self.push(&mut out, text);
        out
    }

    /// Like [`Self::escape`], but it also forms no ligature with what `out` ends in.
    pub fn push(&mut self, out: &mut String, text: &str) {
        let mut letters = text.chars().peekable();
        let mut is_first = true;
        while let Some(letter) = letters.next() {
            let accent = (letters.peek())
                .filter(|next| letter.is_ascii_alphabetic() && !next.is_ascii())
                .and_then(|&next| look_up(ACCENTS, next));
            let start = out.len();
            match (accent, letter) {
                (Some(accent), _) => {
                    letters.next();
                    out.push_str(&format!(r"\{accent}{{{letter}}}"));
                }
                // A command before the text, such as `\item` or `\\`, would take these for its own.
                (_, '[' | '*') if is_first => out.extend(['{', letter, '}']),
                _ => self.letter(out, letter),
            }
            let pair = out.get(start.saturating_sub(1)..start + 1);
            if pair.is_some_and(|pair| LIGATURES.contains(&pair)) {
                out.insert_str(start, "{}");
            }
            is_first &= letter.is_whitespace();
        }
    }

    fn letter(&mut self, out: &mut String, letter: char) {
        let source = match letter {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => return out.extend(['\\', letter]),
            '\\' => r"\textbackslash{}",
            '^' => r"\textasciicircum{}",
            '~' => r"\textasciitilde{}",
            '<' => r"\textless{}",
            '>' => r"\textgreater{}",
            '|' => r"\textbar{}",
            '`' => r"\textasciigrave{}",
            '‘' => "`",
            '’' | 'ʼ' => "'",
            '“' => "``",
            '”' => "''",
            '‐' | '‑' => "-",
            '–' | '‒' => "--",
            '—' => "---",
            '…' => r"\dots{}",
            '\u{a0}' => "~",
            '\u{2009}' | '\u{202f}' => r"\,",
            '\u{ad}' => r"\-",
            '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' => "",
            _ if letter.is_whitespace() => " ",
            _ if letter != '"' && letter.is_ascii_graphic() => return out.push(letter),
            _ => &self.rare(letter),
        };
        out.push_str(source);
    }

    fn rare(&mut self, letter: char) -> String {
        let is_known = self.preamble == Preamble::T1AndAms;
        let extra = match is_known {
            true => AMS_SYMBOLS,
            false => NEAREST_SYMBOLS,
        };
        if let Some(formula) = look_up(SYMBOLS, letter).or_else(|| look_up(extra, letter)) {
            // Unlike `$`, this makes no `$$` with a formula beside it, and survives in a bookmark.
            return format!(r"\ensuremath{{{formula}}}");
        }
        if T1_ONLY.contains(letter) {
            // Several languages make `"` a command.
            let source = letter.to_string().replace('"', r"\textquotedbl{}");
            return match is_known {
                true => source,
                false => format!(r"{{\fontencoding{{T1}}\selectfont {source}}}"),
            };
        }
        if PLAIN.contains(letter) || matches!(letter, 'À'..='ž') && !LACKING.contains(letter) {
            return letter.into();
        }
        self.missing.insert(letter);
        STAND_IN.into()
    }
}

/// The character that a formula such as `\le` or `^2` sets.
pub fn symbol(formula: &str) -> Option<char> {
    SYMBOLS.split_ascii_whitespace().find_map(|entry| {
        let mut letters = entry.chars();
        letters.next().filter(|_| letters.as_str() == formula)
    })
}

/// The formula that sets a symbol, in a document that loads `amssymb`.
pub fn formula(symbol: char) -> Option<&'static str> {
    look_up(SYMBOLS, symbol).or_else(|| look_up(AMS_SYMBOLS, symbol))
}

fn look_up(table: &'static str, letter: char) -> Option<&'static str> {
    (table.split_ascii_whitespace()).find_map(|entry| entry.strip_prefix(letter))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let cases = [
            (r"\input{x} 5%", r"\textbackslash{}input\{x\} 5\%"),
            ("^^5c", r"\textasciicircum{}\textasciicircum{}5c"),
            ("a\n\nb", "a  b"),
            ("--mono, 1–2, –-", "-{}-mono, 1--2, --{}-"),
            ("“so?‘’”", "``so?{}`'{}''"),
            (" [1] [2]", " {[}1] [2]"),
            ("4×N ✓", r"4\ensuremath{\times}N \ensuremath{\checkmark}"),
            ("Pósa, Po\u{301}sa, ą", r"Pósa, P\'{o}sa, ą"),
        ];
        let mut escaper = Escaper::new(Preamble::T1AndAms);
        for (text, source) in cases {
            assert_eq!(escaper.escape(text), source);
        }
        assert!(escaper.missing.is_empty());
    }

    #[test]
    fn an_unknown_document_needs_no_package() {
        let source = Escaper::new(Preamble::Unknown).escape("✓ą");
        assert_eq!(
            source,
            r"\ensuremath{\surd}{\fontencoding{T1}\selectfont ą}"
        );
    }

    #[test]
    fn what_cannot_be_set_is_shown_and_reported() {
        let mut escaper = Escaper::new(Preamble::T1AndAms);
        assert_eq!(escaper.escape("a李\u{7}"), format!("a{STAND_IN}{STAND_IN}"));
        assert_eq!(Vec::from_iter(escaper.missing), ['\u{7}', '李']);
    }
}
