//! A Jupyter notebook: its Markdown cells, and what its code printed.
//!
//! Code is a means to the answer, and its move tables and test data are not offered as one. Only a
//! notebook with no output at all is read with its code, as a program would be.

use serde::Deserialize;
use serde_json::Value;

use super::{Failure, html};

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    #[serde(default)]
    source: Value,
    #[serde(default)]
    outputs: Vec<Value>,
}

pub fn is_notebook(text: &str) -> bool {
    text.trim_start().starts_with('{') && text.contains("\"cell_type\"")
}

pub fn read(text: &str) -> Result<String, Failure> {
    let Notebook { cells } = serde_json::from_str(text)?;
    let was_run = cells.iter().any(|cell| !cell.outputs.is_empty());
    let mut text = String::new();
    for cell in &cells {
        if cell.cell_type != "code" {
            text += &markdown(&cell.source)?;
        } else if !was_run {
            text += &joined(&cell.source);
        }
        // Printed text is stored in pieces, which may end within a line.
        let is_one_stream =
            |one: &Value, next: &Value| one["name"].is_string() && one["name"] == next["name"];
        for outputs in cell.outputs.chunk_by(is_one_stream) {
            for output in outputs {
                text += &shown(output)?;
            }
            end_block(&mut text);
        }
        end_block(&mut text);
    }
    Ok(text)
}

fn end_block(text: &mut String) {
    while !text.is_empty() && !text.ends_with("\n\n") {
        text.push('\n');
    }
}

/// Of the forms of an output, the one that a reader of the notebook sees. An error has none.
fn shown(output: &Value) -> Result<String, Failure> {
    let Some(forms) = output["data"].as_object() else {
        return Ok(joined(&output["text"]));
    };
    if forms.keys().any(|form| form.starts_with("image/")) {
        Ok(String::new())
    } else if let Some(page) = forms.get("text/html") {
        html::read(&joined(page))
    } else if let Some(source) = forms.get("text/markdown") {
        markdown(source)
    } else {
        Ok(joined(&output["data"]["text/plain"]))
    }
}

fn markdown(source: &Value) -> Result<String, Failure> {
    match joined(source) {
        text if html::is_html(&text) => html::read(&text),
        text => Ok(text),
    }
}

/// A text is stored whole, or as a list of lines.
fn joined(text: &Value) -> String {
    match text {
        Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
        _ => text.as_str().unwrap_or_default().into(),
    }
}
