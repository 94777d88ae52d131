//! A year that is free text, as a number to sort by.

use crate::mistake::Mistake;
use crate::words::among;

/// Words that follow the number of a century, and words that come before it.
const CENTURY_AFTER: &str = "c cent century centuries siècle jh jahrhundert век века в 世紀 世纪";
const CENTURY_BEFORE: &str = "siglo século secolo القرن";
const BEFORE_CHRIST: &str = "bc bce";
/// What may stand beside a year of one or two digits, which could else be a day or a month.
const ERA: &str = "ad ce bc bce c ca circa";
/// These count from another year, and their years may be shorter.
const OTHER_CALENDARS: &str = "ah hijri ه هـ هجري";
const UNDATED: [&str; 4] = ["", "unknown", "undated", "n d"];
/// The zeros of Latin, Arabic, Persian, Devanagari, Bengali and full-width digits.
const ZEROS: [u32; 6] = [0x30, 0x660, 0x6f0, 0x966, 0x9e6, 0xff10];

/// Its first number of three or four digits. A century counts as its middle year.
pub fn parse(text: &str) -> Result<Option<i32>, Mistake> {
    let words = words(text);
    let has = |known| words.iter().any(|word| among(known, word));
    let numbers = || words.iter().filter_map(|word| word.parse::<i32>().ok());
    let century = || {
        let first = words.iter().position(|it| it.parse::<i32>().is_ok())?;
        let is_century =
            words[first..].iter().any(|it| among(CENTURY_AFTER, it)) || has(CENTURY_BEFORE);
        let number = numbers()
            .next()
            .filter(|it| (1..=21).contains(it) && is_century)?;
        Some(number * 100 - 50)
    };
    let is_alone = || words.iter().filter(|word| !among(ERA, word)).count() == 1;
    let year = (numbers().find(|it| (100..10_000).contains(it)))
        .or_else(century)
        .or_else(|| numbers().find(|&it| it < 100 && is_alone()));
    let is_negative = has(BEFORE_CHRIST) || text.starts_with(['-', '−']);
    match year.filter(|_| !has(OTHER_CALENDARS)) {
        Some(year) => Ok(Some(if is_negative { -year } else { year })),
        None if UNDATED.contains(&&*words.join(" ")) => Ok(None),
        None => Err(Mistake::new(format!(
            "the year `{text}` is not understood, so the tour comes last in the gallery"
        ))
        .with_hint("write it as in `1759`, `c. 840`, `12.03.1848`, `18th century` or `unknown`")),
    }
}

/// Its runs of letters and of digits, in lower case and with Latin digits.
fn words(text: &str) -> Vec<String> {
    let latin = |letter: char| {
        let digit = |zero: &u32| char::from_digit(u32::from(letter).checked_sub(*zero)?, 10);
        ZEROS.iter().find_map(digit).unwrap_or(letter)
    };
    let text = (text.to_lowercase().replace("b.c", "bc"))
        .replace("a.d", "ad")
        .replace("a.h", "ah");
    let letters = Vec::from_iter(
        text.replace("bc.e", "bce")
            .replace("c.e", "ce")
            .chars()
            .map(latin),
    );
    let kind = |letter: &char| (letter.is_ascii_digit(), letter.is_alphabetic());
    let runs = letters.chunk_by(|one, next| kind(one) == kind(next));
    let mut runs = Vec::from_iter(runs.map(String::from_iter));
    // `1,200` is one number.
    if let Some(at) =
        (runs.windows(3)).position(|it| it[0].len() == 1 && it[1] == "," && it[2].len() == 3)
    {
        let whole = runs[at].clone() + &runs[at + 2];
        runs.splice(at..at + 3, [whole]);
    }
    runs.retain(|run| run.starts_with(char::is_alphanumeric));
    runs
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn years_are_read_as_people_write_them() {
        for (text, year) in [
            ("1759", 1759),
            ("c.840", 840),
            ("9th century", 850),
            ("18th c.", 1750),
            ("9th–10th centuries", 850),
            ("18. Jh.", 1750),
            ("18th c. (1759)", 1759),
            ("3 May 1848", 1848),
            ("12.03.1848", 1848),
            ("1848-03-12", 1848),
            ("1840–42", 1840),
            ("١٨٤٨", 1848),
            ("A.D. 79", 79),
            ("c. 9 C.E.", 9),
            ("200 B.C.", -200),
            ("1,200 B.C.E.", -1200),
            ("5th c. BC", -450),
        ] {
            assert_eq!(parse(text), Ok(Some(year)), "{text}");
        }
        for text in ["Unknown", "n.d.", "?"] {
            assert_eq!(parse(text), Ok(None), "{text}");
        }
        for text in [
            "99999999999th century",
            "12/03/48",
            "May 3",
            "225 AH",
            "Victorian",
        ] {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
