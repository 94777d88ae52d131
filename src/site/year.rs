//! A year that is free text, as a number to sort by.

/// Its first number. A century counts as its middle year.
pub fn parse(text: &str) -> Option<i32> {
    let text = text.to_lowercase().replace('.', "");
    let mut numbers = text.split(|letter: char| !letter.is_ascii_digit());
    let words: Vec<_> = text.split(|letter: char| !letter.is_alphabetic()).collect();
    let has = |known: [&str; 2]| words.iter().any(|word| known.contains(word));
    let year = if has(["century", "centuries"]) {
        i32::from(numbers.find_map(|it| it.parse::<u8>().ok())?) * 100 - 50
    } else {
        // In `3 May 1848` the year is not the first number.
        let numbers: Vec<u16> = numbers.filter_map(|it| it.parse().ok()).collect();
        i32::from(*(numbers.iter().find(|&&it| it > 31)).or(numbers.first())?)
    };
    Some(if has(["bc", "bce"]) { -year } else { year })
}

#[cfg(test)]
mod tests {
    #[test]
    fn years_are_read_as_people_write_them() {
        for (text, year) in [
            ("1759", Some(1759)),
            ("c. 840", Some(840)),
            ("9th century", Some(850)),
            ("3 May 1848", Some(1848)),
            ("1840–42", Some(1840)),
            ("200 B.C.", Some(-200)),
            ("99999999999th century", None),
            ("unknown", None),
        ] {
            assert_eq!(super::parse(text), year, "{text}");
        }
    }
}
