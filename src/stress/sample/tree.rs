//! Makes a tree smaller while keeping it a tree.
//!
//! Removing an edge would split the tree in two. So the edge is *contracted* instead: its two ends
//! become one vertex. A tree is a list of edges, and its vertices count from 1.

use crate::value::Value;
use std::ops::Range;

type Edge = [usize; 2];

/// Contracts the edges at these indices, and numbers the vertices from 1 again. Returns `None` if
/// the edges are no tree.
pub fn contract(edges: &[Value], contracted: Range<usize>) -> Option<Vec<Value>> {
    let mut edges: Vec<Edge> = edges.iter().map(read_edge).collect::<Option<_>>()?;
    let vertex_count = edges.len() + 1;
    if !is_tree(&edges) {
        return None;
    }
    let mut merged = UnionFind::new(vertex_count);
    for edge in edges.drain(contracted) {
        merged.join(edge);
    }
    // A vertex's leader is never after it, so the leader has its new label by then.
    let mut labels = vec![0; vertex_count + 1];
    let mut last_label = 0;
    for vertex in 1..=vertex_count {
        let leader = merged.leader(vertex);
        if leader == vertex {
            last_label += 1;
            labels[vertex] = last_label;
        } else {
            labels[vertex] = labels[leader];
        }
    }
    let relabelled = edges
        .iter()
        .map(|&[a, b]| vec![Value::Int(labels[a]), Value::Int(labels[b])]);
    Some(relabelled.map(Value::List).collect())
}

fn read_edge(edge: &Value) -> Option<Edge> {
    match edge.as_list()? {
        [Value::Int(a), Value::Int(b)] => {
            Some([usize::try_from(*a).ok()?, usize::try_from(*b).ok()?])
        }
        _ => None,
    }
}

fn is_tree(edges: &[Edge]) -> bool {
    let vertices = 1..=edges.len() + 1;
    let mut joined = UnionFind::new(edges.len() + 1);
    for &[a, b] in edges {
        if !vertices.contains(&a) || !vertices.contains(&b) || joined.leader(a) == joined.leader(b)
        {
            return false;
        }
        joined.join([a, b]);
    }
    true
}

/// Groups of vertices, each led by its least one.
struct UnionFind {
    parents: Vec<usize>,
}

impl UnionFind {
    fn new(vertex_count: usize) -> UnionFind {
        UnionFind {
            parents: (0..=vertex_count).collect(),
        }
    }

    fn leader(&mut self, mut vertex: usize) -> usize {
        while self.parents[vertex] != vertex {
            // Skipping a level on the way keeps later searches short.
            self.parents[vertex] = self.parents[self.parents[vertex]];
            vertex = self.parents[vertex];
        }
        vertex
    }

    fn join(&mut self, [a, b]: Edge) {
        let (a, b) = (self.leader(a), self.leader(b));
        self.parents[a.max(b)] = a.min(b);
    }
}
