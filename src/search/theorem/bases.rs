//! Looking for a base that has the ports of some blocks.

use super::circuit::Circuit;
use crate::board::{Graph, Square, Wrap};
use crate::budget::{Meter, Stop};
use crate::proof::theorem::{Blocks, Link, Role, Setting};
use crate::scope::{Closed, Scope};

/// The moves that a base may use while some of its sides grow: none over their seams.
pub struct Base<'a> {
    scope: &'a Scope,
    graph: Graph,
}

impl<'a> Base<'a> {
    pub fn new(
        scope: &'a Scope,
        setting: &Setting,
        grows: (bool, bool),
        meter: &Meter,
    ) -> Result<Self, Stop> {
        let joins = setting.joins();
        let wrap = match (joins.0 && !grows.0, joins.1 && !grows.1) {
            (false, false) => Wrap::Flat,
            (false, true) => Wrap::Cols,
            (true, false) => Wrap::Rows,
            (true, true) => Wrap::Both,
        };
        let graph = Graph::new(&scope.board().clone().with_wrap(wrap), meter)?;
        Ok(Self { scope, graph })
    }

    /// The squares of a tour that has every port, if a brief search finds one.
    pub fn find(&self, blocks: &Blocks, meter: &Meter) -> Result<Option<Vec<Square>>, Stop> {
        let size = (self.scope.board().rows(), self.scope.board().cols());
        let ports = [Role::Up, Role::Right].into_iter().flat_map(|role| {
            let ports = blocks.of(role).iter().flat_map(|block| block.ports());
            ports.map(move |port| port.map(|end| role.place(end, size)))
        });
        let ports: Vec<Link> = ports.collect();
        match self.route(&ports, self.scope.start, meter)? {
            // Whether a path closes depends on both its ends, so one is chosen.
            Some(path) if self.scope.closed == Closed::No && self.scope.start.is_none() => {
                let far = [path[0], path[path.len() - 1]];
                let first = far.into_iter().find(|&end| Some(end) != self.scope.end);
                self.route(&ports, first, meter)
            }
            found => Ok(found),
        }
    }

    fn route(
        &self,
        ports: &[Link],
        start: Option<Square>,
        meter: &Meter,
    ) -> Result<Option<Vec<Square>>, Stop> {
        let (graph, closed) = (&self.graph, self.scope.closed);
        let squares = graph.node_count() as u32;
        let mut circuit = Circuit::new(squares);
        for from in 0..squares {
            circuit.allow(from, graph.neighbours(from).iter().copied());
        }
        for port in ports {
            let nodes = graph.find(port.0).zip(graph.find(port.1));
            if !nodes.is_some_and(|(one, other)| circuit.require(one, other)) {
                return Ok(None);
            }
        }
        let [first, last] = [start, self.scope.end].map(|end| end.map(|end| graph.node(end)));
        // A path is a loop through one more node, which is joined to every square that may be an end.
        let hub = (closed != Closed::Yes || last.is_some()).then(|| circuit.add_node());
        if let Some(hub) = hub {
            let given = first.or(last);
            let may_end = |node: &u32| {
                given.is_none_or(|end| closed.admits(graph.neighbours(end).contains(node)))
            };
            circuit.allow(hub, (0..squares).filter(may_end));
            for end in first.into_iter().chain(last) {
                circuit.require(hub, end);
            }
        }
        let Some(mut nodes) = circuit.solve(meter)? else {
            return Ok(None);
        };
        let origin = nodes.iter().position(|&node| Some(node) == hub.or(first));
        nodes.rotate_left(origin.unwrap_or(0));
        nodes.retain(|&node| node < squares);
        if first.is_some_and(|first| first != nodes[0]) || last == Some(nodes[0]) {
            nodes.reverse();
        }
        Ok(Some(nodes.iter().map(|&node| graph.square(node)).collect()))
    }
}
