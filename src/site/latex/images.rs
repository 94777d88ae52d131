//! The author's own images, under names that arXiv accepts.

use percent_encoding::percent_decode_str;

use super::writer::Writer;
use crate::book;

/// What a file that pdflatex can include starts with, and its ending.
const FORMATS: [(&[u8], &str); 3] = [
    (b"\x89PNG", "png"),
    (b"\xff\xd8\xff", "jpg"),
    (b"%PDF-", "pdf"),
];

impl Writer<'_> {
    /// An image that pdflatex cannot include leaves its description.
    pub fn image(&mut self, url: &str, alt: &str, is_small: bool) -> String {
        let address = url.split(['#', '?']).next().unwrap_or_default();
        let path = book::resolve(&self.page, &percent_decode_str(address).decode_utf8_lossy());
        let asset = path.and_then(|path| self.assets.get_key_value(&path));
        let format = asset.and_then(|(_, bytes)| FORMATS.iter().find(|it| bytes.starts_with(it.0)));
        let (Some((path, bytes)), Some((_, ending))) = (asset, format) else {
            let hint = "pdflatex takes PNG, JPEG and PDF files of the book's own";
            let warning = self
                .place
                .warning(format!("the image `{url}` is left off the paper"), url);
            self.warnings.push(warning.with_hint(hint));
            let words = self.text(if alt.is_empty() { url } else { alt });
            return format!(r"\textit{{[Image: {words}]}}");
        };
        let name = self.images.entry(path.clone()).or_insert_with(|| {
            let stem = path.rsplit_once('.').map_or(&**path, |it| it.0);
            let name = format!("figures/{}.{ending}", self.file_names.take(stem, "_"));
            self.files.insert(name.clone(), bytes.clone());
            name
        });
        match is_small {
            true => format!(r"\includegraphics[width=6em,height=6em,keepaspectratio]{{{name}}}"),
            false => format!(r"\fit{{\includegraphics{{{name}}}}}"),
        }
    }
}
