//! The experiments behind charts.

use super::cached::Searches;
use crate::board::{Board, Square};
use crate::book::Experiment;
use crate::budget::{Meter, Stop};
use crate::figure::{Axis, Chart, Series};
use crate::warnsdorff::{Effort, Order, Ties};
use crate::words;

const MOST_TICKS: usize = 8;
/// How far above the cap, as a share of the axis, the searches that passed it are plotted.
const OVER_CAP: f64 = 0.12;

pub fn chart(experiment: &Experiment, searches: &Searches, meter: &Meter) -> Result<Chart, Stop> {
    match experiment {
        Experiment::Success { sides, seed } => success(sides, *seed, searches, meter),
        Experiment::Backtracking { board, cap } => backtracking(board, *cap, searches, meter),
    }
}

fn success(sides: &[u32], seed: u64, searches: &Searches, meter: &Meter) -> Result<Chart, Stop> {
    let (least, most) = (sides[0], sides[sides.len() - 1]);
    let across = |side: u32| f64::from(side - least) / f64::from((most - least).max(1));
    let (mut series, mut sentences) = (Vec::new(), Vec::new());
    let names = [
        ("First", Ties::First),
        ("Random", Ties::Random),
        ("Pohl", Ties::Pohl),
        ("Roth", Ties::Roth),
    ];
    for (name, ties) in names {
        let (mut points, mut tallies) = (Vec::new(), Vec::new());
        for &side in sides {
            let board = Board::new(side, side).map_err(Stop::Faulty)?;
            let (tours, starts) = (
                searches.successes(&board, ties, seed, meter)?,
                board.square_count(),
            );
            points.push((across(side), tours as f64 / starts as f64));
            tallies.push(format!("{tours} of {starts} on {}", board.size()));
        }
        sentences.push(format!("{name}: {}.", words::whole_list(tallies, "and")));
        series.push(Series {
            name: name.into(),
            points,
        });
    }
    // The axis starts at the last fifth below every value, so that close lines can be told apart.
    let shares = series
        .iter()
        .flat_map(|series| &series.points)
        .map(|point| point.1);
    let floor = (shares.fold(0.8, f64::min) * 5.0) as u32 * 20;
    let up = |percent: f64| (percent - f64::from(floor)) / f64::from(100 - floor);
    for point in series.iter_mut().flat_map(|series| &mut series.points) {
        point.1 = up(100.0 * point.1);
    }
    let percents = (floor..=100).step_by(if floor < 60 { 20 } else { 10 });
    Ok(Chart {
        title: "How often Warnsdorff's rule finds a tour, by board size and tie-break".into(),
        description: format!("Starts that give a tour. {}", sentences.join(" ")),
        across: Axis {
            name: "Side of the board".into(),
            ticks: spaced(sides.iter().map(|&side| (across(side), side.to_string()))),
        },
        up: Axis {
            name: "Starts that give a tour".into(),
            ticks: percents
                .map(|percent| (up(percent.into()), format!("{percent}%")))
                .collect(),
        },
        series,
        is_joined: true,
    })
}

fn backtracking(
    board: &Board,
    cap: u64,
    searches: &Searches,
    meter: &Meter,
) -> Result<Chart, Stop> {
    let across = |index: usize| index as f64 / (board.square_count() - 1).max(1) as f64;
    let up = |nodes: u64| (1.0 - OVER_CAP) * (nodes as f64).log10() / (cap as f64).log10();
    let height = |effort| match effort {
        Effort::Found(nodes) | Effort::Exhausted(nodes) => up(nodes),
        Effort::OverCap => 1.0,
    };
    let guided = searches.efforts(board, Order::FewestExits, cap, meter)?;
    let plain = searches.efforts(board, Order::Plain, cap, meter)?;
    let series = |name: &str, efforts: &[(Square, Effort)]| Series {
        name: name.into(),
        points: (efforts.iter().enumerate())
            .map(|(index, &(_, effort))| (across(index), height(effort)))
            .collect(),
    };
    let powers = (0..=cap.ilog10()).map(|power| 10u64.pow(power));
    let mut ticks: Vec<_> = powers
        .map(|nodes| (up(nodes), words::grouped(nodes)))
        .collect();
    ticks.push((1.0, "gave up".into()));
    let starts_a_file =
        |&index: &usize| index == 0 || plain[index - 1].0.file() != plain[index].0.file();
    let files = (0..plain.len()).filter(starts_a_file);
    Ok(Chart {
        title: format!("The cost of backtracking from each square of the {board}"),
        description: format!(
            "By the rule: {}. Plain: {}.",
            listed(&guided, cap),
            listed(&plain, cap)
        ),
        across: Axis {
            name: "Starting square, file by file".into(),
            ticks: spaced(files.map(|index| (across(index), plain[index].0.to_string()))),
        },
        up: Axis {
            name: "Nodes until the search ends".into(),
            ticks,
        },
        series: vec![series("By the rule", &guided), series("Plain", &plain)],
        is_joined: false,
    })
}

fn listed(efforts: &[(Square, Effort)], cap: u64) -> String {
    let entry = |&(start, effort): &(Square, Effort)| match effort {
        Effort::Found(nodes) => format!("{start} {nodes}"),
        Effort::Exhausted(nodes) => format!("{start} {nodes} (no tour)"),
        Effort::OverCap => format!("{start} over {cap}"),
    };
    words::whole_list(efforts.iter().map(entry), "and")
}

/// Leaves out each tick that would crowd the one before.
fn spaced(ticks: impl Iterator<Item = (f64, String)>) -> Vec<(f64, String)> {
    let mut ticks: Vec<_> = ticks.collect();
    ticks.dedup_by(|next, cached| next.0 - cached.0 < 1.0 / (MOST_TICKS + 1) as f64);
    ticks
}
