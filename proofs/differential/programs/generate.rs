//! Writes a random program from `grammar.txt`, which explains the notation.

use std::collections::HashMap;
use std::mem;

use fastrand::Rng;

/// Few enough to shadow each other. Lean or the translator has its own use for most of them.
const NAMES: [&str; 12] =
    ["a", "b", "c", "d", "e", "at", "from", "load", "value", "state", "closure", "argument"];

/// The lines under each heading, as their first word and the rest.
pub struct Grammar(HashMap<&'static str, Vec<(&'static str, &'static str)>>);

/// A rule that a declaration has added.
#[derive(Clone)]
struct Added {
    symbol: &'static str,
    template: String,
    /// The variable's name, which is empty for a loop or a function, and a number for it alone.
    owner: (&'static str, usize),
}

struct Writer<'a> {
    grammar: &'a Grammar,
    random: Rng,
    /// Without half of the rules, the others meet each other more often.
    left_out: Vec<&'static str>,
    /// How many more rules without a `*` may be used.
    budget: usize,
    scope: Vec<Added>,
    declared: usize,
    lent: Vec<usize>,
    /// The variable that was named last. It is likely to be named again, which makes aliases.
    focus: usize,
    /// Whether the next variable that is named is lent.
    lends: bool,
}

impl Grammar {
    pub fn new() -> Self {
        let (mut sections, mut heading) = (HashMap::<_, Vec<_>>::new(), "");
        for line in include_str!("grammar.txt").lines().filter(|line| !line.starts_with("//")) {
            if let Some(rule) = line.strip_prefix("  ") {
                let (first, rest) = rule.split_once(' ').unwrap_or((rule, ""));
                sections.entry(heading).or_default().push((first, rest.trim_start()));
            } else {
                heading = line;
            }
        }
        Self(sections)
    }

    /// One line of Rust, which declares `pub fn program{number}`.
    pub fn program(&self, seed: u64, number: u64) -> String {
        let mut random = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ number);
        let mut left_out: Vec<_> = self.0.values().flatten().map(|&(_, rule)| rule).collect();
        left_out.sort_unstable();
        left_out.retain(|_| random.bool());
        let (scope, lent) = Default::default();
        let mut writer = Writer {
            grammar: self,
            random,
            left_out,
            budget: 0,
            scope,
            declared: 0,
            lent,
            focus: 0,
            lends: false,
        };
        let text = writer.expand("PROGRAM").expect("the rules with a `*` always give a program");
        text.replace('`', &number.to_string())
    }
}

impl Writer<'_> {
    /// `None` if no rule applies, as for `break` outside a loop.
    fn expand(&mut self, symbol: &str) -> Option<String> {
        if symbol.starts_with("TOP") {
            self.budget = self.random.usize(2..7);
        }
        let mut choices = self.choices(symbol);
        while !choices.is_empty() {
            let mut ticket = self.random.usize(..choices.iter().map(|it| it.0).sum::<usize>());
            let is_drawn =
                |it: &Choice| ticket.checked_sub(it.0).map(|rest| ticket = rest).is_none();
            let (_, template, cost, owner) =
                choices.swap_remove(choices.iter().position(is_drawn)?);
            let before = (self.scope.clone(), self.lent.clone(), self.budget, self.focus);
            (self.budget, self.focus) = (self.budget - cost, owner.unwrap_or(self.focus));
            let lent = owner.filter(|_| mem::take(&mut self.lends));
            if let Some(text) = self.fill(&template) {
                self.lent.extend(lent);
                return Some(text);
            }
            (self.scope, self.lent, self.budget, self.focus) = before;
        }
        None
    }

    fn choices(&self, symbol: &str) -> Vec<Choice> {
        let mut choices = Vec::new();
        for &(weight, template) in self.grammar.0.get(symbol).into_iter().flatten() {
            let is_free = weight.ends_with('*');
            let is_in = weight.ends_with('+') || self.left_out.binary_search(&template).is_err();
            if is_free || is_in && self.budget > 0 {
                let weight = weight.trim_end_matches(['*', '+']).parse().expect("a weight");
                choices.push((weight, template.to_owned(), usize::from(!is_free), None));
            }
        }
        for Added { template, owner: (name, owner), .. } in self.added(symbol) {
            let weight = if *owner == self.focus { 6 } else { 2 };
            choices.push((weight, template.clone(), 0, (!name.is_empty()).then_some(*owner)));
        }
        choices
    }

    fn added(&self, symbol: &str) -> impl Iterator<Item = &Added> {
        self.scope.iter().filter(move |it| it.symbol == symbol && !self.lent.contains(&it.owner.1))
    }

    fn fill(&mut self, mut template: &str) -> Option<String> {
        let (mut text, mut pending, mut outer) = (String::new(), Vec::new(), Vec::new());
        while let Some(at) = template.find(['$', '@', '~', '{', '}', ';']) {
            text += &template[..at];
            let word =
                template[at + 1..].find(|it: char| !it.is_alphabetic() && !"_$".contains(it));
            let is_word = template[at..].starts_with(['$', '@']);
            let end = if is_word { word.map_or(template.len(), |it| at + 1 + it) } else { at + 1 };
            let token = &template[at..end];
            template = &template[end..];
            match token {
                "{" => outer.push(self.scope.clone()),
                "}" => self.scope = outer.pop()?,
                _ => {}
            }
            if ["{", ";", "$MAIN"].contains(&token) {
                pending.drain(..).for_each(|(kind, name)| self.declare(kind, name));
            }
            if let Some(symbol) = token.strip_prefix("$$") {
                text.extend(self.added(symbol).map(|it| format!("{} ", it.template)));
            } else if let Some(symbol) = token.strip_prefix('$') {
                text += &self.expand(symbol)?;
            } else if token.starts_with('@') {
                let has_name = self.grammar.0[token].iter().any(|(_, rule)| rule.contains('#'));
                let free = NAMES.into_iter().filter(|&name| pending.iter().all(|it| it.1 != name));
                let name = self.random.choice(free.collect::<Vec<_>>()).filter(|_| has_name);
                pending.push((token, name.unwrap_or_default()));
                text += name.unwrap_or_default();
            } else if token == "~" {
                self.lends = self.random.u8(..10) > 0;
            } else {
                text += token;
            }
        }
        Some(text + template)
    }

    fn declare(&mut self, kind: &str, name: &'static str) {
        self.declared += 1;
        self.scope.retain(|it| name.is_empty() || it.owner.0 != name);
        for &(symbol, rest) in &self.grammar.0[kind] {
            if symbol.starts_with('-') {
                let hidden: Vec<_> = rest.split(' ').chain([symbol]).collect();
                self.scope.retain(|it| !hidden.contains(&&*format!("-{}", it.symbol)));
            } else {
                let template = rest.replace('#', name);
                self.scope.push(Added { symbol, template, owner: (name, self.declared) });
            }
        }
    }
}

/// A weight, a template, what it takes from the budget, and the variable that it names.
type Choice = (usize, String, usize, Option<usize>);
