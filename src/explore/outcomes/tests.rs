use std::collections::BTreeSet;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::explore::Limits;
use crate::syntax::Span;
use crate::tower::Fault;

/// Brute force looks at outputs of up to this many characters.
const HORIZON: usize = 6;
const LABELS: [&str; 9] = ["", "a", "b", "ab", "aa", "aba", "é", "è", "éa"];

fn fault(start: u32) -> Ending {
    Ending::Fault(Fault { span: Span { start, end: start }, message: format!("fault {start}"), within: None })
}

fn graph(labels: &[&str], nodes: impl IntoIterator<Item = Vec<Edge>>) -> Graph {
    let endings = vec![Ending::Value(Data::Void), fault(2), Ending::Deadlock, fault(1), Ending::Error(Data::Int(1))];
    let labels = labels.iter().map(|label| label.to_string()).collect();
    let mut graph = Graph { bounds: vec![0], labels, endings, ..Graph::default() };
    for edges in nodes {
        graph.edges.extend(edges);
        graph.bounds.push(graph.edges.len() as u32);
    }
    graph
}

fn print(label: u32, to: u32) -> Edge {
    Edge::Print { label, to }
}

fn set(graph: &Graph) -> OutcomeSet {
    let (set, stop) = OutcomeSet::from_graph(graph, &Budget::default());
    assert_eq!(stop, None);
    set
}

fn random_graph(random: &mut ChaCha8Rng, cyclic: bool) -> Graph {
    let nodes = random.random_range(1..7);
    let edge = |random: &mut ChaCha8Rng, from: u32| {
        let targets = if cyclic { 0 } else { from + 1 }..nodes;
        if targets.is_empty() || random.random_ratio(1, 4) {
            return Edge::End(random.random_range(0..5));
        }
        print(random.random_range(0..12u32).saturating_sub(3), random.random_range(targets))
    };
    graph(&LABELS, (0..nodes).map(|from| (0..random.random_range(0..5)).map(|_| edge(random, from)).collect()))
}

fn brute_force(graph: &Graph, horizon: usize) -> BTreeSet<Outcome> {
    let (mut seen, mut outcomes) = (BTreeSet::new(), BTreeSet::new());
    let mut pending = vec![(graph.start, String::new())];
    while let Some((node, output)) = pending.pop() {
        if output.chars().count() > horizon || !seen.insert((node, output.clone())) {
            continue;
        }
        for edge in graph.edges(node) {
            match *edge {
                Edge::Print { label, to } => pending.push((to, output.clone() + &graph.labels[label as usize])),
                Edge::End(ending) => {
                    outcomes.insert(Outcome { output: output.clone(), ending: graph.endings[ending as usize].clone() });
                }
            }
        }
    }
    outcomes
}

fn assert_lists(set: &OutcomeSet, expected: impl IntoIterator<Item = Outcome>) {
    let listed: Vec<_> = set.iter().take_while(|outcome| outcome.output.chars().count() <= HORIZON).collect();
    assert_eq!(listed, Vec::from_iter(expected));
}

#[test]
fn finite_sets_agree_with_brute_force() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..1000 {
        let graph = random_graph(&mut random, false);
        let (set, expected) = (set(&graph), brute_force(&graph, usize::MAX));
        assert_eq!(Vec::from_iter(&set), Vec::from_iter(expected.clone()));
        assert_eq!(set.count(), expected.len().into());
        assert_eq!(set.is_empty(), expected.is_empty());
        assert_eq!(set.outputs().count(), BTreeSet::from_iter(expected.iter().map(|o| &o.output)).len().into());
        assert_eq!(set, OutcomeSet::from_iter(expected));
    }
}

#[test]
fn operations_on_cyclic_graphs_agree_with_brute_force() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let (budget, pattern) = (Budget::default(), Pattern::new("a|[^b]*(ab)?").unwrap());
    for _ in 0..500 {
        let graphs = [(); 2].map(|()| random_graph(&mut random, true));
        let [left, right] = graphs.each_ref().map(set);
        let [in_left, in_right] = graphs.each_ref().map(|graph| brute_force(graph, HORIZON));
        assert_lists(&left, in_left.clone());
        assert_lists(&left.difference(&right, &budget).0, &in_left - &in_right);
        assert_lists(&left.union(&right, &budget).0, &in_left | &in_right);
        assert!(left.difference(&left, &budget).0.is_empty());
        for outcome in in_left.union(&in_right) {
            assert_eq!(left.contains(outcome), in_left.contains(outcome));
        }
        if let Some(first) = in_left.symmetric_difference(&in_right).next() {
            let side = if in_left.contains(first) { Side::Left } else { Side::Right };
            assert_eq!(left.first_difference(&right, &budget), Ok(Some((first.clone(), side))));
            assert_ne!(left, right);
        }
        let matches = |text: &str| !text.strip_suffix("ab").unwrap_or(text).contains('b');
        assert_lists(&left.not_matching(&pattern, &budget).0, in_left.into_iter().filter(|o| !matches(&o.output)));
    }
}

#[test]
fn how_text_is_split_makes_no_difference() {
    let by_letter = set(&graph(&LABELS, [vec![print(1, 1), Edge::End(0)], vec![print(2, 0)]]));
    let by_word = set(&graph(&LABELS, [vec![print(3, 0), print(0, 0), Edge::End(0)]]));
    assert_eq!(by_letter, by_word);
    assert_eq!(by_word.count(), Count::Infinite);
    assert!(by_word.contains_output("abab") && !by_word.contains_output("aba"));
}

#[test]
fn silent_and_dead_cycles_leave_a_set_finite() {
    let nodes = [vec![print(0, 0), print(1, 1), Edge::End(0)], vec![print(1, 1)]];
    assert_eq!(set(&graph(&LABELS, nodes)).count(), 1.into());
}

#[test]
fn each_output_keeps_a_fault_that_it_can_reach() {
    let nodes = [vec![print(1, 1), Edge::End(1), Edge::End(3)], vec![Edge::End(1)]];
    let endings: Vec<_> = set(&graph(&LABELS, nodes)).iter().map(|outcome| outcome.ending).collect();
    assert_eq!(endings, [fault(1), fault(2)]);
}

#[test]
fn huge_sets_are_counted_exactly_and_listed_lazily() {
    let nodes = (1..=200).map(|to| vec![print(1, to), print(2, to)]).chain([vec![Edge::End(0)]]);
    let set = set(&graph(&LABELS, nodes));
    assert_eq!(set.count(), Count::Finite(num_bigint::BigUint::from(2u8).pow(200)));
    assert_eq!(set.iter().nth(1), Some(Outcome::from(&*("a".repeat(199) + "b"))));
}

#[test]
fn a_long_print_costs_one_edge() {
    let long = "é".repeat(1 << 20);
    let set = OutcomeSet::from_iter([&*long, &format!("{long}!")].map(Outcome::from));
    assert_eq!(set.automaton().edges.len(), 4);
    assert!(set.contains_output(&long));
}

#[test]
fn a_spent_budget_gives_a_subset_and_says_so() {
    // "The 30th letter from the end is an a" takes 2^30 deterministic nodes.
    let tail = (2..31).map(|to| vec![print(1, to), print(2, to)]);
    let nodes = [vec![print(1, 0), print(2, 0), print(1, 1)]].into_iter().chain(tail).chain([vec![Edge::End(0)]]);
    let budget = Limits { memory: 0, ..Limits::default() }.start();
    let (some, stop) = OutcomeSet::from_graph(&graph(&LABELS, nodes), &budget);
    assert_eq!(stop, Some(Stop::Memory));
    assert!(!some.is_empty());
    assert!(some.iter().take(20).all(|outcome| outcome.output.chars().nth_back(29) == Some('a')));
}

#[test]
fn patterns_match_whole_outputs_and_report_their_errors() {
    let pattern = Pattern::new("a|ab").unwrap();
    assert_eq!(["a", "ab", "abc", "ba", ""].map(|text| pattern.matches(text)), [true, true, false, false, false]);
    assert_eq!(Pattern::new("(a").unwrap_err().to_string(), "unclosed group");
}
