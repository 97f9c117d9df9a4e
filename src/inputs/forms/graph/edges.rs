//! The plain graph algorithms that generating and repairing share. Vertices count from 0.

use crate::value::Value;
use std::collections::HashSet;
use std::ops::Range;

pub type Ends = [usize; 2];

pub struct Edge {
    pub ends: Ends,
    pub weight: Option<Value>,
}

/// Returns the minimum number of vertices of a graph with these edges.
pub fn vertex_count(edges: &[Edge]) -> usize {
    let ends = edges.iter().flat_map(|edge| edge.ends);
    ends.max().map_or(0, |highest| highest + 1)
}

/// Lists every pair of vertices once, those with the nearest numbers first.
pub fn pairs_by_distance(vertices: usize) -> impl Iterator<Item = Ends> {
    (1..vertices).flat_map(move |distance| (distance..vertices).map(move |to| [to - distance, to]))
}

/// The edges so far, for rejecting loops and duplicates.
pub struct UsedPairs {
    pairs: HashSet<Ends>,
    is_two_way: bool,
}

impl UsedPairs {
    pub fn new(is_two_way: bool) -> UsedPairs {
        UsedPairs {
            pairs: HashSet::new(),
            is_two_way,
        }
    }

    /// Adds an edge unless it is a loop or a duplicate. Returns whether it was added.
    pub fn insert(&mut self, mut ends: Ends) -> bool {
        if !self.is_two_way {
            ends.sort();
        }
        ends[0] != ends[1] && self.pairs.insert(ends)
    }
}

/// Contracts these edges: each is removed, and its two ends become one vertex.
pub fn contract(mut edges: Vec<Edge>, contracted: Range<usize>) -> Vec<Edge> {
    let mut groups = UnionFind::new(vertex_count(&edges));
    for edge in edges.drain(contracted) {
        groups.join(edge.ends);
    }
    groups.relabel(&mut edges);
    edges
}

/// Merges each of these vertices into a neighbour, so that paths through it remain. Some edges
/// become loops or repeats.
pub fn remove_vertices(edges: &mut [Edge], removed: Range<usize>) {
    let count = vertex_count(edges);
    let mut groups = UnionFind::new(count);
    // For each group's leader, whether the group has a vertex that stays.
    let mut stays: Vec<bool> = (0..count)
        .map(|vertex| !removed.contains(&vertex))
        .collect();
    let any_that_stays = if removed.start > 0 { 0 } else { removed.end };
    let neighbours = edges.iter().map(|edge| edge.ends);
    let strays = removed
        .clone()
        .map(|vertex| [vertex, any_that_stays.min(count - 1)]);
    for ends in neighbours.chain(strays) {
        let [a, b] = ends.map(|vertex| groups.leader(vertex));
        if !(stays[a] && stays[b]) {
            groups.join(ends);
            stays[a.min(b)] = stays[a] || stays[b];
        }
    }
    groups.relabel(edges);
}

/// Returns each vertex's parent in a tree whose root is vertex 0. The root is its own parent.
pub fn parents(edges: &[Edge]) -> Vec<usize> {
    let mut neighbours = vec![Vec::new(); vertex_count(edges).max(1)];
    for &Edge { ends: [a, b], .. } in edges {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let mut parents = vec![0; neighbours.len()];
    let mut waiting = vec![0];
    while let Some(vertex) = waiting.pop() {
        for child in std::mem::take(&mut neighbours[vertex]) {
            // A vertex that has been visited has no neighbours left.
            if !neighbours[child].is_empty() {
                parents[child] = vertex;
                waiting.push(child);
            }
        }
    }
    parents
}

pub fn point_away_from_root(edges: &mut [Edge]) {
    let parents = parents(edges);
    for Edge { ends, .. } in edges {
        if parents[ends[0]] == ends[1] {
            ends.reverse();
        }
    }
}

/// Returns whether no vertex of a tree has over two children.
pub fn is_binary(edges: &[Edge]) -> bool {
    let parents = parents(edges);
    let mut children = vec![0; parents.len()];
    for &parent in &parents[1..] {
        children[parent] += 1;
    }
    children.iter().all(|&count| count <= 2)
}

/// Returns the vertices in an order that every edge follows, or `None` if there is a cycle.
pub fn topological_order(edges: &[Edge], vertices: usize) -> Option<Vec<usize>> {
    let mut successors = vec![Vec::new(); vertices];
    let mut waiting_for = vec![0_usize; vertices];
    for &Edge {
        ends: [from, to], ..
    } in edges
    {
        successors[from].push(to);
        waiting_for[to] += 1;
    }
    let mut ready: Vec<usize> = (0..vertices).filter(|&it| waiting_for[it] == 0).collect();
    let mut order = Vec::new();
    while let Some(vertex) = ready.pop() {
        order.push(vertex);
        for &next in &successors[vertex] {
            waiting_for[next] -= 1;
            if waiting_for[next] == 0 {
                ready.push(next);
            }
        }
    }
    if order.len() == vertices {
        Some(order)
    } else {
        None
    }
}

/// Disjoint sets of vertices, each led by its smallest.
pub struct UnionFind {
    parents: Vec<usize>,
}

impl UnionFind {
    pub fn new(vertices: usize) -> UnionFind {
        UnionFind {
            parents: (0..vertices).collect(),
        }
    }

    fn leader(&mut self, mut vertex: usize) -> usize {
        while self.parents[vertex] != vertex {
            // Path halving keeps later searches short.
            self.parents[vertex] = self.parents[self.parents[vertex]];
            vertex = self.parents[vertex];
        }
        vertex
    }

    /// Joins the groups of two vertices, and returns whether they were apart.
    pub fn join(&mut self, ends: Ends) -> bool {
        let [a, b] = ends.map(|vertex| self.leader(vertex));
        self.parents[a.max(b)] = a.min(b);
        a != b
    }

    /// Makes each group one vertex, and numbers those from 0.
    fn relabel(mut self, edges: &mut [Edge]) {
        let mut labels = Vec::new();
        let mut groups = 0;
        for vertex in 0..self.parents.len() {
            let leader = self.leader(vertex);
            if leader == vertex {
                labels.push(groups);
                groups += 1;
            } else {
                // A vertex's leader is never after it, so the leader has its label by now.
                labels.push(labels[leader]);
            }
        }
        for edge in edges {
            edge.ends = edge.ends.map(|vertex| labels[vertex]);
        }
    }
}
